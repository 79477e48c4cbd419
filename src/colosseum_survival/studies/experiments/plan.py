"""The claims, and the matches that test them. The numbers of games go by what a game costs."""

import re
from typing import NamedTuple

CLAIMS = {
    1: "Two plies beat random 64% of the time on sizes 6 to 10",
    2: "One or two more plies change little, but doubling helps, most on small boards",
    3: "Preferring the centre makes no difference",
    4: "Defence alone is better on sizes 4 to 6 and poor above; attack alone is better on 9 to 12",
    5: "Alpha-beta and ordering buy depth",
    6: "Distance from walls and the border makes a better heuristic",
    7: "MCTS would do well",
}
PRUNING_CLAIM, CLOCK_CLAIM = 5, 7
_QUICK_TIME = "time=0.02"


class Duel(NamedTuple):
    claim: int
    agent: str
    opponent: str
    sizes: str
    games: int
    quick_games: int

    @property
    def name(self) -> str:
        """Fit to name a file."""
        return re.sub(r"[^\w.+-]+", "_", f"{self.agent} vs {self.opponent} on {self.sizes}")


_DUELS = [
    Duel(1, "minimax", "random", "6-10", 400, 50),
    Duel(2, "minimax:depth=3", "minimax", "4-6", 240, 60),
    Duel(2, "minimax:depth=3", "minimax", "7-9", 90, 12),
    Duel(2, "minimax:depth=3", "minimax", "10-12", 12, 0),
    Duel(2, "minimax:depth=4", "minimax", "4-6", 240, 60),
    Duel(2, "minimax:depth=4", "minimax", "7-9", 12, 6),
    Duel(2, "minimax:depth=6", "minimax:depth=3", "4-6", 12, 0),
    *(
        Duel(3, "minimax", "minimax:ties=random", sizes, games, 24)
        for sizes, games in (("4-6", 396), ("7-9", 90), ("10-12", 48))
    ),
    *(
        Duel(4, f"minimax:heuristic={heuristic}", "minimax", sizes, games, 24)
        for heuristic in ("defence", "attack")
        for sizes, games in (("4-6", 480), ("7-8", 80), ("9-12", 40))
    ),
    *(
        Duel(6, f"minimax:heuristic={heuristic}", "minimax", "6-12", 56, 28)
        for heuristic in ("clearance", "mobility+4*clearance", "grid", "territory")
    ),
    Duel(7, "mcts:time=0.3", "minimax", "6-10", 40, 4),
    Duel(7, "mcts:time=0.05", "minimax:time=0.05", "6-8", 36, 4),
    Duel(7, "mcts:time=0.05", "engine:time=0.05,evaluation=territory", "6-8", 24, 2),
    *(
        Duel(7, f"mcts:time=0.05,playout={policy}", "minimax", "6-8", 36, 2)
        for policy in ("random", "careful", "territory")
    ),
]


def duels(quick: bool = False) -> list[Duel]:
    if not quick:
        return list(_DUELS)

    def hurried(agent: str) -> str:
        return re.sub(r"time=[\d.]+", _QUICK_TIME, agent)

    short = [d._replace(agent=hurried(d.agent), opponent=hurried(d.opponent), games=d.quick_games) for d in _DUELS]
    return [duel for duel in short if duel.games]
