"""Programs written against the released version keep working. Anything may be added, and nothing taken away."""

import json
from pathlib import Path

import pytest

from tests.pins import surface

RELEASED = json.loads(Path(__file__).with_name("released.json").read_text("utf-8"))
EXTRAS = {"rl.": "pettingzoo", "games.openspiel.": "pyspiel"}


def breaks(old, new):
    """Why a call that suited the parameters `old` may not suit `new`. A default may become None, for "as before"."""
    old_defaults, new_defaults = (dict(p.partition("=")[::2] for p in side if p != "*") for side in (old, new))
    old_order, new_order = ([p.partition("=")[0] for p in side[: [*side, "*"].index("*")]] for side in (old, new))
    if new_order[: len(old_order)] != old_order:
        yield f"the order was {old_order}"
    for name, default in old_defaults.items():
        if name not in new_defaults:
            yield f"{name} is gone"
        elif default and new_defaults[name] not in (default, "None"):
            yield f"{name} defaulted to {default}"
    for name, default in new_defaults.items():
        if name not in old_defaults and not default and not name.startswith("*"):
            yield f"{name} is new and required"


@pytest.mark.parametrize(
    ("new", "is_broken"),
    [
        ("a b=1 * c=2", False),
        ("a b=1 c=2 d=3 * e=4", False),
        ("a=0 b=None * c=2", False),
        ("b=1 a=0 * c=2", True),
        ("a * b=1 c=2", True),
        ("a b=1", True),
        ("a b * c=2", True),
        ("a b=5 * c=2", True),
        ("a b=1 * c=2 d", True),
    ],
)
def test_the_pin_allows_additions_and_nothing_else(new, is_broken):
    assert any(breaks(["a", "b=1", "*", "c=2"], new.split())) == is_broken


@pytest.mark.parametrize("path", RELEASED["names"])
def test_an_offered_name_keeps_its_members_and_parameters(path):
    for prefix, extra in EXTRAS.items():
        if path.startswith(prefix):
            pytest.importorskip(extra)
    thing = surface.find(path)
    now = {"": surface.parameters(thing)} | surface.members(thing)
    for member, old in RELEASED["names"][path].items():
        assert member in now
        assert not list(breaks(old, now[member]) if old is not None else ()), member
    if path not in surface.DOCUMENTED:
        package, dot, name = path.rpartition(".")
        assert name in surface.find(f"{package}{dot}__all__")


@pytest.mark.parametrize("name", RELEASED["agents"])
def test_an_agent_keeps_its_options(name):
    assert set(RELEASED["agents"][name]) <= set(surface.agent_options(name))


def test_every_command_keeps_its_arguments_and_flags():
    commands = surface.commands()
    for name, old in RELEASED["commands"].items():
        new = commands[name]
        assert len(new["arguments"]) >= len(old["arguments"]), name
        assert sum(new["arguments"]) <= sum(old["arguments"]), name
        assert old["flags"].items() <= new["flags"].items(), name
        assert set(new["required_flags"]) <= set(old["required_flags"]), name


@pytest.mark.parametrize("run", RELEASED["json"])
def test_an_answer_keeps_its_json_keys(run):
    found = surface.keys(surface.json_answer(run))
    missing = set(RELEASED["json"][run]) - found
    if run.startswith("review"):  # what a review finds depends on the engine, so a list may be empty this time
        filled = {key.rpartition(".")[0] for key in found}
        missing = {key for key in missing if key.rpartition(".")[0] in filled}
    assert not missing
