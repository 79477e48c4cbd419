"""What `search` can play: typed trees, tic-tac-toe, Colosseum Survival, and chess, checkers and Othello."""

from colosseum_survival.games.base import TextGame
from colosseum_survival.games.catalog import GAMES, load_game
from colosseum_survival.games.colosseum import Colosseum
from colosseum_survival.games.tictactoe import TicTacToe

__all__ = ["GAMES", "Colosseum", "TextGame", "TicTacToe", "load_game"]
