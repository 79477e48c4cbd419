"""A Colosseum Survival agent: alpha-beta with iterative deepening. To make it yours, begin with `evaluate`."""

import time

import numpy as np
from agents.agent import Agent  # type: ignore[import-not-found]
from store import register_agent  # type: ignore[import-not-found]

from .rules import Cell, Move, Position, as_answer, count, legal_moves, outcome, play, reach, read_position

SECONDS = 1.8  # for each move. The limit is 2, and a late move is replaced by a random one
WIN = 10_000  # far more than `evaluate` may give


def evaluate(position: Position) -> float:
    """BEGIN HERE. How good is an unfinished game for the side to move? This only counts where each pawn can walk."""
    right, down, me, foe, steps = position
    return count(reach(me, foe, right, down, steps)) - count(reach(foe, me, right, down, steps))


class OutOfTime(Exception):
    """Ends a search from any depth."""


class Search:
    """The search for one move."""

    def __init__(self, deadline: float) -> None:
        self.deadline = deadline
        self.depth = 0  # of the deepest search that was finished, in plies
        self.finished_nodes = 0  # up to the end of that search
        self.nodes = 0
        self.is_exact = False  # whether every line was followed to the end of the game

    def best_move(self, position: Position) -> Move:
        """Search one ply deep, then two, and so on, until the time is up or the result is known."""
        moves = legal_moves(position)
        try:
            while not self.is_exact:
                self.is_exact = True
                score = self.search_root(position, moves, self.depth + 1)
                self.depth, self.finished_nodes = self.depth + 1, self.nodes
                if abs(score) > WIN / 2:
                    break
        except OutOfTime:
            pass
        return moves[0]

    def search_root(self, position: Position, moves: list[Move], depth: int) -> float:
        """Keeps the best move at the front of `moves`, to be tried first next time, or played if time runs out."""
        alpha: float = -2 * WIN
        for index in range(len(moves)):
            score = -self.alphabeta(play(position, moves[index]), depth - 1, -2 * WIN, -alpha)
            if score > alpha:
                alpha = score
                moves.insert(0, moves.pop(index))
        return alpha

    def alphabeta(self, position: Position, depth: int, alpha: float, beta: float) -> float:
        """The score for the side to move, within alpha and beta. The other side's is its opposite (negamax)."""
        self.nodes += 1
        if time.perf_counter() > self.deadline:
            raise OutOfTime
        result = outcome(position)
        if result is not None:
            return result * (WIN + depth)  # the sooner the win, the more depth is left
        if depth == 0:
            self.is_exact = False
            return evaluate(position)
        for move in legal_moves(position):
            score = -self.alphabeta(play(position, move), depth - 1, -beta, -alpha)
            if score >= beta:
                return beta  # the other side has something better than to allow this position
            if score > alpha:
                alpha = score
        return alpha


@register_agent("student_agent")
class StudentAgent(Agent):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.name = "StudentAgent"
        self.autoplay = True

    def step(self, chess_board: np.ndarray, my_pos: Cell, adv_pos: Cell, max_step: int) -> tuple[Cell, int]:
        search = Search(time.perf_counter() + SECONDS)
        move = search.best_move(read_position(chess_board.tolist(), my_pos, adv_pos, max_step))
        # `colosseum report` gives these figures by size.
        print(f"info depth {search.depth} nodes {search.nodes} finished_nodes {search.finished_nodes}")
        return as_answer(move)
