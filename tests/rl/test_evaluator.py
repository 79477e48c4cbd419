import numpy as np
import pytest

from colosseum_survival import Engine, Position
from colosseum_survival.agents.portable_agent import BestFirstAgent
from colosseum_survival.arena import Limits, read_games, run_match
from colosseum_survival.errors import InputError
from colosseum_survival.rl import Encoding
from colosseum_survival.rl.evaluator import FunctionEvaluator, evaluator_entrant
from tests.helpers import position_after
from tests.portable.reference import solve

START = Position.random(6, 1)
ENGINE = Engine(table_mb=2)
UNHURRIED = Limits(time=60)


class Tensor:
    """As one that tracks gradients, or lives on a GPU."""

    def __init__(self, array):
        self.tolist = array.tolist

    def __array__(self, *arguments, **options):
        raise RuntimeError("Can't call numpy() on Tensor that requires grad")


def choice(evaluate, position=START, nodes=400):
    return BestFirstAgent(FunctionEvaluator(evaluate), nodes=nodes).choose(position)


def halves(boards):
    return np.full(len(boards), 0.5)


@pytest.mark.parametrize(
    "evaluate", [ENGINE.evaluate, lambda boards: ENGINE.evaluate(boards, policy=False)], ids=["policy", "values"]
)
def test_the_engines_networks_beat_a_random_walk_under_the_referee(evaluate, tmp_path):
    player, out = evaluator_entrant(evaluate, "mine", nodes=300), tmp_path / "games.jsonl"
    result = run_match(player, "random", games=4, sizes=[6, 7], seed=1, limits=UNHURRIED, jobs=1, out=out)
    assert result.score.wins == 4
    assert not any(game.faults for game in read_games(out))


@pytest.mark.parametrize(
    "wrap",
    [
        lambda value, policy: (value.tolist(), policy.tolist()),
        lambda value, policy: (Tensor(value[:, None]), Tensor(policy.reshape(-1, 6, 6, 4))),
        lambda value, policy: (value.squeeze(), policy.squeeze()),
        lambda value, policy: (value, np.where(policy > 0, policy * 2.0**20, np.nan)),
    ],
    ids=["lists", "tensors", "squeezed", "unscaled, with NaN where illegal"],
)
def test_an_answer_in_any_wrapping_gives_the_same_search(wrap):
    assert choice(lambda boards: wrap(*ENGINE.evaluate(boards))) == choice(ENGINE.evaluate)


def test_values_are_the_movers():
    def fears_a_foe_in_row_2(boards):
        return 0.5 - 0.4 * boards.planes()[:, 2, :, 5].any(1)

    assert START.mover[0] != 2
    assert choice(fears_a_foe_in_row_2, nodes=1).row == 2


def test_with_no_policy_the_first_replies_tried_are_from_all_over_the_reach():
    batches = []
    choice(lambda boards: batches.append(boards) or halves(boards), nodes=len(START.legal_moves()) + 60)
    assert len({position.opponent for position in batches[2]}) > 6


@pytest.mark.parametrize("index", [3, -2])
def test_the_policy_says_which_reply_is_tried_first(index):
    """The function also sees the walls that no pawn can get to."""
    start = Position.parse("..r.../..x.d./....../....../ddd.../..r...:2,1:3,4:a")
    tried = []

    def evaluate(boards):
        tried.append(list(boards))
        policies = np.zeros((len(boards), 144))
        for policy, position in zip(policies, boards, strict=True):
            policy[Encoding(6).action_of(position.legal_moves()[index])] = 1
        return halves(boards), policies

    choice(evaluate, start, nodes=len(start.legal_moves()) + 10)
    (root,), children, grandchildren = tried[:3]
    favourites = {child.play(child.legal_moves()[index]).board for child in children}
    assert root == start
    assert grandchildren[0].board in favourites


def test_a_function_that_knows_nothing_still_gets_the_proofs_and_no_finished_game():
    def evaluate(boards):
        assert not boards.outcomes().over.any()
        return halves(boards)

    for position in (position_after(4, seed, 9) for seed in range(8)):
        assert -solve(position.play(choice(evaluate, position, 100_000))) == solve(position)


@pytest.mark.parametrize(
    ("evaluate", "cause"),
    [
        (lambda boards: None, "an array of values, but gave None"),
        (lambda boards: ["0.5"], "an array of values"),
        (lambda boards: {"value": halves(boards)}, "an array of values"),
        (lambda boards: 0.5, r"a value for each of \d\d boards, but gave shape \(\)"),
        (lambda boards: np.ones((len(boards), 2)), r"gave shape \(1, 2\)"),
        (lambda boards: halves(boards) * np.nan, "from 0 to 1, but gave nan$"),
        (lambda boards: halves(boards) * 3, "from 0 to 1, but gave 1.5$"),
        (lambda boards: -halves(boards), r"give \(value \+ 1\) / 2"),
        (lambda boards: (halves(boards), np.ones((len(boards), 4, 6, 6))), r"policies of shape \(1, 144\)"),
        (lambda boards: (halves(boards), -np.ones((len(boards), 144))), "give their softmax"),
        (lambda boards: (halves(boards), np.full((len(boards), 144), np.nan)), "a legal action nan$"),
    ],
)
def test_a_bad_answer_names_its_cause(evaluate, cause):
    with pytest.raises(InputError, match=cause):
        choice(evaluate)


def test_a_failure_in_mid_search_does_not_spoil_the_next_move():
    calls = []

    def evaluate(boards):
        calls.append(len(boards))
        return None if len(calls) == 3 else ENGINE.evaluate(boards)

    agent = BestFirstAgent(FunctionEvaluator(evaluate), nodes=400)
    with pytest.raises(InputError):
        agent.choose(START)
    after = START.play(START.legal_moves()[0])
    assert agent.choose(after) == choice(ENGINE.evaluate, after)
    assert calls[3] == 1  # the root of a new tree


@pytest.mark.parametrize(
    ("evaluate", "nodes", "cause"), [(3, 1, "evaluate"), (halves, 0, "nodes"), (halves, 1.5, "nodes")]
)
def test_bad_arguments_are_refused_at_once(evaluate, nodes, cause):
    with pytest.raises(InputError, match=cause):
        evaluator_entrant(evaluate, nodes=nodes)
