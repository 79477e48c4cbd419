import json
from random import Random

import pytest

from colosseum_survival import Engine, Position
from colosseum_survival.errors import InputError
from colosseum_survival.networks.constants import DEFAULTS, NAMES, bounds_of
from tests.engine.reference import late_positions, truth, verdict
from tests.helpers import position_after

POSITIONS = [Position.random(6, seed=1), *(position_after(8, seed, 14) for seed in range(3))]


def found(constants, **limit):
    results = [Engine(table_mb=1, constants=constants).search(position, **limit) for position in POSITIONS]
    return [(result.line, result.score, result.nodes) for result in results]


def test_every_constant_has_a_shipped_value():
    assert tuple(DEFAULTS) == NAMES


@pytest.mark.parametrize("name", NAMES)
def test_every_constant_changes_its_search(name):
    limit = {"depth": 4} if name.startswith("reduction_") else {"nodes": 1500}
    assert any(found({name: value}, **limit) != found(None, **limit) for value in bounds_of(name))


@pytest.mark.parametrize("seed", range(8))
def test_no_constants_within_their_bounds_break_a_proof(seed):
    rng = Random(seed)
    engine = Engine(table_mb=1, constants={name: rng.choice(bounds_of(name)) for name in NAMES})
    for position in late_positions(120)[seed::8]:
        assert engine.search(position, nodes=2000).proven in (None, verdict(truth(position)))
    assert engine.search(POSITIONS[0], nodes=5000).move in POSITIONS[0].legal_moves()


def test_constants_may_be_a_file_as_windows_saves_it(tmp_path):
    (path := tmp_path / "mine.json").write_text(json.dumps({"temperature": 1}, indent=1), "utf-16", newline="\r\n")
    assert found(path, nodes=300) == found({"temperature": 1}, nodes=300)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"temperatur": 1}', "no constant 'temperatur'"),
        ('{"temperature": NaN}', "temperature must be a number"),
        ('{"temperature": 0}', "temperature must be a number"),
        ('{"temperature": true}', "temperature must be a number"),
        ("[1]", "one object"),
        ("temperature = 1", "not a JSON file"),
    ],
)
def test_bad_constants_are_refused(tmp_path, text, words):
    (path := tmp_path / "mine.json").write_text(text)
    with pytest.raises(InputError, match=words):
        Engine(constants=path)
