"""What tests in several folders share."""

import json
from pathlib import Path
from random import Random

from hypothesis import strategies as st

from colosseum_survival import Position

CASES = Path(__file__).parent / "cases"


def cases(name):
    text = (CASES / name).read_text(encoding="utf-8")
    return [json.loads(line) for line in text.splitlines()] if name.endswith(".jsonl") else json.loads(text)


def position_after(size, seed, plies):
    """A game still going, after up to `plies` random moves that don't end it."""
    rng, position = Random(seed), Position.random(size, seed)
    for _ in range(plies):
        moves = position.legal_moves()
        rng.shuffle(moves)
        position = next((p for p in map(position.play_unchecked, moves) if not p.is_over()), position)
    return position


@st.composite
def positions(draw, sizes=(4, 12)):
    """Games still going, from the start to the very end."""
    size = draw(st.integers(*sizes))
    return position_after(size, draw(st.integers(0, 2**32)), draw(st.integers(0, size * size)))
