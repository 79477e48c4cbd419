"""Catching a `play` that changes its argument, which would otherwise give a wrong answer without a word."""

from collections.abc import Callable
from itertools import count
from typing import Any

from colosseum_survival.search.game import Game, M, S, SearchError

_ALWAYS, _THEN_EVERY = 2_000, 16
"""The first calls are all checked, and a sample of the later ones, since a check costs about two nodes."""


def checked_play(game: Game[S, M], state: S) -> Callable[[S, M], S]:
    """The game's `play`, watched unless it is one of ours, or its states are of a kind that can't change."""
    if is_ours(game) or _is_immutable(state):
        return game.play
    calls = count()

    def play(state: S, move: M) -> S:
        if (call := next(calls)) >= _ALWAYS and call % _THEN_EVERY:
            return game.play(state, move)
        before = _snapshot(game, state)
        child = game.play(state, move)
        if _snapshot(game, state) != before:
            raise SearchError(
                f"the game's play() changed its argument, on the move {move!r}. "
                "It must return a new state: begin it with state = copy.deepcopy(state)"
            )
        return child

    return play


def is_ours(game: Game[S, M]) -> bool:
    """Whether the rules are this package's own, which its tests have checked."""
    return str(getattr(game.play, "__module__", "")).startswith("colosseum_survival.")


def _is_immutable(state: object) -> bool:
    if isinstance(state, tuple | frozenset):
        return all(map(_is_immutable, state))
    return state is None or isinstance(state, int | float | str | bytes)


def _snapshot(game: Game[S, M], state: S) -> tuple[Any, ...]:
    """What the game makes of a state, and then how it looks. The game is asked first, since that may fill caches."""
    outcome = game.outcome(state)
    turn = (game.max_to_move(state), len(list(game.moves(state)))) if outcome is None else None
    key = game.key(state) if hasattr(game, "key") else state
    return outcome, turn, [_looks(part) for part in (key if isinstance(key, tuple) else (key,))]


def _looks(thing: object) -> str:
    """An object with no text of its own is known by its public attributes."""
    if type(thing).__repr__ is not object.__repr__:
        return repr(thing)
    fields = getattr(thing, "__dict__", {})
    return repr([value for name, value in fields.items() if not name.startswith("_")])
