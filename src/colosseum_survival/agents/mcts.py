"""The agent `mcts`: the search library's UCT, with compiled playouts."""

from random import Random

from colosseum_survival.agents.base import require_positive, time_limit
from colosseum_survival.engine.board.playouts import Playouts, Policy
from colosseum_survival.games import Colosseum
from colosseum_survival.rules import GameOverError, Move, Position
from colosseum_survival.search import MonteCarlo


class MctsAgent:
    """With `iterations` it plays the same on any machine, unless the referee's clock runs out first."""

    def __init__(
        self,
        seed: int | None = None,
        *,
        time: float | None = None,
        iterations: int | None = None,
        playout: Policy = "careful",
        exploration: float = 0.4,
    ) -> None:
        require_positive(time=time, iterations=iterations, exploration=exploration)
        self._time, self._iterations = time, iterations
        rng = Random(seed)
        playouts = Playouts(playout, rng.getrandbits(63))
        self._tree = MonteCarlo(Colosseum(), rng, exploration=exploration, playout=playouts)

    def choose(self, position: Position, seconds: float | None = None) -> Move:
        seconds = time_limit(self._time, seconds, ends_anyway=bool(self._iterations))
        found = self._tree.search(position, iterations=self._iterations, seconds=seconds)
        if found.move is None:
            raise GameOverError
        self.info = {"depth": len(found.line), "nodes": found.iterations}
        return found.move
