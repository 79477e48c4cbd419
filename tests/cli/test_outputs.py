"""No command's output destroys a file: one rule, tried on every option that writes one."""

import inspect
import shutil
from pathlib import Path

import pytest

from colosseum_survival import Position
from colosseum_survival.arena import append_games, play_game
from colosseum_survival.cli.app import app

SAMPLES = Path(__file__).parent.parent / "samples"
POSITION = ".r../..d./..r./....:0,0:3,3:a"
WORK = "a week of work\n"
CHECK = f"check --position {POSITION} --time 60 --jobs 1"
EXPERIMENTS = "experiments --quick --claims 1 --jobs 1 --out"
PICTURES = "simulator --board_size 4 --seed 1 --display_save --display_save_path"
STARTER = "new --out"

NAMED = {
    f"{CHECK} mine.py --csv": ".csv",
    "report games.jsonl --csv": ".csv",
    "report games.jsonl --html": ".html",
    "report figures.jsonl --search": ".csv",
    "review games.jsonl --game 1 --nodes 50 --plot": ".svg",
    f"show {POSITION} --out": ".svg",
    "best positions.txt --nodes 50 --out": ".csv",
    "tree [[1,2],[3,4]] --out": ".tex",
    "tree --worksheet 1 --out": ".tex",
    "tune run.json --pairs 1 --nodes 20 --out": ".json",
}
"""Commands that replace a file of their own format when it is named, with that format."""
NEVER_REPLACING = {"export --out": ".py", "starts --count 1 --sizes 6 --nodes 50 --out": ".txt"}
APPENDING = [
    "match random mirror --games 2 --sizes 4 --jobs 1 --out",
    "tournament random mirror --games 2 --sizes 4 --jobs 1 --out",
    "play random random --size 4 --out",
]
UNNAMED = [
    ("report games.jsonl --csv marks.csv", "marks-cross.csv"),
    ("tree --worksheet 1 --out quiz.tex", "quiz-solved.tex"),
    ("tree --worksheet 1", "worksheet.svg"),
    ("tree --worksheet 1", "worksheet-solved.svg"),
    (f"{PICTURES} plots", "plots/random_agent_random_agent_1.svg"),
    (f"{EXPERIMENTS} study", "study/results.md"),
    (f"{EXPERIMENTS} study", "study/claim-1.svg"),
]
"""Commands, each with a file that it writes though nobody named it."""
READING = [
    ("tree exam.tex --out exam.tex", "exam.tex"),
    ("tree exam.tex --out link.tex", "exam.tex"),
    ("report games.csv --csv games.csv", "games.csv"),
    ("report games-cross.csv --csv games.csv", "games-cross.csv"),
    ("report games.html --html games.html", "games.html"),
    ("best positions.csv --out positions.csv", "positions.csv"),
    ("review games.svg --plot games.svg", "games.svg"),
    (f"{CHECK} mine.py --csv mine.py", "mine.py"),
    (f"{CHECK} class --csv class/book.csv", "class/book.csv"),
]
"""Commands whose output would go over a file that they read."""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(SAMPLES / "tournament-format-1.jsonl", "games.jsonl")
    shutil.copy(SAMPLES / "agents" / "ok_prints_a_lot.py", "mine.py")
    Path("positions.txt").write_text(POSITION)
    append_games("figures.jsonl", [play_game("mcts:iterations=5", "random", Position.random(4, 1), seed=1)])


def put(name):
    (path := Path(name)).parent.mkdir(exist_ok=True)
    path.write_text(WORK)
    return path


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def refuses(colosseum, command, reason):
    before = files()
    run = colosseum(*command.split())
    assert (run.status, run.out, files()) == (2, "", before)
    assert reason in run.err


def test_a_starter_replaces_nothing(colosseum):
    for name in ("mine.py", put("thesis.doc")):
        refuses(colosseum, f"{STARTER} {name}", "exists already")


def test_every_option_that_writes_is_tried_here():
    commands = [*NAMED, *NEVER_REPLACING, *APPENDING, EXPERIMENTS, PICTURES, STARTER]
    tried = {(words[0], words[-1]) for words in map(str.split, commands)}
    paths = {
        (command.name, f"--{name}")
        for command in app.registered_commands
        for name, parameter in inspect.signature(command.callback).parameters.items()
        if "pathlib" in str(parameter.annotation) and "Option" in str(parameter.annotation)
    }
    assert {
        (name, flag) for name, flag in paths if flag not in ("--starts", "--weights", "--start", "--reuse")
    } == tried


@pytest.mark.parametrize("command", [*NAMED, *NEVER_REPLACING, *APPENDING])
def test_a_file_of_another_kind_is_kept(colosseum, command):
    refuses(colosseum, f"{command} {put('thesis.doc')}", "thesis.doc")


@pytest.mark.parametrize(("command", "suffix"), (NAMED | NEVER_REPLACING).items())
def test_a_link_hides_no_file_of_another_kind_unless_forced(colosseum, command, suffix):
    Path(f"link{suffix}").symlink_to(thesis := put("thesis.doc"))
    refuses(colosseum, f"{command} link{suffix}", f"not a {suffix} file")
    assert colosseum(*command.split(), f"link{suffix}", "--force").status == 0
    assert thesis.read_text() != WORK


@pytest.mark.parametrize(("command", "suffix"), NAMED.items())
def test_a_named_file_of_the_right_kind_is_replaced(colosseum, command, suffix):
    assert colosseum(*command.split(), path := put(f"old{suffix.upper()}")).status == 0
    assert path.read_text() != WORK


@pytest.mark.parametrize(("command", "suffix"), NEVER_REPLACING.items())
def test_an_agent_or_a_file_of_starts_is_kept_though_named(colosseum, command, suffix):
    refuses(colosseum, f"{command} {put(f'old{suffix}')}", "--force")


@pytest.mark.parametrize(("command", "name"), UNNAMED)
def test_a_file_that_nobody_named_is_replaced_only_if_forced_or_ours(colosseum, command, name):
    path = put(name)
    refuses(colosseum, command, "--force")
    assert colosseum(*command.split(), "--force").status == 0
    assert path.read_text() != WORK
    assert colosseum(*command.split()).status == 0


@pytest.mark.parametrize(("command", "name"), READING)
def test_an_input_is_kept_even_if_forced(colosseum, command, name):
    Path("link.tex").symlink_to(put(name))
    refuses(colosseum, f"{command} --force", "which this run reads")


def test_a_forgotten_name_costs_no_student_their_agent(colosseum):
    refuses(colosseum, f"{CHECK} --csv {put('ann.py')} mine.py", "ann.py, which is not a .csv file")


@pytest.mark.parametrize(
    "command", ["report games.jsonl --csv marks.txt --html page", f"{CHECK} project --csv project/marks.csv"]
)
def test_a_report_is_written_again_over_the_last_one(colosseum, command):
    shutil.copy("mine.py", put("project/student_agent.py"))
    assert [colosseum(*command.split()).status for _ in range(2)] == [0, 0]


def test_two_outputs_share_no_file(colosseum):
    refuses(colosseum, "report games.jsonl --csv marks.csv --html marks-cross.csv", "two outputs")
