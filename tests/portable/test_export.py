import ast
import sys
from importlib.resources import files
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings

from colosseum_survival import Move, Position, Side
from colosseum_survival.agents.portable_agent import to_board
from colosseum_survival.portable.course import read_board, safe_seconds
from colosseum_survival.portable.export import MODULES, agent_source, class_name
from tests.helpers import positions


def course_arguments(position):
    cells = range(position.size)
    board = np.array([[[position.board.has_wall((r, c), side) for side in Side] for c in cells] for r in cells])
    board.flags.writeable = False
    return board, tuple(np.array(position.mover)), tuple(np.array(position.opponent))


def load(source, monkeypatch):
    """The agents that a file registers."""
    registered = {}
    store = SimpleNamespace(register_agent=lambda name: lambda agent: registered.setdefault(name, agent))
    monkeypatch.setitem(sys.modules, "store", store)
    monkeypatch.setitem(sys.modules, "agents.agent", SimpleNamespace(Agent=object))
    exec(source, {})
    return registered


@settings(max_examples=25)
@given(positions())
def test_the_course_board_is_read_as_the_rules_read_it(position):
    board, expected = read_board(*course_arguments(position)), to_board(position)
    assert all(np.array_equal(value, vars(expected)[name]) for name, value in vars(board).items())


def test_the_file_plays_as_the_course_asks(monkeypatch):
    agent = load(agent_source(seconds=0.02), monkeypatch)["student_agent"]()
    assert agent.autoplay
    for size in 5, 12, 7:
        position = Position.random(size, 1)
        cell, side = agent.step(*course_arguments(position), position.max_steps)
        assert (type(cell), type(cell[0]), type(side)) == (tuple, int, int)
        assert Move(*cell, side) in position.legal_moves()


def test_the_file_keeps_to_the_course_imports_and_to_python_3_9():
    source = agent_source()
    nodes = list(ast.walk(ast.parse(source, feature_version=(3, 9))))
    assert [ast.unparse(node) for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)] == [
        "import time",
        "import numpy as np",
        "from agents.agent import Agent",
        "from store import register_agent",
    ]
    assert not any(getattr(node, "annotation", None) or getattr(node, "returns", None) for node in nodes)
    assert [word for word in ("bit_count", "bitwise_count", "strict=", "TYPE_CHECKING") if word in source] == []
    assert source.isascii()
    assert len(source) < 4_000_000
    assert '\n@register_agent("student_agent")\nclass StudentAgent(Agent):\n' in source


class WithoutAnnotations(ast.NodeTransformer):
    def visit_AnnAssign(self, node):
        return ast.Assign([node.target], node.value, lineno=0)

    def visit_arg(self, node):
        return ast.arg(node.arg)

    def visit_FunctionDef(self, node):
        node.returns = None
        return self.generic_visit(node)


def test_the_file_is_the_package_code_and_no_name_is_defined_twice():
    exported, names = ast.unparse(ast.parse(agent_source())), []
    for module in MODULES:
        tree = ast.parse(files("colosseum_survival").joinpath(f"{module}.py").read_text("utf-8"))
        for node in WithoutAnnotations().visit(tree).body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Assign):
                assert ast.unparse(node) in exported
                names += [node.name] if hasattr(node, "name") else ast.unparse(node.targets[0]).strip("()").split(", ")
    assert len(names) == len(set(names))


@pytest.mark.parametrize(("limit", "seconds"), [(2, 1.75), (30, 26.95), (0.1, 0.05)])
def test_it_leaves_a_margin(limit, seconds):
    assert safe_seconds(limit) == pytest.approx(seconds)


@pytest.mark.parametrize(
    ("name", "expected"),
    [("student_agent", "StudentAgent"), ("search", "SearchAgent"), ("None", "NoneAgent"), ("Agent", "AgentAgent")],
)
def test_the_class_hides_nothing(name, expected):
    assert class_name(name) == expected
