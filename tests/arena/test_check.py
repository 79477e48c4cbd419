import shlex

import pytest

from colosseum_survival import Position
from colosseum_survival.arena import check_agent, entrant
from colosseum_survival.arena.check.edge_cases import edge_cases
from colosseum_survival.arena.check.source_rules import read_remarks
from tests.arena.helpers import SAMPLES, START, write, write_agent

QUICK = ("--time", 60, "--json")
ONE_POSITION = (*QUICK, "--position", START)


def test_failures_come_with_commands_that_reproduce_them(colosseum, tmp_path):
    step = """
        self.turn = getattr(self, "turn", 0) + 1
        if len(sides) == 1 and my_pos == (5, 5):
            raise IndexError("cornered")
        if self.turn == 2:
            return None
    """
    run = colosseum("check", write_agent(tmp_path / "my agent.py", step), "--sizes", 6, *QUICK)
    cornered, second_move = run.json["faults"]
    assert (run.status, run.json["ok"]) == (1, False)
    assert (cornered["kind"], Position.parse(cornered["position"]).mover) == ("crash", (5, 5))
    assert (cornered["needs_history"], second_move["needs_history"], second_move["kind"]) == (False, True, "illegal")
    (again,) = colosseum(*shlex.split(cornered["reproduce"])[1:], "--json").json["faults"]
    assert (again["detail"], again["position"]) == (cornered["detail"], cornered["position"])
    assert "--sizes=6" in second_move["reproduce"]


def test_a_sound_agent_passes_with_warnings_apart(colosseum):
    run = colosseum("check", SAMPLES / "ok_no_autoplay.py", "--rules", 2023, *ONE_POSITION)
    assert (run.status, run.json["ok"], run.json["faults"]) == (0, True, [])
    assert "autoplay" in run.json["warnings"][0]


def test_every_size_is_tried():
    result = check_agent(lambda position: None if position.size == 9 else position.legal_moves()[0])
    assert [Position.parse(fault.position).size for fault in result.faults] == [9]


@pytest.mark.parametrize(
    ("name", "kind"),
    [("ok_position_list.py", "types"), ("bad_child_process.py", "background"), ("bad_syntax_error.py", "load")],
)
def test_what_the_course_would_not_take(colosseum, name, kind):
    run = colosseum("check", SAMPLES / name, *ONE_POSITION)
    assert (run.status, [fault["kind"] for fault in run.json["faults"]]) == (1, [kind])


def test_a_hang_ends_the_check(colosseum):
    run = colosseum("check", SAMPLES / "bad_endless_loop.py", "--time", 0.1, "--grace", 0.1, "--jobs", 1)
    assert run.status == 1
    assert "Tried 1 move." in run.out
    assert "hang, shut in by the opponent" in run.out


@pytest.mark.parametrize(
    ("line", "faults_2022", "faults_2023"),
    [
        ("from copy import deepcopy; import numpy.linalg", [], []),
        ("from copy import copy", [], ["import"]),
        ("def f():\n    import math", [], ["import"]),
        ("__import__('heapq')", [], ["import"]),
        ("from .helper import x", [], ["import"]),
        ("import world, matplotlib", [], ["import", "import"]),
        ("import scipy", ["import"], ["import"]),
        ("match 1:\n    case 1: pass", ["python"], ["python"]),
    ],
)
def test_each_year_has_its_own_imports(tmp_path, line, faults_2022, faults_2023):
    write(tmp_path / "helper.py", "x = 1")
    bundle = entrant(write(tmp_path / "mine.py", f"import sys, time\nfrom store import register_agent\n{line}")).bundle
    found = [[remark.kind for remark in read_remarks(bundle, rules) if remark.is_fault] for rules in (2022, 2023)]
    assert found == [faults_2022, faults_2023]


@pytest.mark.parametrize("size", range(4, 13))
def test_the_edge_cases_are_what_they_say(size):
    positions = [position for _, position in edge_cases((size,), 2022)]
    assert not any(position.is_over() for position in positions)
    shut_in, _, corner, dead_end, *_ = positions
    assert len(shut_in.legal_moves()) == len(corner.legal_moves()) == 1
    assert {move.cell for move in dead_end.legal_moves()} == {(0, 0), (0, 1)}
