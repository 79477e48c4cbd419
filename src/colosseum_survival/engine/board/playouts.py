"""Fast random games, for Monte Carlo tree search."""

from math import inf, tanh
from typing import Annotated, Literal, TypeAlias

from colosseum_survival.engine.board.node import MAX_PLY, Node, place
from colosseum_survival.engine.board.rules import (
    best_ending,
    final_value,
    find_reach,
    nth,
    on_side,
    play,
    prepare_root,
)
from colosseum_survival.engine.board.territory import territories
from colosseum_survival.engine.lowlevel.dice import Dice, below
from colosseum_survival.engine.lowlevel.jit import entry, kernel
from colosseum_survival.engine.lowlevel.memory import struct
from colosseum_survival.engine.lowlevel.vectors import count, east_of, nonempty, only, south_of
from colosseum_survival.rules import GameOverError, Position

Policy: TypeAlias = Literal["random", "careful", "territory"]
TERRITORY_PLIES = 2
_CAREFUL_TRIES = 8
_PROVEN, _OVER = 2.0, 3.0  # answers that are no mean


@struct
class _Dealer(Dice):
    stack: Annotated[Node, MAX_PLY + 1]


@kernel
def _random_move(dealer: _Dealer, node: Node) -> int:
    """Counting the moves costs far less than listing them."""
    total = 0
    for side in range(4):
        total += count(node.reach & on_side(node.east, node.south, side))
    skipped, side, cells = below(dealer, total), 0, node.reach & on_side(node.east, node.south, 0)
    while skipped >= count(cells):
        skipped, side = skipped - count(cells), side + 1
        cells = node.reach & on_side(node.east, node.south, side)
    return 4 * nth(cells, skipped) + side


@kernel
def _play_at_random(dealer: _Dealer, node: Node, tries: int) -> bool:
    """Like `play`. A move that ends the game is drawn again, while there are tries left."""
    while play(node, _random_move(dealer, node), node + 1):
        tries -= 1
        if tries == 0:
            return True
    return False


@kernel
def _keep_to_open_cells(node: Node) -> None:
    """Walk only to cells that will still have two ways out once the wall is up, if there are any."""
    right, left, down, up = node.east, east_of(node.east), node.south, south_of(node.south)
    roomy = node.reach & (right & left & (up | down) | up & down & (right | left))
    if nonempty(roomy):
        node.reach = roomy


@kernel
def _territory_lead(node: Node) -> float:
    mine, theirs = territories(node.east, node.south, node.live, only(node.me), only(node.foe))
    return tanh(2.0 * (count(mine) - count(theirs)) / node.area)


@kernel
def _play_out(dealer: _Dealer, careful: bool, plies: int) -> float:
    """One game from the root, and its result for the side to move there."""
    node, sign = dealer.stack, 1.0
    for _ in range(plies):
        find_reach(node)
        if careful:
            if best_ending(node)[1] > 0:
                return sign
            _keep_to_open_cells(node)
        if _play_at_random(dealer, node, _CAREFUL_TRIES if careful else 1):
            value = final_value(node, node + 1)
            return sign if value > 0 else -sign if value < 0 else 0.0
        node, sign = node + 1, -sign
    return sign * _territory_lead(node)


@entry
def _mean_result(dealer: _Dealer, games: int, careful: bool, plies: int) -> float:
    root = dealer.stack
    prepare_root(root)
    if not nonempty(root.live & only(root.foe)):
        return _OVER
    find_reach(root)
    if careful and best_ending(root)[1] > 0:
        return _PROVEN
    total = 0.0
    for _ in range(games):
        total += _play_out(dealer, careful, plies)
    return total / games


class Playouts:
    """Called with a position, it gives A's mean result over `games` games, from -1 to 1.

    - `random` picks uniformly among the legal moves, to the end of the game.
    - `careful` takes a win when there is one, keeps out of dead ends, and tries not to end the game otherwise.
      If the side to move can win at once, the answer is an infinity.
    - `territory` is careful for two plies, and then scores the lead in territory.
    """

    def __init__(self, policy: Policy, seed: int, games: int = 8) -> None:
        self._dealer = _Dealer.new()
        self._dealer.seed = seed % (1 << 63)
        self._root = self._dealer.stack[0]
        self._settings = games, policy != "random", TERRITORY_PLIES if policy == "territory" else MAX_PLY

    def __call__(self, position: Position) -> float:
        place(self._root, position)
        result = _mean_result(self._dealer, *self._settings)
        if result == _OVER:
            raise GameOverError
        return (inf if result == _PROVEN else result) * (1 if position.turn == "a" else -1)
