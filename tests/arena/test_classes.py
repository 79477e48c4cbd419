"""No student is lost, no file goes unmentioned, and the newest agent plays with its newest files."""

import csv
import io
import zipfile
from pathlib import Path
from random import Random

import pytest

from colosseum_survival.arena import check_agent, check_class, entrant, read_games, run_tournament
from colosseum_survival.arena.events.submissions import field_of, is_a_class
from colosseum_survival.arena.files.classes import in_a_download, read_class
from colosseum_survival.arena.files.work import Sought
from colosseum_survival.arena.seats import sandbox
from colosseum_survival.errors import InputError
from tests.arena.helpers import PATIENT, START, source, write, zipped
from tests.arena.test_sandbox import needs_sandbox

RIGHT, OLD = source("print('RIGHT')"), source("print('OLD')")
WITH_HELPER = source("print(VERSION)", top="from agents.helper import VERSION")
WITH_BOOK = source("print(open('book.json').read())")
BASELINE = source("print('OLD')", name="random_agent").replace("StudentAgent", "RandomAgent")
OLD_PROJECT = zipped({"agents/student_agent.py": WITH_HELPER, "agents/helper.py": "VERSION = 'OLD'"})
HELPER = "VERSION = 'RIGHT'"


def d2l(*days):
    """One student's files, a day at a time, beside an ordinary classmate."""
    dated = ((f"1-77 - One - Dec {day}, 2023 1159 PM - ", files) for day, files in enumerate(days, 1))
    ones = {prefix + name: content for prefix, files in dated for name, content in files.items()}
    return ones | {"2-77 - Two - Dec 1, 2023 1159 PM - student_agent.py": RIGHT}, "One Two"


def canvas(*files):
    ones = {f"one_101_{9001 + index}_{name}": content for index, (name, content) in enumerate(files)}
    return ones | {"two_102_9050_student_agent.py": RIGHT}, "one two"


# The files, and the rows. A row with a "!" can't play, and all the others print RIGHT.
CLASSES = {
    "helper fixed later": d2l({"project.zip": OLD_PROJECT}, {"helper.py": HELPER}),
    "helper fixed in a zip": d2l({"project.zip": OLD_PROJECT}, {"fix.zip": zipped({"fix/helper.py": HELPER})}),
    "agent fixed later": d2l(
        {"project.zip": zipped({"p/agents/student_agent.py": OLD, "p/agents/helper.py": HELPER})},
        {"student_agent.py": WITH_HELPER},
    ),
    "baseline later": d2l({"student_agent.py": RIGHT}, {"random_agent.py": BASELINE}),
    "named baseline later": d2l({"mine.py": RIGHT}, {"greedy.py": source("print('OLD')", name="greedy")}),
    "report later": d2l(
        {"student_agent.py": WITH_HELPER, "helper.py": HELPER},
        {"report.zip": zipped({"plots.py": "print(1)", "helper.py": "VERSION = 'OLD'"})},
        {"plots.ipynb": "{}", "report.rar": ""},
    ),
    "long file name": d2l({"student_agent.py": RIGHT, "r" * 220 + ".pdf": "%PDF", "r" * 300 + ".py": ""}),
    "project later": canvas(("student_agent.py", OLD), ("project.zip", zipped({"agents/student_agent.py": RIGHT}))),
    "renamed later": canvas(("student_agent.py", OLD), ("student_agent_final.py", RIGHT)),
    "backup last": canvas(("student_agent.py", RIGHT), ("student_agent_old.py", OLD)),
    "data resubmitted": canvas(("student_agent-1.py", WITH_BOOK), ("book-1.json", "RIGHT")),
    "data numbered by its author": canvas(
        ("student_agent.py", WITH_BOOK + "OTHER = 'book-8.json'"), ("book.json", "RIGHT"), ("book-8.json", "")
    ),
    "only looks like Canvas": (
        {f"COMP_424_26000{n}_student_agent.py": RIGHT for n in (1, 2, 3)} | {"s4.py": RIGHT},
        " ".join(f"COMP_424_26000{n}_student_agent" for n in (1, 2, 3)) + " s4",
    ),
    "only looks like Canvas, in lower case": (
        {"comp_424_260001_ann.py": RIGHT, "comp_424_260002_bo.py": RIGHT},
        "comp_424_260001_ann comp_424_260002_bo",
    ),
    "dated, and not numbered": (
        {"ann_2023_1201_a.py": RIGHT, "bo_2023_1202_a.py": RIGHT},
        "ann_2023_1201_a bo_2023_1202_a",
    ),
    "not all are Python": (
        {"s1.py": RIGHT, "s1_report.pdf": "", "s2.py": RIGHT, "s3.py.txt": RIGHT, "s4.txt": RIGHT, "s5.pdf": "%PDF"}
        | {"README.md": "", "grades.csv": ""},
        "s1 s2 s3.py.txt s4.txt !s5.pdf",
    ),
    "file and folder of one name": (
        {"s1/agents": "x", "s1/agents/student_agent.py": RIGHT + "'agents'", "s2.py": RIGHT, "s3.py": RIGHT},
        "s1 s2 s3",
    ),
    "a backup": (
        {"s1/backup/agents/student_agent.py": OLD, "s1/code/final/agents/student_agent.py": RIGHT, "s2.py": RIGHT},
        "s1 s2",
    ),
    "two candidates": (
        {"s1/v1/agents/student_agent.py": OLD, "s1/code/v2/agents/student_agent.py": RIGHT, "s2.py": RIGHT},
        "!s1 s2",
    ),
    "the grader's own agent beside them": (
        canvas(("a.py", RIGHT))[0] | {"student_agent.py": RIGHT},
        "one two student_agent",
    ),
    "one late arrival from a download": (
        {"s1.py": RIGHT, "s2.py": RIGHT, "s3.pdf": "", "Four_5004_assignsubmission_file_a.py": RIGHT},
        "s1 s2 !s3.pdf Four",
    ),
    "two sections": (
        {f"section {n}/s{n}{m}_{n}{m}_90{n}{m}_student_agent.py": RIGHT for n in (1, 2) for m in (1, 2)},
        "s11 s12 s21 s22",
    ),
    "Blackboard": (
        {
            "Final_Project_a_oak1_attempt_2023-11-30-10-00-00_student_agent.py": OLD,
            "Final_Project_a_oak1_attempt_2023-12-01-20-15-02_student_agent.py": RIGHT,
            "Final_Project_a_oak1_attempt_2023-12-01-20-15-02.txt": "Name: Ann Oak (a_oak1)\r\n",
            "Final_Project_a_elm2_attempt_2023-12-01-21-00-40_student_agent.py": WITH_HELPER,
            "Final_Project_a_elm2_attempt_2023-12-01-21-00-40_helper.py": HELPER,
            "Final_Project_a_elm2_attempt_2023-12-01-21-00-40.txt": "Name: Al (Bo) Elm (a_elm2)\r\n",
            "Final_Project_a_fir3_attempt_2023-12-01-21-00-40.txt": "Name: Cy Fir (a_fir3)\r\n",
        },
        "a_oak1 a_elm2 !a_fir3",
    ),
    "anonymous Canvas": (
        {
            "anon_aB3xZ_9001_student_agent.py": RIGHT,
            "LATE_anon_Qw7Rt_9002_student_agent.py": WITH_HELPER,
            "LATE_anon_Qw7Rt_9003_helper.py": HELPER,
            "anon_zz9Pq_link.html": "",
        },
        "aB3xZ Qw7Rt !zz9Pq",
    ),
}


def saved(folder, files):
    folder.mkdir(exist_ok=True)
    (folder / "class.zip").write_bytes(zipped(files))
    return folder / "class.zip"


def unzipped(folder, files):
    with zipfile.ZipFile(io.BytesIO(zipped(files))) as archive:
        archive.extractall(folder / "class")
    return folder / "class"


def assert_each_is_named_once(files, field):
    """A zip stands for the files in it, and a folder of litter for those in it."""
    rows = [player.account.files for player in field.entrants] + [field.unused]
    for name in files:
        ways = {name} | {name[: end + 1] for end, letter in enumerate(name) if letter == "/"}
        assert sum(any(label in ways or label.startswith(f"{name}/") for label in row) for row in rows) == 1, name


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_has_its_rows_and_its_newest_files(tmp_path, name):
    files, rows = CLASSES[name]
    path = saved(tmp_path, files)
    assert is_a_class(str(path))
    field = field_of([path], sandbox=True)
    assert sorted("!" * bool(player.problem) + player.name for player in field.entrants) == sorted(rows.split())
    assert_each_is_named_once(files, field)
    for player in field.entrants:
        if player.bundle:
            text = b"".join(player.bundle.files.values())
            assert (b"RIGHT" in text, b"OLD" in text) == (True, False)
            assert entrant(player.spec, sandbox=False).digest == player.digest


def test_files_that_came_apart_really_play_together(tmp_path):
    names = ["helper fixed later", "agent fixed later", "data resubmitted", "file and folder of one name"]
    field = {name: field_of([saved(tmp_path / name, CLASSES[name][0])]).entrants[0] for name in names}
    options = {"games": 2, "sizes": 4, "limits": PATIENT, "sandbox": False, "save_output": True}
    run_tournament(field, gauntlet=["random"], out=tmp_path / "games", **options)
    games = list(read_games(tmp_path / "games"))
    said = {(game.name(output.player), output.text.strip()) for game in games for output in game.output}
    assert said == {(name, "RIGHT") for name in names}


def test_both_csvs_have_the_numbers_and_the_files(colosseum, tmp_path):
    files = canvas(("student_agent.py", OLD), ("final.py", RIGHT), ("a.pdf", ""))[0]
    path = saved(tmp_path, files | {"three_103_9060_a.pdf": "", "index.html": ""})
    options = ("--time", 60, "--no-sandbox")
    checked = colosseum("check", path, "--position", START, "--csv", tmp_path / "check.csv", *options)
    colosseum("tournament", path, "--games", 2, "--sizes", 4, "--out", tmp_path / "games", *options)
    reported = colosseum("report", tmp_path / "games", "--csv", tmp_path / "standings.csv")
    for run, file in ((checked, "check.csv"), (reported, "standings.csv")):
        rows = {row["name"]: row for row in csv.DictReader((tmp_path / file).read_text("utf-8").splitlines())}
        assert {name: row["student_number"] for name, row in rows.items()} == {
            "one": "101",
            "two": "102",
            "three": "103",
        }
        shown = [rows["one"][key] for key in ("played", "lost_to_them", "unused")]
        assert shown == ["one_101_9002_final.py", "one_101_9001_student_agent.py", "one_101_9003_a.pdf"]
        assert all(name in run.out for name in (*files, "index.html"))


@pytest.mark.parametrize("make", [saved, unzipped])
def test_the_grader_chooses_for_a_student_who_is_held_back(tmp_path, make):
    path = make(tmp_path, CLASSES["two candidates"][0])
    assert "2 agents (s1/code/v2/agents/student_agent.py, s1/v1/" in field_of([path]).entrants[0].problem
    one, two = field_of([path, path / "s1/code/v2"]).entrants
    assert (one.name, two.name, one.account.lost) == ("s1", "s2", ("s1/v1/agents/student_agent.py",))
    assert (
        entrant(one.spec, sandbox=False).bundle.files == one.bundle.files == {"agents/student_agent.py": RIGHT.encode()}
    )


def test_what_is_a_students_work_in_a_download(tmp_path):
    files = canvas(("student_agent.py", WITH_HELPER + "import two_102_9051_secret"), ("helper.py", HELPER))[0]
    folder, archive = unzipped(tmp_path, files | {"two_102_9051_secret.py": ""}), saved(tmp_path, files)
    file = folder / "one_101_9001_student_agent.py"
    assert all(map(in_a_download, (file, folder / "one", archive / "one", archive, folder)))
    assert not any(map(in_a_download, (write(tmp_path / "v-2/mine.py", RIGHT), tmp_path / "v-2", tmp_path / "typo")))
    assert set(entrant(file, sandbox=False).bundle.files) == {"student_agent.py", "helper.py"}
    with pytest.raises(InputError, match="a class of 2: name one student"):
        entrant(archive, sandbox=False)


def test_an_authors_drafts_are_no_class_and_are_named(tmp_path):
    folder = unzipped(tmp_path, {"student_agent.py": RIGHT, "draft.py": OLD, "v1/student_agent.py": OLD})
    assert not is_a_class(str(folder))
    assert entrant(folder).account.lost == ("draft.py", "v1/student_agent.py")


def test_a_name_in_a_zip_leads_nowhere_else(tmp_path):
    files = {"s1/student_agent.py": RIGHT + "'.a/.*/.*/x.json'", "s1/.a/../../x.json": "", "s2.py": RIGHT}
    one, two = field_of([saved(tmp_path, files | {"s1/../s2.py": OLD, "s1/" + "deep/" * 9000 + "x.py": ""})]).entrants
    assert (list(one.bundle.files), two.bundle.files) == (["student_agent.py"], {"s2.py": RIGHT.encode()})


@pytest.mark.parametrize("mark", ["__init__.py", "README.md"])
def test_a_file_in_a_package_keeps_its_package(tmp_path, mark):
    files = {"s1/mine/a.py": source(top="from mine.b import X"), "s1/mine/b.py": "X = 1", f"s1/mine/{mark}": ""}
    one, _ = field_of([saved(tmp_path, files | {"s2.py": RIGHT})]).entrants
    assert (one.bundle.main, one.why_it_cannot_load(PATIENT)) == ("mine/a.py", None)


def test_another_kind_of_file_may_be_sought(tmp_path):
    files = d2l({"a.py": "def alphabeta(): 1"}, {"b.py": "import c\ndef alphabeta(): 2", "c.py": ""})[0]
    sought = Sought("function", lambda name, text: 0 if b"def alphabeta" in text else None)
    one, _ = read_class(saved(tmp_path, files), sought=sought).submissions
    assert (one.bundle.main, list(one.bundle.files)) == ("b.py", ["b.py", "c.py"])


NAMES = [
    "Ann Oak",
    "Ann Oak",
    "Zoë O'Neil",
    "李 明",
    "=cmd",
    "a_b_c",
    "Old",
    "Report",
    "agents 2",
    "x.py",
    "[x]*",
    "Q-1",
]
LAYOUTS = {
    "D2L": lambda who, n, day, serial, file: f"{n}-77 - {who} - Dec {day}, 2023 905 AM - {file}",
    "D2L, in folders": lambda who, n, day, serial, file: f"{n}-77 - {who} - {day:02} December, 2023 12_01 PM/{file}",
    "Blackboard": lambda who, n, day, serial, file: f"Final Project_{n}_attempt_2023-12-{day:02}-20-15-02_{file}",
    "Canvas": lambda who, n, day, serial, file: f"{who.lower()}{'_LATE' * (n % 2)}_{n}_{serial}_{again(file, day)}",
    "anonymous Canvas": lambda who, n, day, serial, file: f"anon_{n}_{serial}_{again(file, day)}",
    "Moodle": lambda who, n, day, serial, file: f"{who}_{n}_assignsubmission_file_/{file}",
}


def again(file, day):
    return file if day == 1 else f"{Path(file).stem}-{day - 1}{Path(file).suffix}"


def history(rng, number, days):
    """What a student hands in on each day, with the newest version of each part. A part's text says whose it is."""
    newest = {}

    def part(kind, day):
        mark = f"'{kind} {number} {day}'"
        text = source(mark, top="from agents.helper import X; 'book.json'") if kind == "agent" else f"X = {mark}"
        newest[kind] = text.encode()
        return text

    def project(day):
        top = rng.choice(["", "Project-main/", "a/b c/"])
        paths = {"agent": "agents/student_agent.py", "helper": "agents/helper.py", "book": "book.json"}
        files = {top + path: part(kind, day) for kind, path in paths.items()} | {
            f"{top}agents/random_agent.py": BASELINE
        }
        archive = zipped(files | {"__MACOSX/._x.py": OLD})
        return {rng.choice(["project.zip", "Archive.ZIP"]): rng.choice([archive, zipped({"in.zip": archive})])}

    def loose(kind, day):
        agents = ["student_agent.py", "final - really.py", "Student_Agent.py", "student_agent.py.txt", "my agent é.py"]
        return {{"agent": rng.choice(agents), "helper": "helper.py", "book": "book.json"}[kind]: part(kind, day)}

    strays = {
        "report.pdf": "",
        "report.zip": zipped({"plots.py": "1"}),
        "plots.ipynb": "{}",
        "random_agent.py": BASELINE,
    }
    handed = []
    for day in range(1, days + 1):
        kinds = [kind for kind in ("agent", "helper", "book") if day == 1 or rng.random() < 0.4]
        files = project(day) if rng.random() < 0.3 else {k: v for kind in kinds for k, v in loose(kind, day).items()}
        handed.append(files | dict(rng.sample(sorted(strays.items()), rng.randrange(3))))
    return handed, set(newest.values())


@pytest.mark.parametrize("seed", range(60))
def test_random_classes(tmp_path, seed):
    rng, files, expected = Random(seed), {}, {}
    layouts = rng.sample(sorted(LAYOUTS), rng.choice([1, 1, 2, 6]))
    for number, who in enumerate(rng.sample(NAMES, rng.randint(3, 8)), 100):
        layout = layouts[number // 2 % len(layouts)]
        days, expected[str(number)] = history(rng, number, 1 if layout == "Moodle" else rng.randint(1, 4))
        if rng.random() < 0.15:
            days, expected[str(number)] = [{rng.choice(["a.pdf", "project.rar", "broken.zip"]): "x"}], None
        for day, handed in enumerate(days, 1):
            for name, content in handed.items():
                files[LAYOUTS[layout](who, number, day, 9000 + len(files), name)] = content
    strays = {"index.html": "", "grades.xlsx": "", ".DS_Store": "", "__MACOSX/a/._b.py": OLD, "task.pdf": ""}
    files |= dict(rng.sample(sorted(strays.items()), rng.randrange(5)))
    top = rng.choice(["", "Project Download/"])
    files = {top + name: content for name, content in rng.sample(sorted(files.items()), len(files))}
    field = field_of([rng.choice([saved, unzipped])(tmp_path, files)], sandbox=True)
    assert sorted(player.account.number for player in field.entrants) == sorted(expected)
    assert len({player.path for player in field.entrants}) == len(expected)
    assert_each_is_named_once(files, field)
    for player in field.entrants:
        assert (player.bundle and set(player.bundle.files.values())) == expected[player.account.number]
        assert bool(player.problem) != bool(player.account.played)


@needs_sandbox
def test_by_default_a_student_reaches_no_classmate_and_no_record(colosseum, tmp_path):
    folder, out = tmp_path / "class", write(tmp_path / "games.jsonl", "")
    rival = write(folder / "two_102_9002_student_agent.py", RIGHT)
    write(folder / "two_102_9003_secret.py", "")
    step = f"""
        def works(code):
            try: exec(code)
            except (OSError, ImportError): return False
            return True
        tries = ["open({str(rival)!r}).read()", "open({str(out)!r}, 'a').close()"]
        raise ValueError([*map(works, [*tries, "import two_102_9003_secret", "import secret"])])
    """
    nosy = write(
        folder / "one_101_9001_student_agent.py", source(step, top="if False: import two_102_9003_secret, secret")
    )
    colosseum("tournament", folder, "--games", 2, "--sizes", 6, "--seed", 1, "--time", 60, "--out", out)
    options = ("--position", START, "--time", 60, "--json")
    found = {
        "tournament": next(read_games(out)).faults[0].detail,
        "check": colosseum("check", folder, *options).json["agents"][0]["faults"][-1]["detail"],
        "check of several": colosseum("check", nosy, rival, *options).json["agents"][0]["faults"][-1]["detail"],
        "check of one": colosseum("check", nosy, *options).json["faults"][-1]["detail"],
        "debug": colosseum("debug", folder / "one", *options).json["detail"],
        "check_class": check_class(folder, position=START, limits=PATIENT)[0].faults[-1].detail,
        "check_agent": check_agent(folder / "one", position=START, limits=PATIENT).faults[-1].detail,
    }
    assert {way for way, detail in found.items() if not detail.endswith(f"{[False] * 4}")} == set()
    assert colosseum("debug", nosy, "--no-sandbox", *options).json["detail"].endswith("[True, True, False, False]")
    own = write(tmp_path / "mine.py", source(step))
    assert colosseum("debug", own, *options).json["detail"].endswith("[True, True, False, False]")


@pytest.mark.parametrize("command", [("check", "class.zip"), ("check", "class.zip/one"), ("debug", "class.zip/one")])
def test_without_a_sandbox_a_class_is_refused(colosseum, tmp_path, monkeypatch, command):
    def refuse():
        raise InputError("the sandbox needs Linux.")

    monkeypatch.setattr(sandbox, "_try_once", refuse)
    monkeypatch.chdir(tmp_path)
    saved(tmp_path, canvas(("a.py", source(top=f"open({str(tmp_path / 'ran')!r}, 'w')")))[0])
    run = colosseum(*command)
    assert (run.status, "--no-sandbox" in run.err, (tmp_path / "ran").exists()) == (2, True, False)
    assert colosseum("check", "random", "random", "--position", START).status == 0


def test_a_projects_agents_share_their_helpers_and_a_classs_do_not(tmp_path, caplog):
    files = {"a.py": WITH_HELPER + "from agents import b", "b.py": RIGHT, "helper.py": HELPER}
    for name, text in files.items():
        write(tmp_path / "agents" / name, text)
    assert list(field_of([tmp_path / "agents"], sandbox=True).entrants[0].bundle.files) == ["a.py"]
    write(tmp_path / "agents/__init__.py", "")
    assert field_of([tmp_path / "agents"], sandbox=True).entrants[0].account.played == ("a.py", "helper.py")
    assert "the sandbox keeps agents/b.py from a.py" in caplog.text


def test_a_zip_that_is_damaged_anywhere_costs_only_its_student(tmp_path):
    rng = Random(1)
    for _ in range(300):
        damaged = bytearray(OLD_PROJECT)
        for _ in range(3):
            damaged[rng.randrange(len(damaged))] = rng.choice([0, 255, rng.randrange(256)])
        one, two = read_class(saved(tmp_path, canvas(("project.zip", bytes(damaged)))[0])).submissions
        assert (bool(one.problem) != bool(one.bundle), bool(two.bundle)) == (True, True)


def test_a_student_over_a_limit_is_told_which(tmp_path):
    nested = zipped({"student_agent.py": RIGHT})
    for _ in range(3):
        nested = zipped({"again.zip": nested})
    many = {f"s2/{number}.py": "" for number in range(20_001)}
    one, two, three = (field := field_of([saved(tmp_path, {"s1.zip": nested, "s3.py": RIGHT} | many)])).entrants
    assert ("3 zips inside" in one.problem, "20,000 files" in two.problem, three.problem) == (True, True, None)
    assert (two.account.unused, field.unused) == (("s2/",), [])
