import signal
import time
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from colosseum_survival.arena import read_games, run_tournament
from colosseum_survival.arena.events.submissions import field_of
from colosseum_survival.arena.files.names import Claim, distinct_names
from tests.arena.helpers import (
    PATIENT,
    games_in,
    lines_in,
    source,
    start_command,
    wait_until,
    write,
    write_agent,
    zipped,
)

QUICK = ("--games", 2, "--sizes", 4, "--time", 60, "--jobs", 2, "--no-sandbox", "--json")


@pytest.fixture
def submissions(tmp_path):
    folder = tmp_path / "class"
    write_agent(folder / "alice/student_agent.py", "1")
    write_agent(folder / "bob/Project-main/Project-main/agents/student_agent.py", "2")
    write_agent(folder / "bob/Project-main/Project-main/agents/random_agent.py", name="random_agent")
    write_agent(folder / "bob/Project-main/old/student_agent.py", "'a draft'")
    write_agent(folder / "carol.py", "3")
    (folder / "carol.zip").write_bytes(zipped({"agents/mine.py": source("4"), "__MACOSX/._mine.py": ""}))
    write(folder / "dan/report.pdf", "")
    (folder / "dan/final.zip").write_bytes(zipped({"again.zip": zipped({"x/agents/student_agent.py": source("5")})}))
    write(folder / "erin/report.pdf", "")
    write(folder / "frank.zip", "not a zip")
    write(folder / "grace.rar", "")
    for litter in (".DS_Store", "__MACOSX/x.py", "grades.csv"):
        write(folder / litter, "")
    return folder


@pytest.mark.parametrize("as_zip", [False, True])
def test_submissions_are_found_as_they_really_arrive(submissions, as_zip):
    if as_zip:
        files = {path.relative_to(submissions.parent).as_posix(): path for path in submissions.rglob("*")}
        submissions = submissions.with_suffix(".zip")
        submissions.write_bytes(zipped({name: path.read_bytes() for name, path in files.items() if path.is_file()}))
    field = field_of([submissions, "random"]).entrants
    field = dict(zip(distinct_names([entrant.claim for entrant in field], {}), field, strict=True))
    sources = {name: entrant.bundle.files[entrant.bundle.main] for name, entrant in field.items() if entrant.bundle}
    names = ["alice", "bob", "carol.py", "carol.zip", "dan"]
    assert sources == {name: source(str(number)).encode() for number, name in enumerate(names, 1)}
    assert [name for name, entrant in field.items() if entrant.problem] == ["erin", "frank", "grace.rar"]


def test_a_project_is_one_entrant_not_a_class(tmp_path):
    write_agent(tmp_path / "one/agents/student_agent.py")
    write_agent(tmp_path / "one/agents/draft.py")
    write_agent(tmp_path / "two/student_agent.py")
    write_agent(tmp_path / "two/draft.py")
    assert [entrant.name for entrant in field_of([tmp_path / "one", tmp_path / "two"]).entrants] == ["one", "two"]


def test_those_that_cannot_load_are_listed_and_the_rest_play(colosseum, tmp_path):
    write_agent(tmp_path / "class/alice.py")
    write_agent(tmp_path / "class/bob/student_agent.py", top="import torch_not_here")
    write(tmp_path / "class/carol/report.pdf", "")
    run = colosseum("tournament", tmp_path / "class", "random", *QUICK)
    assert run.status == 0
    assert {standing["name"] for standing in run.json["standings"]} == {"alice", "random"}
    assert [entry["name"] for entry in run.json["excluded"]] == ["bob", "carol"]
    assert "bob is left out: ModuleNotFoundError: No module named 'torch_not_here'" in run.err


def test_names_are_as_short_as_they_can_be_and_a_newcomer_takes_none_away():
    def claims(*paths):
        return [Claim(Path(path).stem, Path(path), path) for path in paths]

    old, new = "/a/v1/agents/student_agent.py", "/a/v2/agents/student_agent.py"
    assert distinct_names(claims(old, "/a/mcts.py"), {}) == ["student_agent", "mcts"]
    assert distinct_names(claims(old, new), {}) == ["v1", "v2"]
    assert distinct_names(claims(old, old), {}) == ["student_agent", "student_agent#2"]
    assert distinct_names(claims(new, old), {"student_agent": old}) == ["v2", "student_agent"]


def tournament(names, out, **options):
    return run_tournament(dict.fromkeys(names, "random"), out=out, seed=1, limits=PATIENT, **{"games": 4} | options)


def test_everyone_plays_everyone_on_the_same_starts(colosseum, tmp_path):
    result = tournament("wxyz", tmp_path / "games")
    games = list(read_games(tmp_path / "games"))
    assert set(Counter((game.a, game.b) for game in games).items()) == {
        ((one, another), 2) for one in "wxyz" for another in "wxyz" if one != another
    }
    assert sorted(Counter(game.start for game in games).values()) == [12, 12]
    assert len({tuple(game.moves) for game in games}) == 24
    points = {name: sum(g.points(side) for g in games for side in "ab" if g.name(side) == name) for name in "wxyz"}
    assert [(s.name, s.points) for s in result.standings] == sorted(points.items(), key=lambda p: (-p[1], p[0]))
    for reported, played in zip(
        colosseum("report", tmp_path / "games", "--json").json["standings"], result.to_json()["standings"], strict=True
    ):
        assert reported == played


def test_a_gauntlet_more_games_and_a_late_entrant_replay_nothing(tmp_path):
    out = tmp_path / "games"
    tournament("xyz", out, gauntlet=["y"])
    assert {frozenset((game.a, game.b)) for game in read_games(out)} == {frozenset("xy"), frozenset("yz")}
    for names, games in (("zyx", 4), ("xyz", 6), ("xwyz", 6)):
        before = out.read_text()
        tournament(names, out, games=games)
        assert out.read_text().startswith(before)
    tournament("xyz", tmp_path / "at once", gauntlet=["y"])
    tournament("wxyz", tmp_path / "at once", games=6)
    assert games_in(out) == games_in(tmp_path / "at once")


def test_killed_at_random_twenty_times_a_run_ends_with_the_same_games(colosseum, tmp_path):
    out, rng = tmp_path / "games", Random(1)
    command = ("tournament", *["random"] * 5, "--sizes", "4-6", "--seed", 1, "--time", 60)
    for round_ in range(20):
        goal = lines_in(out) + rng.randrange(20)
        with start_command(*command, "--games", 10**6, "--jobs", 1 + (round_ % 5 == 0), "--out", out) as run:
            wait_until(lambda goal=goal, run=run: lines_in(out) > goal or run.poll() is not None)
            time.sleep(rng.random() / 500)
            run.send_signal(signal.SIGKILL if round_ % 4 else signal.SIGINT)
            assert "Traceback" not in run.communicate()[1]
        if round_ % 3 == 0:
            out.write_bytes(out.read_bytes()[: -rng.randrange(1, 200)])
    games = 2 * max(game.pair for game in read_games(out)) + 4  # the killed runs had no end, so that none could finish
    for path in (out, tmp_path / "alone"):
        colosseum(*command, "--games", games, "--jobs", 1, "--out", path)
    assert games_in(out) == games_in(tmp_path / "alone")
    assert lines_in(out) == 10 * games > 100


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["random"], "no two agents"), (["random", "clas/"], "no such file"), (["random", "human"], "a person")],
)
def test_bad_arguments(colosseum, arguments, message):
    run = colosseum("tournament", *arguments)
    assert run.status == 2
    assert message in run.err
