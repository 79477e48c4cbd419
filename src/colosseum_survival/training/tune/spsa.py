"""Tuning the search's constants by SPSA, on their logarithms.

Each step scales every constant up or down at random, plays a pair of games against the opposite changes, and moves the
constants a little towards the winner's.
"""

import json
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import cycle
from pathlib import Path
from random import Random
from typing import Any

from pydantic import BaseModel, NonNegativeInt, ValidationError

from colosseum_survival import Engine, Position
from colosseum_survival.arena.limits import COURSE_SIZES
from colosseum_survival.engine.result import POINTS
from colosseum_survival.errors import InputError
from colosseum_survival.networks.constants import bounds_of, with_defaults
from colosseum_survival.saving import save_file
from colosseum_survival.text import decode

Values = Mapping[str, float]
_LAST_RATE = 0.15  # as a share of the first
_OPTION_FOR = {"start": "only"}


@dataclass(frozen=True)
class Plan:
    """All that decides a run."""

    start: dict[str, float]  # the constants to tune
    pairs: int
    nodes: int | None = None
    seconds: float | None = None
    depth: int | None = None
    starts: Sequence[str] = ()
    seed: int = 0
    perturbation: float = 0.4  # of a logarithm
    rate: float = 0.014  # the step of a logarithm for each point by which a pair is won

    def play_pair(self, plus: Values, minus: Values, rng: Random) -> float:
        """The points of `plus` less 1."""
        size, seed = rng.choice(COURSE_SIZES), rng.getrandbits(60)
        start = Position.parse(rng.choice(self.starts)) if self.starts else Position.random(size, seed)
        return self._play(start, plus, minus) - self._play(start, minus, plus)

    def _play(self, position: Position, first: Values, second: Values) -> float:
        """The points of the side that moves first. A proof ends the game."""
        megabytes, mover = min(32, 1 + int((self.nodes or 0) / 4000 + (self.seconds or 0) * 250)), position.turn
        engines = cycle([Engine(table_mb=megabytes, constants=constants) for constants in (first, second)])
        while (outcome := position.outcome()) is None:
            result = next(engines).search(position, self.seconds, nodes=self.nodes, depth=self.depth)
            if result.proven in ("win", "loss"):
                return POINTS[result.proven] if position.turn == mover else 1 - POINTS[result.proven]
            position = position.play_unchecked(result.move)
        return 0.5 if outcome.winner is None else float(outcome.winner == mover)


def _scaled(values: Values, signs: Mapping[str, int], amount: float) -> dict[str, float]:
    scaled = {name: value * math.exp(amount * signs[name]) for name, value in values.items()}
    return {name: min(max(value, bounds_of(name)[0]), bounds_of(name)[1]) for name, value in scaled.items()}


class Run(BaseModel):
    """As its file has it."""

    plan: dict[str, Any]
    pairs: NonNegativeInt
    constants: dict[str, float]


def stored_run(path: Path) -> Run | None:
    if not path.is_file():
        return None
    try:
        run = Run.model_validate_json(decode(path.read_bytes()))
    except ValidationError:
        raise InputError(f"{path} is not the file of a tuning run: name a new one") from None
    with_defaults(run.constants)
    return run


def _differs(key: str, value: Any, saved: Any) -> bool:
    """The shipped values, which a run starts from, may have changed since it began."""
    return bool(set(value) != set(saved or ()) if key == "start" else value != saved)


def tune(
    plan: Plan, path: Path, play_pair: Callable[[Values, Values, Random], float] | None = None
) -> Iterator[tuple[int, dict[str, float]]]:
    """The pairs played and the constants: first as the file has them, then after each pair, which is saved there."""
    state = {"plan": json.loads(json.dumps(asdict(plan))), "pairs": 0, "constants": plan.start}
    if saved := stored_run(path):
        if changed := [key for key, value in state["plan"].items() if _differs(key, value, saved.plan.get(key))]:
            what = " and ".join(f"`{_OPTION_FOR.get(key, key)}`" for key in changed)
            raise InputError(f"{path} is of a run with another {what}: name a new file")
        state = saved.model_dump()
    yield state["pairs"], state["constants"]
    for pair in range(state["pairs"], plan.pairs):
        rng, values = Random(f"{plan.seed} {pair}"), state["constants"]
        signs = {name: rng.choice((-1, 1)) for name in values}
        plus, minus = (_scaled(values, signs, amount) for amount in (plan.perturbation, -plan.perturbation))
        lead = (play_pair or plan.play_pair)(plus, minus, rng)
        rate = plan.rate * (1 - (1 - _LAST_RATE) * pair / plan.pairs)
        state |= {"pairs": pair + 1, "constants": _scaled(values, signs, rate * lead)}
        save_file(path, json.dumps(state))
        yield state["pairs"], state["constants"]
