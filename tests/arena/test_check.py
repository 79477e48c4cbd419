import shlex
import sys
from pathlib import Path

import pytest

from colosseum_survival import Position
from colosseum_survival.arena import Limits, check_agent, course, entrant
from colosseum_survival.arena.check.edge_cases import edge_cases
from colosseum_survival.arena.check.source_rules import read_remarks
from colosseum_survival.arena.files.bundle import Bundle
from colosseum_survival.errors import InputError
from tests.arena.helpers import PATIENT, SAMPLES, START, source, write, write_agent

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
    again = colosseum(*shlex.split(second_move["debug"])[1:], "--json").json
    assert (again["detail"], again["position"]) == (second_move["detail"], second_move["position"])


def test_a_sound_agent_passes_with_its_warnings_and_what_was_not_checked(colosseum, tmp_path):
    run = colosseum("check", write_agent(tmp_path / "mine.py"), *ONE_POSITION)
    assert (run.status, run.json["ok"], run.json["faults"]) == (0, True, [])
    (warning,), (not_checked,) = run.json["warnings"], run.json["not_checked"]
    assert warning.startswith("Fall 2022")
    assert warning.endswith("numpy, os, random, time")
    assert "Python 3.9 and NumPy 1.22" in not_checked


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("class StudentAgent", "class BestAgent", "no class StudentAgent"),
        ('"student_agent"', '"second_agent"', 'registers no "student_agent"'),
        ("self.autoplay = True", "super().__init__()", "self.autoplay = True"),
        ("import numpy as np", "from world import World", "circular"),
        ("import numpy as np", "import simulator", "circular"),
        ("import numpy as np", "import helper", "No module named 'helper'"),
        ("import numpy as np", "import store; store.register_agent('random_agent')(int)", "twice"),
        ("import numpy as np", "name = 'Zoë'", "SyntaxError"),
    ],
)
def test_what_only_the_grading_command_refuses_is_a_fault(tmp_path, old, new, words):
    write(tmp_path / "agents/helper.py", "")
    write(tmp_path / "agents/agent.py", "class Agent:\n    autoplay = True")
    (tmp_path / "agents/student_agent.py").write_bytes(source().replace(old, new).encode("cp1252"))
    result = check_agent(tmp_path, position=START, limits=PATIENT)
    assert ([fault.kind for fault in result.faults], result.moves) == (["course"], 1)
    assert words in result.faults[0].detail


def test_a_project_of_2023_is_told_its_year(colosseum, tmp_path):
    write(tmp_path / "agents/agent.py", "class Agent:\n    def __init__(self):\n        self.autoplay = True")
    agent = write(tmp_path / "agents/student_agent.py", source().replace("self.autoplay = True", "super().__init__()"))
    assert "--rules 2023" in colosseum("check", tmp_path, *ONE_POSITION).json["faults"][0]["detail"]
    write_agent(agent)
    assert "--rules 2023" in colosseum("check", tmp_path, *ONE_POSITION).json["warnings"][0]


def test_what_the_grading_command_takes_is_no_fault(tmp_path):
    inherits_autoplay = write(
        tmp_path / "mine.py",
        source().replace("import os, random, sys, time", "").replace("self.autoplay = True", "super().__init__()"),
    )
    for agent, rules in ((inherits_autoplay, 2023), (SAMPLES / "ok_imports_world.py", 2022)):
        assert check_agent(agent, position=START, limits=Limits.of(rules, time=60)).faults == []


def test_state_that_spoils_the_next_game_of_autoplay_is_found():
    (fault,) = check_agent(SAMPLES / "ok_module_state.py", sizes=6, moves=1, limits=PATIENT).faults
    assert (fault.kind, fault.needs_history, "second game" in fault.situation) == ("crash", True, True)


def test_another_interpreter_gets_no_shims():
    (fault,) = check_agent(
        SAMPLES / "ok_numpy_aliases.py", position=START, limits=PATIENT, python=sys.executable
    ).faults
    assert "has no attribute 'int'" in fault.detail
    with pytest.raises(InputError, match="there is none at"):
        check_agent(SAMPLES / "ok_numpy_aliases.py", python="no/such/python")


def test_the_host_can_run_on_the_courses_python():
    for file in Path(course.__file__).parent.glob("*.py"):
        remarks = read_remarks(Bundle({file.name: file.read_bytes()}, file.name), 2022)
        assert not [remark for remark in remarks if remark.kind == "python"]
        assert "colosseum_survival" not in file.read_text("utf-8")


def test_what_is_plainly_wrong_is_named_and_fails_nothing(colosseum, tmp_path):
    agent = write_agent(tmp_path / "blind.py", "print('info depth 0 nodes 3')")
    run = colosseum("check", agent, "--sizes", 12, *QUICK)
    symptoms = {symptom["kind"]: symptom for symptom in run.json["symptoms"]}
    assert (run.status, list(symptoms)) == (0, ["no_ply", "missed_win"])
    assert symptoms["no_ply"]["text"].startswith("On size 12, its search finished no ply")
    out = colosseum("check", agent, "--time", 60, "--position", symptoms["missed_win"]["position"]).out
    assert "but its play has plain weaknesses" in out
    assert "It plays" in colosseum(*shlex.split(out.partition("colosseum ")[2])).out


def test_time_that_is_left_unused_is_named():
    assert [symptom.kind for symptom in check_agent("minimax:depth=1", sizes=8, limits=PATIENT).symptoms] == [
        "unused_time"
    ]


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
        ("def f(cell: tuple | None): pass", ["python"], ["python"]),
        ("Cell = tuple[int, int] | None", ["python"], ["python"]),
        ("isinstance(1, int | float)", ["python"], ["python"]),
        ("def f(a, set):\n    cell: tuple | None = a | set", [], []),
        ("from __future__ import annotations\ndef f(cell: tuple | None): pass", [], ["import"]),
        ("import numpy as n\ndef f(): n.concat([])", ["python"], ["python"]),
        ("from numpy import bitwise_count as count; count(1)", ["python"], ["python"]),
        ("zip([], [], strict=True); (3).bit_count()", ["python"] * 2, ["python"] * 2),
        ("count = int.bit_count if hasattr(int, 'bit_count') else None", [], []),
        ("try:\n    from numpy import concat\nexcept ImportError:\n    pass", [], []),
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
    (win,) = [move for move in positions[-2].legal_moves() if positions[-2].play(move).is_over() and move.side == 3]
    assert (win.cell, positions[-2].play(win).outcome().winner) == ((0, 1), "a")
    assert {move.cell for move in dead_end.legal_moves()} == {(0, 0), (0, 1)}
