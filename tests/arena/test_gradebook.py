"""A class's download gives one row for each student, whatever they handed in."""

import csv
import json
import shlex

import pytest

from colosseum_survival.arena import entrant, read_games, read_result, run_tournament
from colosseum_survival.arena.events.submissions import field_of
from colosseum_survival.arena.files.classes import read_class
from tests.arena.helpers import PATIENT, START, source, write, write_agent, zipped

OLD, NEW = source("'old'"), source("'new'")
WITH_HELPER = source("'new'", top="from agents.helper import X")
PROJECT = zipped({"project/agents/student_agent.py": NEW, "__MACOSX/._x.py": ""})
GRADESCOPE = """\
submission_9: {":submitters": [{":name": Student One, ":sid": "1"}]}
submission_10:
  :submitters:
  - :name: Student One
    :sid: '1'
  :created_at: 2023-12-02 09:05:00.000000000 Z
submission_11: {":submitters": [{":name": Two}, {":name": Three}]}
submission_12: {":submitters": [{":name": Four}]}
"""
DOWNLOADS = {
    "D2L": (
        {
            "index.html": "",
            "1-77 - Student One - Nov 30, 2023 1159 PM - student_agent.py": OLD,
            "1-77 - Student One - Nov 30, 2023 1159 PM - helper.py": "X = 1",
            "1-77 - Student One - Dec 1, 2023 1205 AM - student_agent.py": OLD,
            "1-77 - Student One - Dec 1, 2023 905 AM - final - really.py": WITH_HELPER,
            "1-77 - Student One - Dec 1, 2023 1000 AM - report.zip": zipped({"report.pdf": ""}),
            "2-77 - Zoë Two-Two - 01 December, 2023 11_59 AM/student_agent.py": OLD,
            "2-77 - Zoë Two-Two - 01 December, 2023 12_01 PM/project.zip": PROJECT,
            "3-77 - Three - Dec 1, 2023 800 PM/student_agent.py": OLD,
            "3-77 - Three - Dec 2, 2023 800 PM/project.rar": "",
            "4-77 - Three - 1 déc. 2023 20h00/student_agent.py": NEW,
            "5-77 - Five - 1 déc. 2023 20h00/student_agent.py": OLD,
            "5-77 - Five - 2 déc. 2023 20h00/student_agent.py": NEW,
        },
        {"Student One": None, "Zoë Two-Two": None, "Three (3)": ".rar", "Three (4)": None, "Five": "can't be read"},
    ),
    "Canvas": (
        {
            "one_101_9001_student_agent.py": OLD,
            "one_101_9002_student_agent-1.py": WITH_HELPER,
            "one_101_9003_helper-2.py": "X = 1",
            "two_LATE_102_9004_project.zip": PROJECT,
            "two_LATE_102_9005_report.zip": zipped({"report.pdf": ""}),
            "three_103_9006_report.pdf": "",
            "four_104_9007_student_agent.py.txt": NEW,
            "five_105_9008_student_agent.ipynb": "{}",
            "six_106_link.html": "",
        },
        {"one": None, "two": None, "three": "only report.pdf", "four": None, "five": ".ipynb", "six": "link.html"},
    ),
    "Moodle": (
        {
            "Student One_5001_assignsubmission_file_/student_agent.py": NEW,
            "Student One_5001_assignsubmission_file_/student_agent (1).py": OLD,
            "Student One_5001_assignsubmission_onlinetext_/onlinetext.html": "",
            "Two_5002_assignsubmission_file/project.zip": PROJECT,
            "Three_5003_assignsubmission_file_student_agent.py": NEW,
            "Four_5004_assignsubmission_onlinetext/onlinetext.html": "",
        },
        {"Student One": None, "Two": None, "Three": None, "Four": "only onlinetext.html"},
    ),
    "Gradescope": (
        {
            "assignment_4_export/submission_metadata.yml": GRADESCOPE,
            "assignment_4_export/submission_9/student_agent.py": OLD,
            "assignment_4_export/submission_10/agents/student_agent.py": NEW,
            "assignment_4_export/submission_11/student_agent.py": NEW,
            "assignment_4_export/submission_13/student_agent.py": NEW,
        },
        {"Student One": None, "Three and Two": None, "Four": "no student_agent.py", "submission_13": None},
    ),
    "GitHub Classroom": (
        {"final-submissions/final-red/agents/student_agent.py": NEW, "final-submissions/final-blue-2/README.md": ""},
        {"red": None, "blue-2": "only README.md"},
    ),
}


def download(folder, files):
    (folder / "class.zip").write_bytes(zipped(files))
    return folder / "class.zip"


@pytest.mark.parametrize("system", DOWNLOADS)
def test_each_student_is_one_entrant_with_their_latest_agent(tmp_path, system):
    files, problems = DOWNLOADS[system]
    field = field_of([download(tmp_path, files), "random"]).entrants[:-1]
    assert sorted(player.name for player in field) == sorted(problems)
    for player in field:
        if problems[player.name]:
            assert problems[player.name] in player.problem
        else:
            main = player.bundle.files[player.bundle.main].decode()
            assert (main, len(player.bundle.files)) in ((NEW, 1), (WITH_HELPER, 2))
            assert entrant(player.spec, sandbox=False).digest == player.digest


def test_a_damaged_file_harms_only_its_student(tmp_path):
    path = download(tmp_path, {"one_1_901_student_agent.py": OLD, "two_2_902_student_agent.py": NEW})
    path.write_bytes(path.read_bytes().replace(b"'old'", b"'odd'"))
    one, two = field_of([path]).entrants
    assert ("student_agent.py is damaged" in one.problem, two.problem) == (True, None)


def test_numbered_drafts_are_no_canvas_download(tmp_path):
    for name in ("mcts_100_1_fast.py", "mcts_100_2_fast.py"):
        write_agent(tmp_path / name)
    assert len(read_class(tmp_path).submissions) == 2


def test_nobody_is_missing_from_a_report_of_the_records_alone(colosseum, tmp_path):
    folder, out = tmp_path / "class", tmp_path / "games.jsonl"
    write_agent(folder / "one_1_901_student_agent.py")
    write_agent(folder / "two_2_902_student_agent.py", top="import not_here")
    write(folder / "three_3_903_report.pdf", "")
    options = {"gauntlet": ["random"], "games": 2, "sizes": 4, "limits": PATIENT, "out": out, "sandbox": False}
    run_tournament([folder], **options)
    write(folder / "late_4_904_report.pdf", "")
    (folder / "three_3_903_report.pdf").unlink()
    played = run_tournament([folder], **options).to_json()
    answer = colosseum("report", out, "--json", "--csv", tmp_path / "a.csv", "--html", tmp_path / "a.html").json
    assert sorted(answer["excluded"], key=str) == sorted(played["excluded"], key=str)
    assert (answer["games"], len(out.read_text().splitlines())) == (2, 2)
    rows = {row["name"]: row for row in csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())}
    assert {name: row["games"] for name, row in rows.items()} == {"one": "2", "random": "2", "two": "0", "late": "0"}
    assert ("not_here" in rows["two"]["excluded"], "report.pdf" in rows["late"]["excluded"]) == (True, True)
    assert "not_here" in colosseum(*shlex.split(rows["two"]["reproduce"])[1:]).out
    assert '<th class="text">late</th>' in (tmp_path / "a.html").read_text("utf-8")


def test_equal_agents_get_equal_grades_in_a_gauntlet(tmp_path):
    field = dict.fromkeys(["a", "b", "runner", "y", "z"], "random")
    run_tournament(field, gauntlet=["runner"], games=6, out=tmp_path / "games")
    games = list(read_games(tmp_path / "games"))
    assert (len(games), len({(game.a == "runner", game.seeds, *game.moves) for game in games})) == (24, 6)
    assert len({round(row.elo, 6) for row in read_result(tmp_path / "games").standings if row.name != "runner"}) == 1


def test_a_download_that_was_played_file_by_file_resumes_from_its_files(tmp_path):
    names = ["one_1_901_student_agent", "two_2_902_student_agent"]
    field = {name: write_agent(tmp_path / "class" / f"{name}.py") for name in names}
    options = {"sizes": 4, "limits": PATIENT, "out": (out := tmp_path / "games"), "sandbox": False}
    run_tournament(field, games=2, **options)
    write(out, json.dumps(next(read_games(out)).to_json() | {"seeds": None}) + "\n")
    result = run_tournament(list(field.values()), games=2, **options)
    assert (sorted(result.tally.agents), result.tally.games) == (names, 2)


def test_check_takes_a_whole_class(colosseum, tmp_path):
    files = {"one_1_901_student_agent.py": NEW, "two_2_902_a.py": source("1 / 0"), "three_3_903_report.pdf": ""}
    options = ("--position", START, "--time", 60, "--no-sandbox", "--csv", tmp_path / "a.csv")
    run = colosseum("check", download(tmp_path, files), *options)
    assert (run.status, run.out.splitlines()[0]) == (1, "1 of 3 submissions pass under the rules of 2022.")
    one, three, two = csv.DictReader((tmp_path / "a.csv").read_text("utf-8").splitlines())
    assert [(row["name"], row["faults"]) for row in (one, two, three)] == [
        ("one", ""),
        ("two", "crash"),
        ("three", "load"),
    ]
    assert "ZeroDivisionError" in colosseum(*shlex.split(two["reproduce"])[1:]).out
