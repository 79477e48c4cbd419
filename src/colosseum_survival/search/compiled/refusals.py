"""Why a game can't be compiled, in a sentence: its line, and what to write instead."""

import linecache
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Integral
from pathlib import Path
from types import CodeType
from typing import Any

import numba
import numpy as np
from numba.core import registry, types

from colosseum_survival.search.compiled.lowlevel import SHORT_LIST, members_of
from colosseum_survival.search.compiled.memory import MAX_WORDS
from colosseum_survival.search.game import SearchError

_STATE = f"a flat tuple of up to {MAX_WORDS} whole numbers and booleans"
_READABLE = "Compiled code reads only numbers, and tuples, lists and arrays of them"
_ADVICE = {
    r"yield in a closure|generator": (
        "a generator can't be compiled. Make a list in square brackets, as in sum([x for x in row])"
    ),
    r"Int value is too large|int too big|too large to convert": "a number needs more than 64 bits. Split it in two",
    r"Untyped global name 'super'": "super() can't be compiled. Name the class, as in Base.evaluate(self, state)",
    r"Untyped global name '(\w+)'": f"{{0}} can't be used. {_READABLE}, and calls only plain functions",
    r"(?:setattr|SetAttr|set attribute)": "it changes an attribute. Keep all that changes in the state",
    r"readonly|read-only": "it changes an array that it did not make. Change a copy()",
    r"Unknown attribute '(\w+)' of type Module": f"{{0}} is missing or can't be used. {_READABLE}",
    r"Unknown attribute '(\w+)' of type": "{0} can't be compiled here. Write it out as a loop or as arithmetic",
    r"getitem\(\w*Tuple.*slice": (
        "a tuple can be sliced only at fixed places. Change cells = list(state), and return tuple(cells)"
    ),
    r"setitem\(\w*Tuple": "a tuple can't be changed. Change cells = list(state), and return tuple(cells)",
    r"Can't unify return type": "it returns different types. Return the same type on every path, such as a list",
    r"Cannot unify .* for '([a-zA-Z_]\w*)": "{0} is given different types. Use a second name for the second type",
    r"list\(undefined\)|imprecise type": "the type in an empty list is unknown. Write [0 for _ in range(0)]",
    r"variable '\$[\w.]+' cannot be determined": "assign on a line of its own, and not with :=",
    r"runaway recursion": "it calls itself on every path. Begin it with a case that returns a number",
    r"Invalid use of Module": "it makes an object. Use numbers, tuples, lists and plain functions instead",
    r"exception_match": "except can't name an exception. Test for the case with if",
    r"Function\(<(?:built-in function|function|class|ufunc) '?([\w.]+)": (
        "{0} can't be compiled with these arguments. Write it out as a loop or as arithmetic"
    ),
    r"": "this can't be compiled. Keep to arithmetic, if, for, while, tuples, lists of numbers and plain functions",
}


def check_state(state: object) -> None:
    if not isinstance(state, tuple) or not 0 < len(state) <= MAX_WORDS or not all(map(_is_whole, state)):
        raise SearchError(f"to be compiled, a state must be {_STATE}, not {state!r:.100}")
    if large := [number for number in state if not -(2**63) <= int(number) < 2**63]:
        raise SearchError(f"to be compiled, a state's numbers must be below 2**63, and {large[0]} is not: split it")


def check_answer(method: str, compiled: Any, arguments: tuple[Any, ...], length: int) -> None:
    """Compile one method, and refuse it if what it returns is of no use to the search."""
    context = registry.cpu_target.typing_context
    answer = types.unliteral(context.resolve_function_type(numba.typeof(compiled), arguments, {}).return_type)
    if method == "play":
        fits = isinstance(answer, types.BaseTuple) and len(members_of(answer) or ()) == length
        wanted = f"a tuple of {length} whole numbers and booleans. Change cells = list(state), and return tuple(cells)"
    elif method == "key":
        fits, wanted = 0 < len(members_of(answer) or ()) <= MAX_WORDS, f"a whole number, or {_STATE}"
    elif method == "moves":
        member = answer.iterator_type.yield_type if isinstance(answer, types.IterableType) else None
        fits = answer == SHORT_LIST or isinstance(member, types.Integer)
        wanted = "a list of whole numbers. Write (row, col) as 8 * row + col"
    else:
        number = answer.type if method == "outcome" and isinstance(answer, types.Optional) else answer
        fits = isinstance(number, types.Integer | types.Float | types.Boolean)
        wanted = {"outcome": "None or a number", "max_to_move": "True or False"}.get(method, "a number on every path")
    if not fits:
        code = compiled.py_func.__code__
        raise _refusal(code.co_filename, code.co_firstlineno, f"{method}() must return {wanted}")


@contextmanager
def explained(code: CodeType, files: set[str]) -> Iterator[None]:
    """Numba's pages of text become one message, about the innermost line that they name in these files, or `code`."""
    try:
        yield
    except SearchError:
        raise
    except Exception as error:  # Numba raises all kinds
        text = re.sub(r"\x1b\[[\d;]*m", "", str(error))
        known = {os.path.abspath(file): file for file in files}  # noqa: PTH100 (a link must not be followed)
        places = re.findall(r'File "([^"\n]+)", line (\d+)|at (\S+) \((\d+)\)', text)
        found = [(known.get(os.path.abspath(a or c), ""), int(b or d)) for a, b, c, d in places]  # noqa: PTH100
        match, advice = next((m, advice) for pattern, advice in _ADVICE.items() if (m := re.search(pattern, text)))
        file, line = next((place for place in found if place[0]), (code.co_filename, code.co_firstlineno))
        raise _refusal(file, line, advice.format(*match.groups())) from None


def _refusal(file: str, line: int, advice: str) -> SearchError:
    source = linecache.getline(file, line).strip()
    return SearchError(f"can't compile line {line} of {Path(file).name}: {advice}" + f"\n    {source}" * bool(source))


def _is_whole(number: object) -> bool:
    return isinstance(number, Integral | np.bool_)
