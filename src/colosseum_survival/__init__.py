"""Colosseum Survival: the rules, an engine, an arena for agents, and a library of game search."""

from colosseum_survival.rules import IllegalMoveError, Move, NotationError, Outcome, Position, Side

__all__ = ["IllegalMoveError", "Move", "NotationError", "Outcome", "Position", "Side"]
