"""The rules of Colosseum Survival and its notation, in plain Python."""

from colosseum_survival.rules.board import MAX_SIZE, MIN_SIZE, Board, Cell, CellSet, Side, bit, cells_of
from colosseum_survival.rules.errors import (
    BehindWallError,
    GameOverError,
    IllegalMoveError,
    NotationError,
    OccupiedError,
    OffBoardError,
    RulesError,
    TooFarError,
    WallExistsError,
)
from colosseum_survival.rules.move import Move
from colosseum_survival.rules.position import Outcome, Player, Position, other
from colosseum_survival.rules.walk import random_walk

__all__ = [
    "MAX_SIZE",
    "MIN_SIZE",
    "BehindWallError",
    "Board",
    "Cell",
    "CellSet",
    "GameOverError",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "OccupiedError",
    "OffBoardError",
    "Outcome",
    "Player",
    "Position",
    "RulesError",
    "Side",
    "TooFarError",
    "WallExistsError",
    "bit",
    "cells_of",
    "other",
    "random_walk",
]
