"""The vector kernels' features, held to plain sets and loops."""

from itertools import product

from hypothesis import given

from colosseum_survival.engine.board import rules as board
from colosseum_survival.engine.board.node import place
from colosseum_survival.engine.common.worker import Worker
from colosseum_survival.engine.lowlevel.jit import entry
from colosseum_survival.engine.nn import blocks, value_features
from colosseum_survival.engine.nn.features import describe as describe_position
from colosseum_survival.engine.nn.features import describe_row
from colosseum_survival.networks import features, regions
from tests.helpers import positions

STEPS = ((-1, 0), (0, 1), (1, 0), (0, -1))
MY, THEIR = 0, 8  # where each pawn's eight regions, or its eight zones, start in a list of sixteen
CELL_WIDTH = len(features.CELL.sizes)


@entry
def describe(worker: Worker) -> None:
    node = worker.stack
    board.prepare_root(node)
    board.find_reach(node)
    describe_position(node)
    for row in range(12):
        describe_row(node, row, worker.row_features + 16 * CELL_WIDTH * row)
    for row in range(13):
        blocks.describe_blocks(node, row, worker.blocks)
    value_features.describe_for_value(node, node.moves)
    node.killer = board.best_ending(node)[0]


def distances(edges, starts, blocked=None):
    found, front = dict.fromkeys(starts, 0), list(starts)
    for cell in front:
        for row, col in STEPS:
            other = (cell[0] + row, cell[1] + col)
            if frozenset((cell, other)) in edges and other != blocked and other not in found:
                found[other] = found[cell] + 1
                front.append(other)
    return found


def ends_of(edge):
    """The corners of the wall that would close it. A cell's upper left corner has the cell's own row and column."""
    return frozenset((max(edge), (min(edge)[0] + 1, min(edge)[1] + 1)))


class Graph:
    def __init__(self, position):
        cells = [(row, col) for row in range(position.size) for col in range(position.size)]
        every = {
            frozenset(((r, c), (r + down, c + 1 - down)))
            for down, bits in enumerate((position.board.open_right, position.board.open_down))
            for r, c in cells
            if bits >> 16 * r + c & 1
        }
        self.live = set(distances(every, [position.mover]))
        self.edges = {edge for edge in every if edge <= self.live}
        self.bridges = {edge for edge in self.edges if max(edge) not in distances(self.edges - {edge}, [min(edge)])}
        pawns, stride = (position.mover, position.opponent), (position.size + 1) // 2
        self.regions = [*self._around(*pawns, stride), *self._around(*pawns[::-1], stride)]

    def _within(self, pawn, other, steps):
        return {cell for cell, distance in distances(self.edges, [pawn], other).items() if distance <= steps}

    def _nearer(self, these, those):
        ours, theirs = distances(self.edges, these), distances(self.edges, those)
        return {cell for cell in self.live if ours[cell] <= theirs[cell]}

    def _grown(self, cells):
        return cells.union(*(edge for edge in self.edges if edge & cells))

    def _around(self, pawn, other, stride):
        reach, territory = self._within(pawn, other, stride), self._nearer([pawn], [other])
        return {
            regions.NEAR: self._within(pawn, other, 2),
            regions.REACH: reach,
            regions.PAST_REACH: self._grown(reach),
            regions.CORE: self._nearer([pawn], self._within(other, pawn, stride)),
            regions.TERRITORY: territory,
            regions.PAST_TERRITORY: self._grown(territory),
            regions.CLAIM: self._nearer(reach, [other]),
            regions.ROOM: set(distances(self.edges - self.bridges, [pawn])),
        }.values()

    def _zone(self, pawn, avoided):
        return set(distances({edge for edge in self.edges if not edge & avoided}, [pawn]))

    def zones(self, pawn, other, stride):
        near, reach, middle, far = (self._within(other, pawn, steps) for steps in (2, stride, stride + 2, 2 * stride))
        my_reach, my_far = self._within(pawn, other, stride), self._within(pawn, other, 2 * stride)
        avoided = far - my_reach, middle, reach, near, {other}
        return [my_far, my_far - reach, self._zone(pawn, far), *(self._zone(pawn, cells) for cells in avoided)]

    def border(self, size):
        """The corners that walls join to the border."""
        points = list(product(range(size + 1), repeat=2))
        walls = {frozenset(((r, c), (r + down, c + 1 - down))) for r, c in points for down in (0, 1)}
        return set(distances(walls - {ends_of(edge) for edge in self.edges}, [(0, 0)]))

    def is_gap(self, edge):
        """Whether it lies on no open square of four cells."""
        a, b = sorted(edge)
        for turn in (1, -1):
            c, d = ((row + turn * (b[1] - a[1]), col + turn * (b[0] - a[0])) for row, col in (a, b))
            if {frozenset(pair) for pair in ((a, c), (b, d), (c, d))} <= self.edges:
                return False
        return True


def cells_of(node, index, first=0):
    plane = 16 * (index // 8) + first + index % 8
    rows = node.planes[16 * plane + 16 : 16 * plane + 32]
    return {(row, col) for row in range(16) for col in range(16) if rows[row] >> col & 1}


def described(position):
    worker = Worker.new()
    place(worker.stack[0], position)
    describe(worker)
    return worker, worker.stack[0]


@given(positions())
def test_regions_and_their_measures(position):
    graph, (_, node) = Graph(position), described(position)
    for index, region in enumerate(graph.regions):
        assert cells_of(node, index) == region
        frontier = {edge for edge in graph.edges if len(edge & region) == 1}
        gaps, doors, rim = sum(map(graph.is_gap, frontier)), len(frontier & graph.bridges), set().union(*frontier)
        mine, theirs = (len(rim & graph.regions[side + regions.REACH]) for side in (MY, THEIR))
        expected = {
            features.LOOPS: max(0, min(sum(edge <= region for edge in graph.edges) - len(region) + 3, 63)),
            features.JUNCTIONS: min(sum(sum(cell in edge for edge in graph.edges) >= 3 for cell in region), 63),
            features.FRONTIER: 12 * min(len(frontier), 11) + 3 * min(gaps, 3) + min(doors, 2),
            features.GUARDS: 8 * min(mine, 7) + min(theirs, 7),
        }
        if index < THEIR:
            expected[features.LEADS] = 32 + max(-32, min(len(region) - len(graph.regions[index + THEIR]), 32))
        assert {slot: node.features[slot + index] for slot in expected} == expected
        assert abs(node.features[features.SHARE + index] - 32 * len(region) / len(graph.live)) < 1


@given(positions())
def test_zones_and_their_measures(position):
    graph, (_, node) = Graph(position), described(position)
    pawns, stride = (position.mover, position.opponent), (position.size + 1) // 2
    for index, zone in enumerate([*graph.zones(*pawns, stride), *graph.zones(*pawns[::-1], stride)]):
        assert cells_of(node, index, regions.ZONES) == zone
        frontier = [edge for edge in graph.edges if len(edge & zone) == 1]
        guarded = set().union(*frontier) & zone & graph.regions[(index & THEIR) + regions.REACH]
        side = 1 + max(-1, min(2 * len(zone) - len(graph.live), 1))
        share, edges = divmod(node.features[features.ZONE_SHARE + index], 6)
        assert (abs(share - 32 * len(zone) / len(graph.live)) < 1, edges) == (True, min(len(frontier), 5))
        assert node.features[features.ZONE_FRONTIER + index] == 64 * side + 8 * min(len(frontier), 7) + min(
            len(guarded), 7
        )


@given(positions())
def test_the_features_that_only_the_value_sees(position):
    graph, (_, node) = Graph(position), described(position)
    pawns, stride = (position.mover, position.opponent), (position.size + 1) // 2
    zones = [*graph.zones(*pawns, stride), *graph.zones(*pawns[::-1], stride)]
    junctions = {cell for cell in graph.live if sum(cell in edge for edge in graph.edges) >= 3}
    leads = [
        len(sets[i] & junctions) - len(sets[i + 8] & junctions) for sets in (graph.regions, zones) for i in range(8)
    ]
    border = graph.border(position.size)
    extending = [edge for edge in graph.edges if len(ends_of(edge) & border) == 1]
    exposed = [len(zone & zones[THEIR * (index < 8)]) for index, zone in enumerate(zones)]
    assert node.moves[: len(features.VALUE_ONLY.sizes)] == [
        *(24 + max(-24, min(lead, 24)) for lead in leads),
        *(min(sum(edge <= region for edge in extending), 31) for region in graph.regions),
        *(min(count, 8) + min(count, 60) // 4 for count in exposed),
    ]


@given(positions())
def test_a_block_has_a_bit_for_each_edge_of_the_four_cells_around_its_corner(position):
    graph, (worker, _) = Graph(position), described(position)
    for row, col in product(range(position.size + 1), repeat=2):
        souths = [{(r, c), (r + 1, c)} for r in (row - 2, row - 1, row) for c in (col - 1, col)]
        easts = [{(r, c), (r, c + 1)} for r in (row - 1, row) for c in (col - 2, col - 1, col)]
        assert worker.blocks[16 * row + col] == sum((edge in graph.edges) << i for i, edge in enumerate(souths + easts))


@given(positions())
def test_every_feature_picks_a_row_of_its_own_table(position):
    worker, node = described(position)
    assert all(0 <= value < size for value, size in zip(node.features, features.POSITION.sizes, strict=False))
    sides = {}
    for row, col in {(move.row, move.col) for move in position.legal_moves()}:
        values = worker.row_features[16 * CELL_WIDTH * row + col : 16 * CELL_WIDTH * (row + 1) : 16]
        assert all(0 <= value < size for value, size in zip(values, features.CELL.sizes, strict=True))
        sides |= {(row, col, side): values[features.HERE] >> bit & 1 for side, bit in enumerate(features.SIDE_BITS)}
    assert sorted(move for move, is_open in sides.items() if is_open) == list(map(tuple, position.legal_moves()))


@given(positions())
def test_the_pawns_and_the_whole_board_keep_their_slots(position):
    graph, (worker, node) = Graph(position), described(position)
    for slot, (row, col) in ((features.ME, position.mover), (features.FOE, position.opponent)):
        assert node.features[slot : slot + 3] == worker.row_features[16 * CELL_WIDTH * row + col :: 16][:3]
    area = len(graph.live)
    assert node.features[features.AREA : features.AREA + 2] == [area, len(graph.edges) - area + 1]


@given(positions())
def test_a_quiet_position_has_no_ending_worth_playing(position):
    _, node = described(position)
    assert not (node.quiet and node.killer)
