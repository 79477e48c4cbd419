"""The rules as every starter has them. All below this line is copied into it, so it must run on Python 3.9."""

# The rules, on bitboards. A set of cells is one integer, with bit `row * WIDTH + col` for each cell in it, so that a
# few shifts move all the cells at once. A pawn is a set of one cell.

WIDTH = 12  # that of the largest board, which serves for all
EVERYWHERE = (1 << WIDTH * WIDTH) - 1
UP, RIGHT, DOWN, LEFT = range(4)

# A row and a column, as the course gives them.
Cell = tuple[int, int]
# The cells that are open to the right, those that are open downward, the pawn to move, the other pawn, and max_step.
Position = tuple[int, int, int, int, int]
# The cell to walk to, and the side of it to wall.
Move = tuple[int, int]


def read_position(walls: list[list[list[bool]]], my_pos: Cell, adv_pos: Cell, max_step: int) -> Position:
    """From the arguments of `step`. NumPy's integers would overflow in a shift, so they become Python's."""
    right = down = 0
    for row, cells in enumerate(walls):
        for col, sides in enumerate(cells):
            right |= (not sides[RIGHT]) << (row * WIDTH + col)
            down |= (not sides[DOWN]) << (row * WIDTH + col)
    me, foe = (1 << int(row * WIDTH + col) for row, col in (my_pos, adv_pos))
    return right, down, me, foe, int(max_step)


def as_answer(move: Move) -> tuple[Cell, int]:
    """What `step` returns: ((row, col), side)."""
    cell, side = move
    return divmod(cell.bit_length() - 1, WIDTH), side


def count_ones(cells: int) -> int:
    return bin(cells).count("1")


count = int.bit_count if hasattr(int, "bit_count") else count_ones  # of the cells in a set. Python 3.9 lacks the first


def spread(cells: int, right: int, down: int) -> int:
    """These cells, and all that are one step from any of them."""
    return cells | (cells & right) << 1 | cells >> 1 & right | (cells & down) << WIDTH | cells >> WIDTH & down


def reach(pawn: int, blocker: int, right: int, down: int, steps: int) -> int:
    """The cells that a pawn can walk to. It can't pass through the other."""
    cells, free = pawn, EVERYWHERE ^ blocker
    for _ in range(steps):  # `spread`, written out, since most of the time is spent here
        cells |= ((cells & right) << 1 | cells >> 1 & right | (cells & down) << WIDTH | cells >> WIDTH & down) & free
    return cells


def legal_moves(position: Position) -> list[Move]:
    right, down, me, foe, steps = position
    cells = reach(me, foe, right, down, steps)
    moves = []
    for side, is_open in ((UP, down << WIDTH), (RIGHT, right), (DOWN, down), (LEFT, right << 1)):
        remaining = cells & is_open
        while remaining:
            cell = remaining & -remaining  # the lowest bit
            remaining ^= cell
            moves.append((cell, side))
    return moves


def play(position: Position, move: Move) -> Position:
    """The position after a move, with the other pawn to move. The old one is unchanged, so there is no undo."""
    right, down, _, foe, steps = position
    cell, side = move
    if side == UP:
        down ^= cell >> WIDTH
    elif side == RIGHT:
        right ^= cell
    elif side == DOWN:
        down ^= cell
    else:
        right ^= cell >> 1
    return right, down, foe, cell, steps


def outcome(position: Position) -> "int | None":
    """None while a path joins the pawns. Then 1 if the side to move has won, -1 if it has lost, and 0 for a tie."""
    right, down, mine, theirs, _ = position
    while not mine & theirs:
        my_last, their_last = mine, theirs
        mine, theirs = spread(mine, right, down), spread(theirs, right, down)
        if mine == my_last and theirs == their_last:
            lead = count(mine) - count(theirs)
            return (lead > 0) - (lead < 0)
    return None
