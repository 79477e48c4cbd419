"""A game's `moves` and `play` with their lists kept in the search's record, since allocating costs more than a node.

Such a list holds whole numbers, and can be indexed, measured, appended to and returned. A method that does more with
one is compiled with Numba's own lists.
"""

import inspect
import operator
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from types import FunctionType
from typing import Any

import numba
from numba.core import compiler, ir, types
from numba.core.analysis import compute_cfg_from_blocks
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.ir_utils import build_definitions, get_definition, guard
from numba.core.untyped_passes import InlineClosureLikes
from numba.extending import overload, overload_method, register_jitable

from colosseum_survival.search.compiled.lowlevel import SHORT_LIST, list_at, record_of
from colosseum_survival.search.compiled.memory import LIST, MAX_LISTS, MAX_MOVES, TOO_MANY_MOVES
from colosseum_survival.search.game import SearchError

_ADDRESS = "address_of_lists"
_LIST_BYTES = LIST.itemsize


def with_lists_in_record(method: FunctionType, arguments: tuple[Any, ...], prepare: Callable[..., Any]) -> Any:
    """The method under Numba, with one more argument before the others: the address of the record's lists."""
    others = inspect.signature(method).parameters.values()
    copy = FunctionType(method.__code__, method.__globals__, None, method.__defaults__, method.__closure__)
    address = inspect.Parameter(_ADDRESS, inspect.Parameter.POSITIONAL_ONLY)
    copy.__signature__ = inspect.Signature([address, *others])
    with suppress(numba.NumbaError):
        compiled = prepare(copy, pipeline_class=_Pipeline)
        compiled.get_call_template(arguments, {})
        return compiled
    return prepare(copy)


def items_of(items: Any) -> Any:
    """A short list as an array, and anything else as it is."""
    raise NotImplementedError("only compiled code calls it")


@overload(items_of, strict=False)
def _items_of(items: Any) -> Any:
    if items == SHORT_LIST:
        return lambda items: record_of(items).items[: record_of(items).size]
    return lambda items: items


@register_jitable
def _new_list(address: int, number: int, items: Any) -> Any:
    short = list_at(address + number * _LIST_BYTES)
    record_of(short).size = 0
    if items is not None:
        for item in items:
            short.append(item)
    return short


def _append(short: Any, item: int) -> None:
    record = record_of(short)
    if record.size == MAX_MOVES:
        raise SearchError(TOO_MANY_MOVES)
    record.items[record.size] = item
    record.size += 1


def _set(short: Any, index: int, item: int) -> None:
    items_of(short)[index] = item


def _for_short_lists(function: Callable[..., Any]) -> Callable[..., Any]:
    """What Numba asks for the function that serves some types. This one serves a short list and whole numbers."""

    @wraps(function)
    def choose(short: Any, *others: Any) -> Any:
        are_whole = all(isinstance(other, types.Integer | types.Boolean) for other in others)
        return function if short == SHORT_LIST and are_whole else None

    return choose


overload_method(types.Opaque, "append")(_for_short_lists(_append))
_OPERATIONS: dict[Any, Callable[..., Any]] = {
    operator.getitem: lambda short, index: items_of(short)[index],
    operator.setitem: _set,
    len: lambda short: record_of(short).size,
    bool: lambda short: record_of(short).size > 0,
    operator.not_: lambda short: record_of(short).size == 0,
}
for _operation, _function in _OPERATIONS.items():
    overload(_operation, jit_options={"boundscheck": True})(_for_short_lists(_function))


@register_pass(mutates_CFG=False, analysis_only=False)
class _ListsInRecord(FunctionPass):
    """Each `[...]` and `list(...)` gets a list of its own, but not in a loop, where the last may still be in use."""

    _name = "lists_in_record"

    def __init__(self) -> None:
        FunctionPass.__init__(self)

    def run_pass(self, state: Any) -> bool:
        code, numbers = state.func_ir, iter(range(MAX_LISTS))
        looped = {label for loop in compute_cfg_from_blocks(code.blocks).loops().values() for label in loop.body}
        for block in (block for label, block in code.blocks.items() if label not in looped):
            statements, block.body = block.body, []
            for statement in statements:
                if _makes_list(code, statement) and (number := next(numbers, None)) is not None:
                    statement.value = _call_of_new_list(block, statement.value, number)
                block.append(statement)
        code._definitions = build_definitions(code.blocks)
        return True


def _makes_list(code: Any, statement: Any) -> bool:
    operation = getattr(statement.value, "op", None) if isinstance(statement, ir.Assign) else None
    if operation == "call" and len(statement.value.args) == 1:
        return getattr(guard(get_definition, code, statement.value.func), "value", None) is list
    return operation == "build_list"


def _call_of_new_list(block: Any, old: Any, number: int) -> Any:
    """What the call needs is added to the block."""

    def variable(value: Any) -> Any:
        block.append(ir.Assign(value, target := block.scope.redefine("$short_list", old.loc), old.loc))
        return target

    if old.op == "call":
        items = old.args[0]
    else:
        items = variable(ir.Expr.build_tuple(old.items, old.loc) if old.items else ir.Const(None, old.loc))
    arguments = [variable(ir.Arg(_ADDRESS, 0, old.loc)), variable(ir.Const(number, old.loc)), items]
    return ir.Expr.call(variable(ir.Global("_new_list", _new_list, old.loc)), arguments, (), old.loc)


class _Pipeline(compiler.CompilerBase):
    def define_pipelines(self) -> list[Any]:
        passes = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        passes.add_pass_after(_ListsInRecord, InlineClosureLikes)  # which turns a comprehension into a loop
        passes.finalize()
        return [passes]
