import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

from colosseum_survival import Position
from colosseum_survival.agents import make_agent
from colosseum_survival.arena import Limits, read_games, run_match
from colosseum_survival.errors import InputError
from colosseum_survival.rl import Encoding, PolicyAgent, policy_entrant

START = Position.random(6, 1)
FIRST, SECOND, *_, LAST = START.legal_moves()
ACTION = Encoding(6).action_of(SECOND)
UNHURRIED = Limits(time=60)


class Tensor:
    def tolist(self):
        return [ACTION]


@pytest.mark.parametrize("answer", [ACTION, np.int32(ACTION), np.array(ACTION), np.array([[ACTION]]), Tensor()])
def test_an_action_in_any_wrapping_is_played(answer):
    assert PolicyAgent(lambda observation: answer).choose(START) == SECOND


@pytest.mark.parametrize("shape", [(144,), (1, 144), (6, 6, 4)])
def test_scores_choose_the_best_legal_action(shape):
    assert PolicyAgent(lambda observation: np.arange(144.0).reshape(shape)).choose(START) == LAST


def test_a_policy_trained_on_larger_observations_gets_them():
    assert PolicyAgent(lambda observation: observation["action_mask"], size=12).choose(START) == FIRST


def test_a_temperature_draws_from_the_softmax():
    logits = np.full(144, -np.inf)
    logits[[Encoding(6).action_of(FIRST), ACTION]] = 0, 2 * np.log(3)
    agent = PolicyAgent(lambda observation: logits, seed=1, temperature=2)
    drawn = Counter(agent.choose(START) for _ in range(1000))
    assert set(drawn) == {FIRST, SECOND}
    assert 700 < drawn[SECOND] < 800


@pytest.mark.parametrize(
    ("answer", "cause"),
    [(np.zeros(256), "144 scores for size 6"), (3.0, "integer action"), (None, "object"), ([np.nan] * 144, "NaN")],
)
def test_a_wrong_answer_names_its_cause(answer, cause):
    with pytest.raises(InputError, match=cause):
        PolicyAgent(lambda observation: answer).choose(START)


def test_wrong_options_are_refused_before_any_game():
    with pytest.raises(InputError, match="temperature"):
        policy_entrant(print, temperature=-1)
    with pytest.raises(InputError, match="a function of an observation"):
        policy_entrant("weights.pt")


def test_a_match_repeats_itself_on_any_number_of_jobs(tmp_path):
    player = policy_entrant(lambda observation: np.zeros(576), "uniform", size=12, temperature=1)
    runs = []
    for jobs in 1, 2:
        out = tmp_path / f"{jobs}.jsonl"
        run_match(player, "random", games=4, sizes="6-7", seed=3, jobs=jobs, out=out, limits=UNHURRIED)
        games = list(read_games(out))
        assert not any(game.faults for game in games)
        runs.append({(game.pair, game.leg): game.moves for game in games})
    assert len(runs[0]) == 4
    assert runs[0] == runs[1]


def test_an_illegal_action_is_a_fault_in_the_record(tmp_path):
    out = tmp_path / "games.jsonl"
    run_match(policy_entrant(lambda observation: 0), "random", games=2, sizes=6, seed=1, out=out, limits=UNHURRIED)
    assert {fault.kind for game in read_games(out) for fault in game.faults} == {"illegal"}


def test_a_plain_function_of_the_position_plays():
    def strong(position):
        return make_agent("portable:depth=2").choose(position)

    assert run_match(strong, "random", games=2, sizes=8, seed=1, limits=UNHURRIED).score.wins == 2


def test_only_the_environment_needs_pettingzoo():
    script = "import sys; sys.modules['pettingzoo'] = None; from colosseum_survival import rl; print('ok'); rl.env"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.stdout == "ok\n"
    assert 'pip install ".[rl]"' in run.stderr
