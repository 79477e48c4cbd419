"""What editors, sync tools, retraining, Ctrl-Z and damaged uploads do to a run."""

import functools
import json
import os
import shutil
import signal
import subprocess
import sys
import textwrap
import time
import zipfile

import numpy as np
import pytest

from colosseum_survival.arena import Limits, entrant, read_games, read_result, run_match
from colosseum_survival.arena.events.submissions import field_of
from colosseum_survival.errors import InputError
from tests.arena.helpers import games_in, play, source, wait_until, write, write_agent


def match(out, accident=None, after=3, agent="random", games=6):
    def on_progress(progress):
        if accident and progress.game and progress.done == after:
            accident()

    return run_match(agent, "random", games=games, sizes=4, seed=1, out=out, on_progress=on_progress)


def replace(path, edit):
    write(path.with_name("saved"), edit(path.read_text())).replace(path)


@pytest.mark.parametrize("after", [3, 6])
@pytest.mark.parametrize(
    "accident",
    [os.unlink, lambda path: shutil.rmtree(path.parent), lambda path: replace(path, lambda text: text[:500])],
    ids=["deleted", "with its folder", "an earlier copy"],
)
def test_records_that_are_deleted_or_rolled_back_are_written_again(tmp_path, accident, after):
    out = tmp_path / "folder" / "games.jsonl"
    with pytest.warns(UserWarning, match="written again in full"):
        match(out, lambda: accident(out), after)
    match(tmp_path / "undisturbed.jsonl")
    assert games_in(out) == games_in(tmp_path / "undisturbed.jsonl")


@pytest.mark.parametrize("after", [3, 6])
def test_an_edited_copy_is_left_alone_and_the_games_are_rescued(tmp_path, after):
    out = tmp_path / "games.jsonl"
    with pytest.raises(InputError, match=r"replaced .* games are in .*games-rescued"):
        match(out, lambda: replace(out, lambda text: f"# week 3\n{text}"), after)
    (rescued,) = tmp_path.glob("games-rescued-*.jsonl")
    assert out.read_text().startswith("# week 3")
    assert (len(games_in(out)), len(games_in(rescued))) == (after, min(after + 1, 6))


@pytest.mark.parametrize("after", [3, 6])
def test_records_that_are_rewritten_in_place_stop_the_run(tmp_path, after):
    out = tmp_path / "games.jsonl"
    with pytest.raises(InputError, match="another program changed"):
        match(out, lambda: out.write_text("# emptied\n"), after)
    assert out.read_text() == "# emptied\n"


@pytest.fixture
def weights(tmp_path):
    from colosseum_survival.networks.weights import SHIPPED

    return shutil.copy(SHIPPED, tmp_path / "weights.npz")


def retrain(path):
    arrays = dict(np.load(path))
    max(arrays.values(), key=np.size).flat[0] += 1
    np.savez(path, **arrays)


def test_other_weights_under_the_same_name_do_not_resume(tmp_path, weights):
    out, agent = tmp_path / "games.jsonl", f"engine:nodes=10,weights={weights}"
    match(out, agent=agent, games=2)
    os.utime(weights)
    match(out, agent=agent, games=4)
    assert all(stats.shares_a_process for stats in read_result(out).tally.agents.values())
    retrain(weights)
    with pytest.raises(InputError, match="has been edited"):
        match(out, agent=agent)


def test_records_without_a_fingerprint_resume_only_with_weights_that_play_the_same(tmp_path, weights):
    out, agent = tmp_path / "games.jsonl", f"engine:nodes=10,weights={weights}"
    match(out, agent=agent, games=2)
    older = [{key: value for key, value in g.to_json().items() if key != "digests"} for g in read_games(out)]
    out.write_text("".join(json.dumps(record) + "\n" for record in older))
    with pytest.raises(InputError, match="differs at move"):
        match(out, agent=entrant("engine:level=1", read_result(out).first))
    match(out, agent=agent)
    assert len(games_in(out)) == 6


def test_weights_that_change_in_mid_run_stop_it(tmp_path, weights):
    with pytest.raises(InputError, match=r"weights\.npz has changed during the run"):
        match(tmp_path / "games.jsonl", lambda: retrain(weights), agent=f"engine:nodes=10,weights={weights}")
    assert len(games_in(tmp_path / "games.jsonl")) == 3


def test_a_ugi_engine_that_is_rebuilt_in_mid_run_is_noticed(tmp_path):
    script, log = write(tmp_path / "engine.py", "old"), write(tmp_path / "log.txt", "")
    player = entrant(f"ugi:cmd={sys.executable} {script},debug log file={log}")
    write(log, "thinking")
    player.require_unchanged()
    write(script, "newer")
    with pytest.raises(InputError, match=r"engine\.py has changed"):
        player.require_unchanged()


def first(position, index=0):
    return position.legal_moves()[index]


def last(position):
    return position.legal_moves()[-1]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (first, last),
        (functools.partial(first, index=0), functools.partial(first, index=-1)),
        ("minimax:depth=1", "minimax:depth=2"),
    ],
)
def test_another_agent_under_the_same_name_does_not_resume(tmp_path, before, after):
    for games in (2, 4):
        match(tmp_path / "games.jsonl", agent=entrant(before, "mine"), games=games)
    with pytest.raises(InputError, match="mine has been edited"):
        match(tmp_path / "games.jsonl", agent=entrant(after, "mine"))


SLEEPER = """
    import pathlib, sys, time
    from colosseum_survival import Position
    from colosseum_survival.arena import Limits, play_game

    def sleeper(position):
        if not (note := pathlib.Path("thinking")).exists():
            note.touch()
            while not pathlib.Path("stopped").exists():
                time.sleep(0.01)
        return position.legal_moves()[0]

    agent = sys.argv[1] if sys.argv[1:] else sleeper
    print(play_game(agent, "random", Position.random(4, 1), limits=Limits.of(time=1.5, grace=0.1)).faults)
"""


@pytest.mark.parametrize("is_course_agent", [False, True])
def test_a_pause_of_the_referee_is_not_charged_to_the_agent(tmp_path, is_course_agent):
    step = f"open('{tmp_path}/thinking', 'w')\nwhile not os.path.exists('{tmp_path}/stopped'): time.sleep(0.01)"
    agent = [write_agent(tmp_path / "agent.py", step)] * is_course_agent
    command = [sys.executable, "-c", textwrap.dedent(SLEEPER), *agent]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as referee:
        wait_until((tmp_path / "thinking").exists)
        referee.send_signal(signal.SIGSTOP)
        time.sleep(2)
        (tmp_path / "stopped").touch()
        referee.send_signal(signal.SIGCONT)
        assert referee.communicate()[0] == "()\n"


def test_an_agent_that_sleeps_is_not_taken_for_a_pause():
    game = play(lambda position: time.sleep(1) or last(position), limits=Limits.of(time=0.5, on_fault="forfeit"))
    assert [fault.kind for fault in game.faults] == ["late"]


@pytest.mark.parametrize("method", [zipfile.ZIP_LZMA, zipfile.ZIP_BZIP2, zipfile.ZIP_DEFLATED])
def test_a_damaged_zip_and_a_huge_report_harm_nobody_else(tmp_path, method):
    with zipfile.ZipFile(damaged := tmp_path / "damaged.zip", "w", method) as archive:
        archive.writestr("student_agent.py", source())
    data = damaged.read_bytes()
    with zipfile.ZipFile(tmp_path / "class.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("one.zip", data[:60] + b"\xff" * 30 + data[90:])
        archive.writestr("two/student_agent.py", source())
        archive.writestr("two/report.pdf", bytes(101 * 2**20))
    one, two = field_of([tmp_path / "class.zip"]).entrants
    assert (one.name, two.name, two.problem) == ("one", "two", None)
    assert "student_agent.py is damaged" in one.problem
