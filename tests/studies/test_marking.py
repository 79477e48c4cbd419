import csv
import shutil
import zipfile
from pathlib import Path

import pytest

SAMPLES = Path(__file__).parents[1] / "samples" / "trees"
RIGHT, NEVER_FALLS = (
    (SAMPLES / "students" / name).read_text() for name in ("our_own_game_interface.py", "depth_never_falls.py")
)


def download(folder, files):
    with zipfile.ZipFile(folder / "submissions.zip", "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return f"{folder / 'submissions.zip'}:alphabeta"


def test_each_student_of_a_download_gets_a_row(colosseum, tmp_path):
    files = {
        "oakann_101_9001_search.py": NEVER_FALLS,
        "oakann_101_9007_search-1.py": RIGHT,
        "elmbo_102_9002_mine.py": NEVER_FALLS,
        "ashcy_103_9003_mine.py": "def alphabeta(board):\n    raise ValueError('=cmd()')",
        "firdi_104_9004_report.pdf": "",
    }
    arguments = "--no-sandbox", "--out", tmp_path / "marks.csv"
    out = colosseum("tree", "--test", download(tmp_path, files), *arguments).out
    rows = {row["name"]: row for row in csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())}
    results = {"ashcy": "not judged", "elmbo": "wrong depth", "firdi": "not judged", "oakann": "right"}
    assert {name: row["result"] for name, row in rows.items()} == results
    assert (rows["oakann"]["student_number"], rows["oakann"]["lost_to_them"]) == ("101", "oakann_101_9001_search.py")
    assert all(name in out for name in [*results, *files])


@pytest.mark.skipif(not shutil.which("bwrap"), reason="it needs bubblewrap")
def test_a_class_is_sandboxed_by_default_and_may_be_marked_on_the_teacher_s_game(colosseum, tmp_path):
    (answers := tmp_path / "answers.txt").write_text("3")
    files = {"oakann_101_9001_a.py": f"from coins import Coins\n{RIGHT}"}
    files["elmbo_102_9002_b.py"] = f"open({str(answers)!r})\n{RIGHT}"
    run = colosseum("tree", "--test", download(tmp_path, files), "--game", f"{SAMPLES / 'coins.py'}:Coins", "--json")
    elm, oak = run.json["students"]
    assert (oak["result"], elm["result"], "FileNotFoundError" in elm["detail"]) == ("right", "not judged", True)


def test_a_student_s_file_may_import_its_own_package(colosseum, tmp_path):
    course = {file.name: file.read_text() for file in (SAMPLES / "students" / "course").glob("*.py")}
    files = {f"ann/course/{name}": text for name, text in course.items()}
    files |= {f"bo/hw2/course/{name}": text.replace("from course.", "from .") for name, text in course.items()}
    files |= {f"cy/course/{name}": text for name, text in course.items() if name != "__init__.py"}
    files |= {"di/mine.py": course["games.py"], "di/course/tools.py": course["tools.py"]}
    files |= {"ed/course/search/mine.py": course["games.py"].replace("from course.", "from ..")}
    files |= {f"ed/course/{name}": course[name] for name in ("__init__.py", "tools.py")}
    files |= {"flo/mine.py": course["games.py"].replace("in node:", "in sorted(node, key=str):").partition("\n")[2]}
    run = colosseum("tree", "--test", download(tmp_path, files), "--no-sandbox", "--json")
    assert [row["result"] for row in run.json["students"]] == ["right"] * 5 + ["right value"], run.out
