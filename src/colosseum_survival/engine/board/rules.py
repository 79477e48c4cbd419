"""The rules again, on vector bitboards. Property tests hold them to `rules`.

Walls that touch form groups, and each corner carries its group's label. A new wall splits the board exactly when
its two corners already have one label, so most moves need no flood to know that the game goes on.
"""

from colosseum_survival.engine.board.node import NO_MOVE, WIN, Node
from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.lowlevel.vectors import (
    LABELS,
    WORDS,
    Cells,
    bit_count,
    count,
    east_of,
    highest_bit,
    lowest_bit,
    nonempty,
    north_of,
    only,
    relabel,
    same_as_east,
    same_as_south,
    south_of,
    west_of,
    word,
)

UP, RIGHT, DOWN, LEFT = range(4)


@kernel
def grow(east: Cells, south: Cells, cells: Cells) -> Cells:
    """These cells and all that are one step from them."""
    across = cells | east_of(cells) & east_of(east) | west_of(cells) & east
    return across | (south_of(cells) & south_of(south) | north_of(cells) & south)


@kernel
def zone(east: Cells, south: Cells, cells: Cells) -> Cells:
    """All the cells that some path joins to these."""
    while True:
        near = grow(east, south, cells)
        cells = grow(east, south, near)
        if not nonempty(cells & ~near):
            return cells


@kernel
def walk(node: Node, start: int, blocked: int, steps: int) -> Cells:
    """Where a pawn can get to in so many steps."""
    cells, free = only(start), ~only(blocked)
    for _ in range(steps):
        cells = grow(node.east, node.south, cells) & free
    return cells


@kernel
def reach(node: Node, start: int, blocked: int) -> Cells:
    """Where a pawn can walk in one turn."""
    return walk(node, start, blocked, (node.size + 1) >> 1)


@kernel
def on_side(east: Cells, south: Cells, side: int) -> Cells:
    """The cells that have one of these edges on that side."""
    if side & 1:
        return east if side == RIGHT else east_of(east)
    return south if side == DOWN else south_of(south)


@kernel
def beside(east: Cells, south: Cells) -> Cells:
    """The cells that have one of these edges on any side."""
    return east | east_of(east) | south | south_of(south)


@kernel
def is_legal(node: Node, move: int) -> bool:
    """Needs `find_reach`."""
    return nonempty(node.reach & on_side(node.east, node.south, move & 3) & only(move >> 2))


@kernel
def first(cells: Cells) -> int:
    """The lowest cell of a set that has one."""
    low, middle = word(cells, 0), word(cells, 1)
    return lowest_bit(low) if low else 64 + lowest_bit(middle) if middle else 128 + lowest_bit(word(cells, 2))


@kernel
def last(cells: Cells) -> int:
    """The highest cell of a set that has one."""
    high, middle = word(cells, 2), word(cells, 1)
    return 128 + highest_bit(high) if high else 64 + highest_bit(middle) if middle else highest_bit(word(cells, 0))


@kernel
def nth(cells: Cells, skipped: int) -> int:
    """The lowest cell of a set, once so many are passed over."""
    index, bits = 0, word(cells, 0)
    while skipped >= bit_count(bits):
        skipped, index = skipped - bit_count(bits), index + 1
        bits = word(cells, index)
    for _ in range(skipped):
        bits &= bits - 1
    return 64 * index + lowest_bit(bits)


@kernel
def edge_of(move: int) -> int:
    """The cell to the west or north of a move's wall."""
    return (move >> 2) - (0x01000010 >> 8 * (move & 3) & 0xFF)


@kernel
def wall_ends(node: Node, move: int) -> tuple[int, int]:
    """The labels of the corners at the two ends of a move's wall."""
    edge = edge_of(move)
    return node.corners[edge + (1 if move & 1 else 16)], node.corners[edge + 17]


@kernel
def with_wall(node: Node, move: int) -> tuple[Cells, Cells]:
    """The open edges, east and south, after a move."""
    edge, nowhere = edge_of(move), 255
    return node.east & ~only(edge if move & 1 else nowhere), node.south & ~only(nowhere if move & 1 else edge)


@kernel
def play(node: Node, move: int, child: Node) -> bool:
    """Make `child` the position after a legal move, and say whether that ends the game."""
    east, south = with_wall(node, move)
    one, another = wall_ends(node, move)
    relabel(node.corners, child.corners, max(one, another), min(one, another))
    child.me, child.foe, child.size, child.ply = node.foe, move >> 2, node.size, node.ply + 1
    if one != another:
        child.east, child.south, child.live, child.area = east, south, node.live, node.area
        return False
    # Forget what is cut off, so that positions which differ only there share a table entry.
    live = zone(east, south, only(node.foe))
    child.east, child.south, child.live, child.area = east & live, south & live, live, count(live)
    return not nonempty(live & only(move >> 2))


@kernel
def final_value(node: Node, child: Node) -> int:
    """What the game that `play` has just ended is worth to the player who ended it."""
    margin = node.area - 2 * child.area
    return WIN - child.ply if margin > 0 else child.ply - WIN if margin < 0 else 0


@kernel
def prepare_root(node: Node) -> None:
    """Work out the rest of a root from its open edges, pawns and size."""
    live = zone(node.east, node.south, only(node.me))
    node.east, node.south, node.live, node.area = node.east & live, node.south & live, live, count(live)
    for corner in range(LABELS):
        node.corners[corner] = corner if 0 < corner >> 4 < node.size and 0 < corner & 15 < node.size else 0
    for side in range(RIGHT, DOWN + 1):
        near_live = live | (west_of(live) if side == RIGHT else north_of(live))
        for index in range(WORDS):
            walls = word(near_live & ~on_side(node.east, node.south, side), index)
            while walls:
                one, another = wall_ends(node, 4 * (64 * index + lowest_bit(walls)) + side)
                if one != another:
                    relabel(node.corners, node.corners, max(one, another), min(one, another))
                walls &= walls - 1


@kernel
def find_reach(node: Node) -> None:
    """Find where the side to move can walk."""
    node.reach = reach(node, node.me, node.foe)


@kernel
def bridges(node: Node) -> tuple[Cells, Cells]:
    """The open edges, east and south, that are the only path between their two sides."""
    return node.east & west_of(same_as_south(node.corners)), node.south & north_of(same_as_east(node.corners))


@kernel
def junctions(node: Node) -> Cells:
    """The cells with three or four open sides."""
    east, south, west, north = node.east, node.south, east_of(node.east), south_of(node.south)
    return east & west & (south | north) | south & north & (east | west)


@kernel
def best_ending(node: Node) -> tuple[int, int]:
    """A move that wins at once, or else one that ties, with its margin; or `NO_MOVE`, -1. Needs `find_reach`."""
    near = node.reach
    east_doors, south_doors = bridges(node)
    east_doors, south_doors = east_doors & (near | west_of(near)), south_doors & (near | north_of(near))
    if not nonempty(east_doors | south_doors):
        return NO_MOVE, -1
    # Only a door of the foe's own room can be the best one to shut.
    room = zone(node.east & ~east_doors, node.south & ~south_doors, only(node.foe))
    if 2 * count(room) > node.area:
        return NO_MOVE, -1
    best, best_margin = NO_MOVE, -1
    for side in range(4):
        outside = on_side(east_doors & (room | west_of(room)), south_doors & (room | north_of(room)), side)
        outside &= near & ~room
        while nonempty(outside):
            cell = first(outside)
            outside &= ~only(cell)
            east, south = with_wall(node, 4 * cell + side)
            margin = node.area - 2 * count(zone(east, south, only(node.foe)))
            if margin > best_margin:
                best, best_margin = 4 * cell + side, margin
    return best, best_margin


@kernel
def half_turn(node: Node, move: int) -> int:
    """A move's image under a half turn of the board."""
    return 4 * (17 * (node.size - 1) - (move >> 2)) + (move & 3 ^ 2)


@kernel
def is_symmetric(node: Node) -> bool:
    """Whether a half turn keeps the live edges and swaps the pawns, as at the start of a game."""
    if node.me + node.foe != 17 * (node.size - 1):
        return False
    for side in range(RIGHT, DOWN + 1):
        images = on_side(node.east, node.south, side ^ 2)
        for index in range(WORDS):
            cells = word(on_side(node.east, node.south, side), index)
            while cells:
                image = half_turn(node, 4 * (64 * index + lowest_bit(cells))) >> 2
                if not word(images, image >> 6) >> (image & 63) & 1:
                    return False
                cells &= cells - 1
    return True


@kernel
def move_count(node: Node, cells: Cells) -> int:
    """Of a pawn that can walk to these cells."""
    across = count(cells & node.east) + count(cells & east_of(node.east))
    return across + count(cells & node.south) + count(cells & south_of(node.south))


@kernel
def list_moves(node: Node) -> None:
    """Fill `moves` with all the legal moves. Needs `reach`."""
    found = 0
    for side in range(4):
        cells = node.reach & on_side(node.east, node.south, side)
        for index in range(WORDS):
            bits = word(cells, index)
            while bits:
                node.moves[found] = 4 * (64 * index + lowest_bit(bits)) + side
                found += 1
                bits &= bits - 1
    node.move_count = found
