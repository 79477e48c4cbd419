"""The nodes, games and states that a learner's function gets in place of its own."""

from collections.abc import Mapping
from typing import Any, NoReturn, TypeAlias

from colosseum_survival.search import Game, Tree

Values: TypeAlias = Mapping[int, Any]
"""By node, a leaf's value or a tripwire. An inner node may have an estimate."""


class Stop(BaseException):
    """Not an `Exception`, so that the learner's own handlers let it through."""


class Tripwire:
    """Stands in for a leaf. Comparing it, doing sums with it or looking inside it ends the run."""

    __class__ = int  # type: ignore[assignment]  # so that code which only counts or prints leaves takes it for one

    def __init__(self) -> None:
        self.tripped = False

    def _trip(self, *_: object) -> NoReturn:
        self.tripped = True
        raise Stop

    def __deepcopy__(self, _: object) -> "Tripwire":
        return self

    def __format__(self, _: str) -> str:
        return "?"

    __lt__ = __le__ = __gt__ = __ge__ = __neg__ = __pos__ = __abs__ = __int__ = __float__ = __index__ = _trip
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __len__ = __iter__ = __getitem__ = _trip


class _Flag(int):
    """Serves as `node.is_leaf`, and as `node.is_leaf()`."""

    def __call__(self) -> bool:
        return bool(self)


class Node:
    """It answers to the names that learners' own classes of node have."""

    left: Any
    right: Any

    def __init__(self, name: str, value: Any, children: list["Node"], is_max: bool, has_estimate: bool) -> None:
        self.name = self.label = name
        self.value = self.val = self.score = self.data = None if children and not has_estimate else value
        self.children = children
        self.is_leaf = self.isLeaf = self.is_terminal = self.isTerminal = self.terminal = _Flag(not children)
        self.is_max = self.isMax = self.is_maximizing = _Flag(is_max)
        self.get_value = self.getValue = self.evaluate = self.utility = lambda: value
        self.get_children = self.getChildren = self.successors = lambda: children
        if len(children) in (0, 2):
            self.left, self.right = children or (None, None)


class WrittenGame(Game[int, str]):
    """A tree as a game. A state is a node's number, and the moves are a1, a2 and so on."""

    def __init__(self, tree: Tree, values: Values) -> None:
        self._tree, self._values = tree, values

    def max_to_move(self, state: int) -> bool:
        return self._tree.role(state) == "max"

    def moves(self, state: int) -> list[str]:
        return [f"a{number + 1}" for number in range(len(self._tree.nodes[state].children))]

    def play(self, state: int, move: str) -> int:
        return self._tree.nodes[state].children[self.moves(state).index(move)]

    def outcome(self, state: int) -> Any:
        return None if self._tree.nodes[state].children else self._values[state]

    def evaluate(self, state: int) -> Any:
        return self._values.get(state, 0)


class WatchedGame:
    """A game under our names and under those of Russell and Norvig's code. It notes which states are scored."""

    def __init__(self, game: Game[Any, Any], start: Any) -> None:
        self._game, self.initial, self.scored = game, start, list[Any]()
        self.max_to_move, self.moves, self.play = game.max_to_move, game.moves, game.play
        self.actions, self.result = game.moves, game.play

    def __getattr__(self, name: str) -> Any:
        """A user's own game may have further methods."""
        game = vars(self).get("_game")
        for holder in (game, getattr(getattr(game, "moves", None), "__self__", None)):
            if hasattr(holder, name):
                return getattr(holder, name)
        raise AttributeError(f"the game has no {name}", name=name, obj=self)

    def outcome(self, state: Any) -> float | None:
        if (outcome := self._game.outcome(state)) is not None:
            self.scored.append(state)
        return outcome

    def evaluate(self, state: Any) -> float:
        self.scored.append(state)
        return self._game.evaluate(state)

    def to_move(self, state: Any) -> str:
        return "MAX" if self.max_to_move(state) else "MIN"

    def successors(self, state: Any) -> list[tuple[Any, Any]]:
        return [(move, self.play(state, move)) for move in self.moves(state)]

    def terminal_test(self, state: Any) -> bool:
        return self._game.outcome(state) is not None

    def utility(self, state: Any, player: str = "MAX") -> float:
        value = self.evaluate(state) if (outcome := self.outcome(state)) is None else outcome
        return value if player == "MAX" else -value

    is_terminal, player = terminal_test, to_move


class PacmanState:
    """The `GameState` of Berkeley's project, with one ghost."""

    def __init__(self, game: WrittenGame, state: int) -> None:
        self._game, self._state = game, state

    def getLegalActions(self, agentIndex: int = 0) -> list[str]:
        self._require_turn(agentIndex)
        return self._game.moves(self._state)

    def generateSuccessor(self, agentIndex: int, action: str) -> "PacmanState":
        self._require_turn(agentIndex)
        return PacmanState(self._game, self._game.play(self._state, action))

    def getNumAgents(self) -> int:
        return 2

    def isWin(self) -> bool:
        return not self._game.moves(self._state)

    def isLose(self) -> bool:
        return False

    def getScore(self) -> Any:
        return self._game.evaluate(self._state)

    def _require_turn(self, agent: int) -> None:
        if not self.isWin() and agent != (not self._game.max_to_move(self._state)):
            raise ValueError(f"it is not agent {agent}'s turn")

    getNextState = generateChild = generateSuccessor
