"""The territory evaluation: the cells that I reach strictly before the foe, minus the reverse."""

from colosseum_survival.engine.board.node import Node
from colosseum_survival.engine.board.rules import grow
from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.lowlevel.memory import Int16s
from colosseum_survival.engine.lowlevel.vectors import Cells, count, load_cells, nonempty, only, store_cells


@kernel
def territories(east: Cells, south: Cells, live: Cells, mine: Cells, theirs: Cells) -> tuple[Cells, Cells]:
    """The live cells at least as near to `mine`, and those at least as near to `theirs`.

    Once either flood stops, all that is left belongs to the other.
    """
    while True:
        unseen = ~(mine | theirs)
        my_gain, their_gain = grow(east, south, mine) & unseen, grow(east, south, theirs) & unseen
        if not nonempty(my_gain):
            return mine, theirs | live & unseen
        if not nonempty(their_gain):
            return mine | live & unseen, theirs
        mine, theirs = mine | my_gain, theirs | their_gain


@kernel
def flood_from_foe(node: Node, rings: Int16s) -> None:
    """Fill `rings` with the cells within 0, 1, 2... steps of the foe: one flood that serves every move of this node."""
    ring = only(node.foe)
    while nonempty(node.live & ~ring):
        store_cells(rings, ring)
        ring, rings = grow(node.east, node.south, ring), rings + 16
    store_cells(rings, ring)
    store_cells(rings + 16, ring)


@kernel
def lead_from(node: Node, rings: Int16s, cell: int) -> int:
    """My lead in cells if I stood on `cell` and built nothing. Needs `flood_from_foe`."""
    east, south = node.east, node.south
    contested_too = strictly = only(cell)
    while True:
        gain = grow(east, south, contested_too) & ~(contested_too | load_cells(rings))
        if not nonempty(gain):
            return count(strictly) + count(contested_too) - node.area
        rings = rings + 16
        contested_too, strictly = contested_too | gain, strictly | gain & ~load_cells(rings)
