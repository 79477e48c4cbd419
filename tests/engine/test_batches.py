"""`Boards` is held to `rules`, and the batches of the engine to its searches."""

import pickle
from collections import Counter
from threading import Event

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from colosseum_survival import Boards, ColosseumError, Engine, Position
from colosseum_survival.engine.board.node import LOG_ODDS, encode
from colosseum_survival.rl import Encoding
from colosseum_survival.rules import errors
from colosseum_survival.rules.starts import wall_pairs
from tests.engine.reference import final, late_positions
from tests.helpers import position_after

SMALL = ".r../..d./..r./....:0,0:3,3:a"
OVER = Position.parse("x.../..../..../....:0,0:3,3:b")


def games(size, seed, count=6):
    """The boards of some random games, ply by ply, with those that have just ended."""
    boards, rng = Boards.random(size, count, seed), np.random.default_rng(seed)
    while len(boards):
        yield boards, (actions := (boards.legal() * rng.random((len(boards), 4 * size**2))).argmax(1))
        yield (boards := boards.play(actions))[over := boards.outcomes().over], None
        boards = boards[~over]


@settings(max_examples=18)
@given(st.integers(4, 12), st.integers(0, 10**6))
def test_boards_follow_the_rules(size, seed):
    encoding = Encoding(size)
    for boards, actions in games(size, seed, 3):
        positions, (over, winners, cells) = list(boards), boards.outcomes()
        for row, position in enumerate(positions):
            seen, outcome = encoding.observe(position), position.outcome()
            assert np.flatnonzero(boards.legal()[row]).tolist() == list(map(encoding.action_of, position.legal_moves()))
            assert (boards.planes()[row] == seen["observation"]).all()
            expected = (True, {"a": 1, "b": -1, None: 0}[outcome.winner], outcome.cells) if outcome else (0, 0, (0, 0))
            assert (over[row], winners[row], tuple(cells[row])) == expected
        if actions is not None:
            after = [p.play(encoding.move_of(action)) for p, action in zip(positions, actions, strict=True)]
            assert list(boards.play(actions)) == after
            assert Boards.of(after).rows.tobytes() == boards.play(actions).rows.tobytes()
            assert list(boards) == positions


@pytest.mark.parametrize("size", [4, 7, 12])
def test_exactly_the_legal_actions_are_played(size):
    actions = np.arange(-70, 4 * size**2 + 600)
    for position in (position_after(size, 3, size), *[OVER] * (size == 4)):
        after, refused = Boards.of([position] * len(actions)).attempt(actions)
        assert list(map(after.move_of, actions[~refused])) == position.legal_moves()
        assert set(after[refused]) == {position}


@pytest.mark.parametrize(
    ("action", "kind", "words"),
    [
        (0, errors.WallExistsError, "the border"),
        (60, errors.OccupiedError, "occupied"),
        (44, errors.TooFarError, "too far"),
        (64, errors.OffBoardError, "off the 4x4 board"),
        (-1, errors.OffBoardError, "off the 4x4 board"),
    ],
)
def test_an_illegal_action_names_its_row_and_its_reason(action, kind, words):
    with pytest.raises(kind, match=f"^row 1, action {action}: .*{words}"):
        Boards.of([SMALL] * 3).play([1, action, action])


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Boards.of([SMALL, OVER]).play([1, 1]), "row 1, action 1: the game is over"),
        (lambda: Boards.of([SMALL]).play([1.0]), "whole numbers.*float64"),
        (lambda: Boards.of([SMALL]).play([1, 1]), r"shape \(2,\)"),
        (lambda: Boards.of([SMALL, Position.random(5)]), "sizes 4, 5"),
        (lambda: Boards.of([]), "there are none"),
        (lambda: Boards.of(SMALL), "a list of positions"),
        (lambda: Boards.of([SMALL, 7]), "item 1 is not a position"),
        (lambda: Boards.random(13, 1), "from 4 to 12"),
        (lambda: Boards.random(6, -1), "`count`"),
        (lambda: Boards.random(6, 1, rules=2024), "2022 or 2023"),
        (lambda: Engine(table_mb=1).search_many([SMALL]), "give `nodes` or `depth`"),
        (lambda: Engine(table_mb=1).search_many([SMALL, OVER], nodes=9), "row 1: the game is over"),
    ],
)
def test_bad_input_is_refused(call, words):
    with pytest.raises(ColosseumError, match=words):
        call()


def test_boards_are_chosen_and_pickled_like_an_array():
    boards = Boards.random(5, 6, seed=1)
    positions = list(boards)
    assert (boards[-1], list(boards[::2]), list(boards[[3, 0]])) == (positions[-1], positions[::2], positions[3::-3])
    assert list(pickle.loads(pickle.dumps(boards))) == positions == list(Boards.random(5, 6, seed=1))
    assert boards[:0].legal().shape == (0, 100)


@pytest.mark.parametrize(("size", "rules"), [(4, 2022), (7, 2022), (6, 2023)])
def test_starts_are_drawn_as_the_rules_draw_them(size, rules):
    def facts(positions):
        found = Counter()
        for position in positions:
            board = position.board
            assert (position.b, position.turn, position.is_over()) == (board.half_turn(position.a), "a", False)
            assert 2 * size * (size - 1) - board.open_right.bit_count() - board.open_down.bit_count() == walls
            found.update([position.a, *(cell for cell in range(16 * size) if board.open_right >> cell & 1)])
        return found

    walls, count = 2 * wall_pairs(size, rules), 3000
    ours = facts(boards := Boards.random(size, count, 1, rules))
    theirs = facts(Position.random(size, seed, rules) for seed in range(count))
    assert ours.keys() == theirs.keys()
    assert max(abs(ours[fact] - theirs[fact]) for fact in ours) < 0.035 * count
    assert (boards.planes()[..., :4] == boards.planes()[:, ::-1, ::-1, [2, 3, 0, 1]]).all()


@pytest.mark.parametrize("size", [4, 6, 9, 12])
def test_evaluate_gives_what_the_search_sees(size):
    engine, encoding = Engine(), Encoding(size)
    positions = [position for boards, _ in games(size, 1, 2) for position in boards]
    (value, policy), searcher = engine.evaluate(positions), engine._searchers[0]
    assert ((policy > 0) == Boards.of(positions).legal()).all()
    for position, points, chances in zip(positions, value, policy, strict=True):
        if position.is_over():
            assert points == (1 + final(position)) / 2
            continue
        assert chances.sum() == pytest.approx(1, abs=1e-5)
        endings = [-result for move in position.legal_moves() if (result := final(position.play(move))) is not None]
        searcher.forget()
        engine.search(position, nodes=1)
        if 1 in endings:
            assert points == 1
            continue
        x = searcher.best_first.path[0].static / 28_000  # the network's log-odds, squashed
        expected = 1 / (1 + np.exp(-2 * x / np.sqrt(1 - x * x) / 0.944))
        assert points == pytest.approx(max(expected, 0.5 * (0 in endings)), abs=0.002)
        root = searcher.worker.stack[0]
        logits = {rank % 1024: (rank >> 10) / LOG_ODDS for rank in root.ranks[: root.rank_count]}
        odds = np.exp([logits[encode(move)] for move in position.legal_moves()])
        actions = list(map(encoding.action_of, position.legal_moves()))
        assert chances[actions] == pytest.approx(odds / odds.sum(), abs=1e-5)


def test_evaluate_depends_neither_on_earlier_searches_nor_on_threads():
    boards, engine = Boards.random(6, 1700, seed=1), Engine(threads=3, table_mb=1)
    expected = Engine(table_mb=1).evaluate(boards)
    engine.search(boards[0], nodes=3000)
    assert all((ours == theirs).all() for ours, theirs in zip(engine.evaluate(boards), expected, strict=True))
    assert (engine.evaluate(boards, policy=False).value == expected.value).all()


def found(result):
    return result.line, result.score, result.points, result.proven, result.depth, result.nodes, result.visits


@pytest.mark.parametrize(
    ("evaluation", "threads", "limit"),
    [
        ("learned", 1, {"nodes": 1}),
        ("learned", 2, {"nodes": 100}),
        ("learned", 3, {"nodes": 700}),
        ("learned", 2, {"nodes": 5001}),
        ("learned", 2, {"depth": 3}),
        ("territory", 1, {"nodes": 300}),
    ],
)
def test_search_many_gives_what_a_new_engine_would(evaluation, threads, limit):
    positions = [*late_positions(120)[:25], *(position_after(6 + seed % 7, seed, seed) for seed in range(15))]
    results = Engine(evaluation, threads=threads).search_many(positions, **limit)
    expected = [Engine(evaluation, table_mb=4).search(position, **limit) for position in positions]
    assert list(map(found, results)) == list(map(found, expected))


@pytest.mark.parametrize("nodes", [100, 20_000])
def test_search_many_reports_its_progress_and_stops_with_whole_results(nodes):
    boards, stop, seen = Boards.random(8, 100_000, seed=1), Event(), []

    def on_progress(done, total):
        seen.append((done, total))
        stop.set()

    results = Engine(threads=2).search_many(boards, nodes=nodes, stop=stop, on_progress=on_progress)
    assert seen == sorted(seen)
    assert seen[0][1] == len(boards) > len(results)
    assert list(map(found, results[-3:])) == list(
        map(found, Engine().search_many(boards[: len(results)][-3:], nodes=nodes))
    )


def test_a_result_has_points_and_visits():
    start = Position.random(7, seed=1)
    first, second = Engine(table_mb=1).analyse(start, 2, nodes=3000)
    shares = list(first.visits.values())
    assert (sum(shares), shares) == (pytest.approx(1, abs=1e-5), sorted(shares, reverse=True))
    assert {first.move, second.move} <= first.visits.keys() == second.visits.keys() <= set(start.legal_moves())
    assert 0.3 < second.points <= first.points < 0.7
    won = Engine(table_mb=1).search(Position.parse("d.../..../..../....:1,1:0,0:a"), nodes=10)
    assert (won.points, won.visits) == (1, {won.move: 1})
    assert Engine("territory", table_mb=1).search(start, depth=2).points is None
