"""How a built-in agent plays, as a fingerprint that an upgrade changes only if it changes the agent's moves."""

import functools

from colosseum_survival.agents import make_agent
from colosseum_survival.arena.files.fingerprints import digest_of
from colosseum_survival.arena.records import FIRST_RELEASE
from colosseum_survival.rules import Position

_TRIALS = {
    "engine": [
        *(("table_mb=2,nodes=400", size, 60) for size in (6, 9, 12)),
        ("table_mb=2,nodes=5000", 7, 8),
        ("table_mb=2,depth=3", 7, 12),
        ("table_mb=2,depth=2,evaluation=territory", 8, 12),
        *((f"table_mb=2,level={level}", 6, 4) for level in range(1, 8)),
    ],
    "mcts": [(f"iterations=60,playout={playout}", 6, 8) for playout in ("careful", "random", "territory")],
    "minimax": [
        ("depth=2", 5, 8),
        ("depth=3,ties=random", 4, 4),
        *((f"depth=1,heuristic={name}", 6, 6) for name in ("defence", "attack", "grid", "clearance", "territory")),
    ],
    "mirror": [("", 5, 8)],
    "portable": [("nodes=100", 6, 14), ("nodes=100", 10, 8)],
    "random": [("", 6, 20), ("", 11, 20)],
}
"""Games against itself, under limits that no clock decides: the options, the size and the most plies.

To change one is to change the fingerprint, so that no file of an earlier version is known by it any more.
"""
_IN_BOTH = {
    "mcts": "7ac26b4ebc7a2cca",
    "minimax": "c7fc3a326b0ac755",
    "mirror": "c42fc8de995e0b05",
    "random": "2fc0d24feb9bd043",
}
RELEASED: dict[str | None, dict[str, str]] = {
    FIRST_RELEASE: _IN_BOTH | {"engine": "162c3885a390e75f", "portable": "b9bfb427cee912f4"},
    None: _IN_BOTH | {"engine": "9e16449c83dd1335", "portable": "b03d98e8ea7b74e7"},
}
"""What `play_of` gives on the two releases that did not record it, by the `code` that their records are read with."""


@functools.cache
def play_of(kind: str) -> str:
    moves = []
    for seed, (options, size, plies) in enumerate(_TRIALS.get(kind, ())):
        position, agents = Position.random(size, seed), [make_agent(f"{kind}:{options}", seed + n) for n in range(2)]
        for ply in range(plies):
            if not position.is_over():
                moves.append(str(move := agents[ply % 2].choose(position)))
                position = position.play(move)
    return digest_of([kind, moves])
