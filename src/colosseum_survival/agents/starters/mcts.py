"""A Colosseum Survival agent: Monte Carlo tree search. To make it yours, begin with `evaluate`."""

import time

import numpy as np
from agents.agent import Agent  # type: ignore[import-not-found]
from store import register_agent  # type: ignore[import-not-found]

from .rules import Cell, Move, Position, as_answer, legal_moves, outcome, play, read_position

SECONDS = 1.8  # for each move. The limit is 2, and a late move is replaced by a random one
EXPLORATION = 1.0  # the higher, the more visits go to moves that have done badly so far


def evaluate(position: Position) -> float:
    """BEGIN HERE. How good is an unfinished game for the side to move, from -1 to 1? This plays it out at random."""
    sign = 1
    while (result := outcome(position)) is None:
        moves = legal_moves(position)
        position, sign = play(position, moves[int(np.random.random() * len(moves))]), -sign
    return sign * result


class Node:
    """A position in the tree, with the move that led to it."""

    def __init__(self, position: Position, move: Move = (0, 0)) -> None:
        self.position = position
        self.move = move
        self.outcome = outcome(position)
        self.children: list[Node] = []
        self.untried: list[Move] = []  # listed at the second visit, since most nodes get only one
        self.visits = 0
        self.total = 0.0  # of the visits' results, for the side that made `move`

    def next_child(self) -> "Node":
        """A new child while there is an untried move, and then the one with the highest upper bound (UCT)."""
        if not self.children:
            self.untried = legal_moves(self.position)
        if self.untried:
            move = self.untried.pop(int(np.random.random() * len(self.untried)))
            self.children.append(Node(play(self.position, move), move))
            return self.children[-1]
        doubt = EXPLORATION * float(np.log(self.visits)) ** 0.5
        return max(self.children, key=lambda child: child.total / child.visits + doubt / child.visits**0.5)


def visit(root: Node) -> int:
    """Go down to a new node, evaluate it, and carry the result back up. Returns how many plies down that was."""
    path = [root, root.next_child()]
    while path[-1].visits and path[-1].outcome is None:
        path.append(path[-1].next_child())
    leaf = path[-1]
    result: float = evaluate(leaf.position) if leaf.outcome is None else leaf.outcome
    for node in reversed(path):
        result = -result  # what is good for the side to move is bad for the side that moved
        node.visits += 1
        node.total += result
    return len(path) - 1


@register_agent("student_agent")
class StudentAgent(Agent):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.name = "StudentAgent"
        self.autoplay = True

    def step(self, chess_board: np.ndarray, my_pos: Cell, adv_pos: Cell, max_step: int) -> tuple[Cell, int]:
        deadline = time.perf_counter() + SECONDS
        position = read_position(chess_board.tolist(), my_pos, adv_pos, max_step)
        for move in legal_moves(position):
            if outcome(play(position, move)) == -1:  # a win at once
                return as_answer(move)
        root = Node(position)
        depth = visit(root)
        while time.perf_counter() < deadline:
            depth = max(depth, visit(root))
        print(f"info depth {depth} nodes {root.visits}")  # `colosseum report` gives these figures by size
        return as_answer(max(root.children, key=lambda child: (child.visits, child.total)).move)
