"""A compiled search as Python sees it: checked against the plain game, and watched for the clock and Ctrl-C."""

from collections.abc import Callable
from functools import partial
from math import inf, isclose
from numbers import Integral
from random import Random
from threading import Thread
from time import perf_counter
from typing import Any, NoReturn

import numpy as np

from colosseum_survival.search.compiled.building import SEARCH, Kernel, kernel_for
from colosseum_survival.search.compiled.memory import BUCKET_BYTES, MAX_MOVES, NO_MOVE, TOO_MANY_MOVES, TREE
from colosseum_survival.search.compiled.refusals import check_state
from colosseum_survival.search.game import SearchError, has_own, legal_moves
from colosseum_survival.search.guard import is_ours
from colosseum_survival.search.score import INFINITY, MAX_DEPTH, Line, Score
from colosseum_survival.search.search_tree import TOO_LONG, OutOfTimeError
from colosseum_survival.search.workspace import Switches, Workspace

_FIRST_BUCKETS = 512
_STATES_CHECKED, _PLIES_CHECKED_AGAIN, _CHECK_SECONDS = 2_000, 10, 0.3
_IDLE_GAMES = 5
"""After so many random games in a row with no new state, a small game has been seen whole."""
_STUCK_SECONDS = 10
_OVERFLOW = "The usual cause is overflow: keep whole numbers below 2**63 and values below 2**53, and shifts below 64"
_WAKE_SECONDS = 0.05  # on Windows, Ctrl-C does not end a wait
_COUNTS = ("nodes", "leaves", "cuts", "estimates")

_passed: dict[Kernel, set[Any]] = {}


class _Task(Thread):
    """A job that starts at once, and that does not keep the process alive if it never ends."""

    def __init__(self, job: Callable[[], Any]) -> None:
        super().__init__(daemon=True)
        self._job = job
        self.result: Any = None
        self.error: Exception | None = None
        self.start()

    def run(self) -> None:
        try:
            self.result = self._job()
        except Exception as error:
            self.error = error

    def wait(self, until: Callable[[], float]) -> None:
        while self.is_alive() and (left := until() - perf_counter()) > 0:
            self.join(min(left, _WAKE_SECONDS))


class CompiledSearch:
    """Called with a window, it searches the root's moves in `tree` to the depth there, and adds to its counts."""

    def __init__(self, tree: Workspace[Any, Any], root: Any, megabytes: float) -> None:
        check_state(root)
        self._tree, self._game, self._root = tree, tree.game, root
        self._kernel = kernel_for(tree.game, root)
        self._record = record = np.zeros(1, TREE)[0]
        for name in (*Switches._fields, "has_quiescence", "prefers_fast_wins"):
            record[name] = getattr(tree, name)
        record["has_hints"], record["next_poll"] = has_own(tree.game, "hint"), 2**63 - 1
        record["no_move"] = record["killers"] = record["mate_killers"] = NO_MOVE
        record["address_of_lists"] = record["lists"].ctypes.data
        if tree.has_table:
            self._make_table(megabytes)
        if not is_ours(tree.game):
            self._check()

    def __call__(self, alpha: Score, beta: Score) -> tuple[Score, Line]:
        tree, record = self._tree, self._record
        moves = list(tree.root_moves)
        if len(moves) > MAX_MOVES:
            raise SearchError(TOO_MANY_MOVES)
        record["stack"][: len(moves)], record["tops"][1], record["depth"] = moves, len(moves), tree.depth
        record["state"][: len(self._root)] = self._root
        for name in _COUNTS:
            record[name] = getattr(tree, name)
        try:
            score = self._watched(alpha, beta)
        finally:
            for name in _COUNTS:
                setattr(tree, name, int(record[name]))
        return self._replayed(score, record["lines"][0, : record["ends"][0]].tolist(), is_exact=alpha < score < beta)

    def _make_table(self, megabytes: float) -> None:
        """The system gives its pages only as they are touched."""
        most = 1 << max(0, int(megabytes * 2**20 / BUCKET_BYTES).bit_length() - 1)
        try:
            self._table = np.zeros((most + 1) * BUCKET_BYTES, np.uint8)
        except MemoryError:
            raise SearchError(f"there is not enough memory for a table of {megabytes:g} `megabytes`") from None
        address = self._table.ctypes.data
        self._record["table"] = address + -address % BUCKET_BYTES
        self._record["buckets"], self._record["most_buckets"] = min(most, _FIRST_BUCKETS), most

    def _watched(self, alpha: Score, beta: Score) -> Score:
        """Compiled code sees neither the clock nor Ctrl-C, so it runs on a thread, which this one tells to stop."""
        task = _Task(partial(self._kernel, self._record, SEARCH, alpha, beta))
        try:
            task.wait(until=lambda: self._tree.deadline)
        finally:
            if not task.result:
                self._record["next_poll"] = 0
        task.wait(until=lambda: inf)
        if task.error:
            if isinstance(task.error, OutOfTimeError) or task.error.args == (TOO_LONG,):
                raise task.error
            self._explain(task.error, self._state())
        return task.result

    def _check(self) -> None:
        """On a thread too, since a number that overflows can make a loop endless."""
        self._answer_due = inf
        (task := _Task(self._check_random_games)).wait(until=lambda: self._answer_due)
        if task.is_alive():
            raise SearchError(f"when compiled, the game never answers in the state {self._state()!r}. {_OVERFLOW}")
        if task.error:
            raise task.error

    def _replayed(self, score: Score, numbers: list[int], is_exact: bool) -> tuple[Score, Line]:
        """The line as the game's own moves, and the value as it gives it. This checks the compiled game once more."""
        if not is_exact:
            return score, ()
        game, state, line = self._game, self._root, []
        for number in numbers:
            moves = legal_moves(game, state) if game.outcome(state) is None else []
            if number not in moves:
                _refuse(f"moves({state!r})", moves, f"{number} among them")
            line.append(moves[moves.index(number)])
            state = game.play(state, line[-1])
        if not _agree(value := self._value(state), score[1]):
            _refuse(f"the value of {state!r}", value, score[1])
        return (score[0], value if value == score[1] else score[1], score[2]), tuple(line)

    def _check_random_games(self) -> None:
        """Until enough states of the game have passed, it plays whole games. After that, it plays only a few plies."""
        passed, rng, deadline = _passed.setdefault(self._kernel, set()), Random(0), perf_counter() + _CHECK_SECONDS
        if len(passed) >= _STATES_CHECKED:
            self._checked_line(rng, _PLIES_CHECKED_AGAIN)
            return
        seen, idle = set(passed), 0
        while True:
            line = self._checked_line(rng, MAX_DEPTH)
            idle = idle + 1 if seen.issuperset(line) else 0
            seen.update(line)
            if len(seen) >= _STATES_CHECKED or idle == _IDLE_GAMES or perf_counter() >= deadline:
                break
        passed |= seen

    def _checked_line(self, rng: Random, plies: int) -> list[Any]:
        states = [self._root]
        while len(states) <= plies and (child := self._checked_child(states[-1], rng.randrange(2**32))) is not None:
            states.append(child)
        return states

    def _checked_child(self, state: Any, choice: int) -> Any:
        """The state after some move, or None at the end, once both games have given the same answers."""
        game, record = self._game, self._record
        record["state"][: len(state)], self._answer_due = state, perf_counter() + _STUCK_SECONDS
        try:
            turn, value, words = self._kernel(record, choice, INFINITY, INFINITY)
        except Exception as error:
            self._explain(error, state)
        self._answer_due = inf
        outcome, theirs = game.outcome(state), value if turn < 0 else None
        if (outcome is None) != (theirs is None):
            _refuse(f"outcome({state!r})", outcome, theirs)
        if not _agree(plain := self._value(state), value):
            _refuse(f"{'evaluate' if outcome is None else 'outcome'}({state!r})", plain, value)
        if outcome is not None:
            return None
        moves, key = legal_moves(game, state), game.key(state)
        move = moves[choice % len(moves)]
        child = game.play(state, move)
        for call, arguments, plain, compiled in (
            ("max_to_move", (state,), bool(game.max_to_move(state)), bool(turn)),
            ("moves", (state,), moves, record["stack"][: record["tops"][1]].tolist()),
            ("play", (state, move), child, self._state()),
            ("key", (state,), list(key) if isinstance(key, tuple) else [key], record["key_words"][:words].tolist()),
        ):
            if plain != compiled:
                _refuse(f"{call}({', '.join(map(repr, arguments))})", plain, compiled)
        return child

    def _value(self, state: Any) -> Any:
        game = self._game
        outcome = game.outcome(state)
        value = game.quiesce(state, game.evaluate(state), -inf, inf) if outcome is None else outcome
        if value != value or value is None:
            self._tree.refuse_value(state, value)
        return value

    def _state(self) -> Any:
        """The state in the record, with booleans where the root has them."""
        words = zip(self._root, self._record["state"].tolist(), strict=False)
        members = [bool(word) if isinstance(like, bool) and word in (0, 1) else word for like, word in words]
        return type(self._root)(*members) if hasattr(self._root, "_fields") else tuple(members)

    def _explain(self, error: Exception, state: Any) -> NoReturn:
        """Compiled code has no traceback. The plain game most likely raises in the same state, and names the line."""
        game = self._game
        self._value(state)
        if game.outcome(state) is None:
            game.max_to_move(state), game.key(state)
            for move in legal_moves(game, state):
                game.hint(state, move), game.play(state, move)
        raise SearchError(f"only when compiled, the game fails in the state {state!r}: {error}. {_OVERFLOW}") from None


def _agree(plain: Any, compiled: float) -> bool:
    """Sums of floats may be rounded in another order."""
    return int(plain) == compiled if isinstance(plain, Integral) else isclose(plain, compiled, abs_tol=1e-12)


def _refuse(call: str, plain: object, compiled: object) -> NoReturn:
    raise SearchError(
        f"the game is not the same when compiled: {call:.200} gives {plain!r:.200} in Python, but {compiled!s:.200}. "
        + _OVERFLOW
    )
