import csv
import itertools
from html.parser import HTMLParser

import pytest

from colosseum_survival.arena import Fault, append_games
from colosseum_survival.arena.reports.text import error_line
from tests.arena.helpers import record

NAMES = ["<script>alert(1)</script>", '=HYPERLINK("x"),"y', "[bold]$\\frac$\x1b[2J\nZoë"]
MESSAGE = "</pre><img src=x onerror=alert(1)>\x1b[31m\n@SUM(A1)"


@pytest.fixture
def games(tmp_path):
    """Each agent beats those after it."""
    played = []
    for one, another in itertools.combinations(NAMES, 2):
        crash = Fault(0, "a", "crash", MESSAGE)
        played += [record(one, another, "a"), record(another, one, "b", leg=1, faults=(crash,))]
    append_games(tmp_path / "games.jsonl", played)
    return tmp_path / "games.jsonl"


def test_the_terminal_has_every_table_and_no_control_codes(colosseum, games):
    text = colosseum("report", games).out
    assert all(title in text for title in ("Standings", "Cross table", "Score by size", "Faults, time and memory"))
    assert "\x1b" not in text
    cross = [line.split()[-3:] for line in text.partition("Cross table")[2].splitlines()[2:5]]
    assert cross == [["-", "2", "2"], ["0", "-", "2"], ["0", "0", "-"]]
    assert "[bold]$\\frac$\\x1b[2J\\nZoë" in text


def test_a_spreadsheet_gets_numbers_and_no_formulas(colosseum, games, tmp_path):
    colosseum("report", games, "--csv", tmp_path / "out.csv")
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert [(float(row["points"]), row["faults_crash"]) for row in rows] == [(4, "0"), (2, "1"), (0, "2")]
    assert (rows[1]["name"], rows[1]["first_fault"]) == (f"'{NAMES[1]}", "'@SUM(A1)")
    assert float(rows[2]["elo"]) < 0
    cross = list(csv.reader((tmp_path / "out-cross.csv").read_text("utf-8-sig").splitlines()))
    assert (cross[0][2], cross[2]) == (f"'{NAMES[1]}", [f"'{NAMES[1]}", "0.0", "", "2.0"])


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links += [value for name, value in attrs if name.endswith(("src", "href")) and not value.startswith("#")]

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("lines", [2, 6], ids=["match", "tournament"])
def test_the_page_stands_alone_and_names_stay_text(colosseum, games, tmp_path, lines):
    games.write_text("".join(games.read_text().splitlines(keepends=True)[:lines]))
    assert colosseum("report", games, "--html", tmp_path / "new/page.html").status == 0
    page = Page(tmp_path / "new/page.html")
    assert {"svg", "table"} <= page.tags
    assert not {"script", "img", "link"} & page.tags
    assert not page.links
    assert NAMES[0] in page.text
    assert "</pre><img src=x onerror=alert(1)>" in page.text


def test_a_report_never_overwrites_its_records(colosseum, games):
    before = games.read_text()
    assert colosseum("report", games, "--html", games).status == colosseum("report", games, "--csv", games).status == 2
    assert games.read_text() == before


def test_a_torn_line_is_mentioned_and_an_empty_file_refused(colosseum, games):
    games.write_text(games.read_text()[:-9])
    run = colosseum("report", games, "--json")
    assert (run.json["games"], run.err) == (5, "note: line 6 is cut short, and is not counted\n")
    games.write_text("")
    assert "holds no games" in colosseum("report", games).err


def test_two_versions_under_one_name_are_pointed_out(colosseum, tmp_path):
    append_games(tmp_path / "games", [record("x", "y", "a", n, digests=(f"v{n}", "same")) for n in range(2)])
    text = colosseum("report", tmp_path / "games").out
    assert ("x stands for 2 different versions" in text, "y stands for" in text) == (True, False)


def test_a_cell_has_the_whole_of_an_exception_of_several_lines():
    frames = 'Traceback (most recent call last):\n  File "a.py", line 1, in step\n    fail()\n'
    assert error_line(f"{frames}ValueError: no move\nfor this board\n") == "ValueError: no move for this board"
    assert error_line("it printed\nand then hung") == "and then hung"
