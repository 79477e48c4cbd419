"""The agent `mirror`. Starts look the same under a half turn, so copying the opponent is a real defence."""

from colosseum_survival.agents.minimax import MinimaxAgent
from colosseum_survival.rules import Board, Move, Position, Side


class MirrorAgent:
    """Plays the image of the opponent's last move. Where there is none, or it is not legal, it plays as `minimax`."""

    def __init__(self, seed: int | None = None) -> None:
        self._fallback = MinimaxAgent(seed)
        self._left: Board | None = None  # the walls after its own last move

    def choose(self, position: Position, seconds: float | None = None) -> Move:
        move = self._copy(position) or self._fallback.choose(position, seconds)
        self._left = position.board.with_wall(move.cell, move.side)
        return move

    def _copy(self, position: Position) -> Move | None:
        """With no earlier board to compare, any wall beside the opponent that lacks its image must be the new one."""
        board, there = position.board, position.opponent
        walls = [side for side in Side if board.has_wall(there, side)]
        newest = [side for side in walls if self._left and not self._left.has_wall(there, side)]
        legal = position.legal_moves()
        images = (Move(*board.half_turn(there), side.opposite) for side in newest or walls)
        return next((move for move in images if move in legal), None)
