from math import inf
from random import Random
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from colosseum_survival import Move, Position
from colosseum_survival.agents import make_agent
from colosseum_survival.agents.minimax import MinimaxAgent
from colosseum_survival.arena import Limits, run_match
from colosseum_survival.engine.board.playouts import Playouts
from colosseum_survival.errors import InputError
from colosseum_survival.games.heuristics import HEURISTICS, parse_heuristic
from colosseum_survival.rules import Board, GameOverError
from tests.helpers import position_after, positions

NO_CLOCK = Limits.of(time=3600)
# A, to move, can shut B into its corner.
WIN_IN_ONE = Position.parse("..../..../d.../....:2,2:3,0:a")


def test_heuristics_on_an_empty_board():
    position = Position(Board.empty(5), (2, 2), (0, 0))
    moves = len(position.legal_moves()), len(Position(position.board, (2, 2), (0, 0), "b").legal_moves())
    assert {name: heuristic(position, "a") for name, heuristic in HEURISTICS.items()} == {
        "mobility": moves[0] - moves[1],
        "defence": moves[0],
        "attack": -moves[1],
        "grid": 4,
        "clearance": 2,
        "territory": 15 - 3,
    }
    assert parse_heuristic(" Territory + 0.5*grid - clearance*3")(position, "b") == -(12 + 2 - 6)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("heuristic=luck", "choose from mobility"),
        ("heuristic=grid+", "not a heuristic"),
        ("heuristic=grid*2attack", "not a heuristic"),
        ("heuristic=" + "9" * 400 + "*grid", "too large"),
        ("heuristic=0.1*grid,compiled=on", "multiples of 1/256"),
        ("depth=0", "above 0"),
        ("depth=999", "at most"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(InputError, match=cause):
        make_agent(f"minimax:{options}")


@settings(max_examples=30)
@given(positions((4, 6)), st.sampled_from([*HEURISTICS, "mobility+0.1*territory"]))
def test_pruning_and_ordering_change_neither_the_value_nor_the_move(position, heuristic):
    depth = 3 if position.size == 4 else 2
    switches = [(False, False), (True, False), (True, True)]
    found = [
        MinimaxAgent(depth=depth, heuristic=heuristic, pruning=p, ordering=o).analyse(position) for p, o in switches
    ]
    assert len({(each.value, each.move) for each in found}) == 1


@pytest.mark.parametrize("heuristic", [*HEURISTICS, "mobility+4*clearance", "territory+0.5*mobility-grid"])
@settings(max_examples=12)
@given(st.data(), st.sampled_from([(1, 12), (2, 12), (2, 8), (3, 6), (4, 4)]), st.sampled_from(["centre", "random"]))
def test_compiling_changes_neither_the_value_nor_the_move(heuristic, data, limits, ties):
    depth, largest = limits
    position = data.draw(positions((4, largest)))
    agents = [MinimaxAgent(1, depth=depth, heuristic=heuristic, ties=ties, compiled=on) for on in (True, False)]
    compiled, plain = (agent.analyse(position) for agent in agents)
    assert (compiled.value, compiled.move, len(compiled.line)) == (plain.value, plain.move, len(plain.line))


def test_minimax_reports_its_search():
    agent, position = make_agent("minimax:depth=3"), Position.random(6, 1)
    agent.choose(position)
    assert agent.info == {"depth": 3, "nodes": agent.analyse(position).nodes}


@pytest.mark.parametrize("heuristic", ["attack", "defence", lambda position, me: inf, lambda position, me: -inf])
def test_a_win_outranks_every_heuristic(heuristic):
    assert WIN_IN_ONE.play(MinimaxAgent(heuristic=heuristic).choose(WIN_IN_ONE)).outcome().winner == "a"


def test_ties_go_to_the_centre_or_to_chance():
    position = Position(Board.empty(7), (1, 1), (6, 6))
    assert MinimaxAgent(heuristic=lambda position, me: 0).choose(position).cell == (3, 3)
    chosen = [MinimaxAgent(seed, heuristic=lambda position, me: 0, ties="random").choose(position) for seed in range(9)]
    assert len(set(chosen)) > 4


def test_minimax_beats_random():
    assert run_match("minimax", "random", games=30, sizes="6-10", seed=1, limits=NO_CLOCK).score.wins >= 29


def test_a_heuristic_of_one_s_own_plays_a_match():
    mine = MinimaxAgent(heuristic=lambda position, me: HEURISTICS["territory"](position, me) ** 3)
    assert run_match(mine, "random", games=4, sizes=5, seed=1, limits=NO_CLOCK).score.wins == 4


def test_mirror_copies_where_it_can():
    start = Position(Board.empty(6), (0, 0), (5, 5))
    mirror, position = make_agent("mirror"), start
    for move, image in (("1,1,u", "4,4,d"), ("1,1,l", "4,4,r"), ("0,2,r", "5,3,l")):
        position = position.play(move)
        assert mirror.choose(position) == Move.parse(image)
        position = position.play(image)
    assert make_agent("mirror").choose(start) == make_agent("minimax").choose(start)


@pytest.mark.parametrize("spec", ["minimax", "mirror", "mcts:iterations=20", "mcts:iterations=20,playout=random"])
def test_whole_games_have_no_faults_and_a_finished_one_no_move(spec):
    result = run_match(spec, "minimax:ties=random", games=4, sizes="4,6", seed=2, limits=NO_CLOCK)
    assert not result.tally.agents[spec].faults
    with pytest.raises(GameOverError):
        make_agent(spec).choose(WIN_IN_ONE.play("3,1,l"))


def test_mcts_is_seeded_and_takes_a_win():
    position = Position.random(7, 1)
    assert len({make_agent("mcts:iterations=300", 5).choose(position) for _ in range(2)}) == 1
    assert WIN_IN_ONE.play(make_agent("mcts:iterations=300").choose(WIN_IN_ONE)).outcome().winner == "a"


def test_compiled_random_playouts_agree_with_the_rules():
    position, rng = position_after(4, 3, 5), Random(1)

    def result(here):
        while (outcome := here.outcome()) is None:
            here = here.play_unchecked(rng.choice(here.legal_moves()))
        return {"a": 1, "b": -1, None: 0}[outcome.winner]

    expected = mean(result(position) for _ in range(2000))
    assert Playouts("random", 1, games=20_000)(position) == pytest.approx(expected, abs=0.07)


@given(positions((4, 8)), st.sampled_from(["careful", "territory"]))
def test_careful_playouts_prove_exactly_the_wins_in_one(position, policy):
    ends = (position.play_unchecked(move).outcome() for move in position.legal_moves())
    value = Playouts(policy, 1)(position) * (1 if position.turn == "a" else -1)
    assert value == inf if any(end and end.winner == position.turn for end in ends) else -1 <= value <= 1
