"""Every route of version 0.1.0, with a request that it took and the keys that it answered with."""

import pytest

START = ".r../..d./..r./..r.:0,0:3,3:a"
GAME = {"start": START, "moves": ["1,1,r"]}
TREE = {"tree": "3 5 2 9", "branching": "2", "root": "min", "order": "best", "strict": "1", "fail_hard": "1"}
FRAME = "position size turn pawns walls moves territory outcome"
TRACE = "root extent nodes states steps pseudocode best_line pruned"


@pytest.mark.parametrize(
    ("path", "body", "keys"),
    [
        ("start", {"size": 4}, FRAME),
        ("compose", {"size": 4, "walls": ["0,0,r"], "a": "0,0", "b": "3,3", "turn": "a"}, FRAME),
        ("game", GAME, "frames"),
        ("agents", {}, "agents usual"),
        ("move", {"position": START, "agent": "engine:level=3"}, "move"),
        ("analyse", {"position": START}, "lines depth nodes seconds"),
        ("review", GAME, "prospects mistakes"),
        ("record", GAME | {"a": "human", "b": "random"}, "text"),
        ("records", GAME | {"a": "x", "b": "y", "winner": "a"}, "games torn_line"),
        ("trace", TREE | {"usual_root": "min"}, TRACE),
        ("trace", {"game": "tictactoe", "state": "x...o...x", "depth": 2, "width": 2}, TRACE),
        ("diagram", TREE | {"steps": 3}, "svg"),
        ("practice", TREE | {"values": {"1": "5"}, "cuts": [6]}, "right text node step"),
        ("generate", {"branching": 2, "depth": 2, "uncuttable": "on", "root": "min"}, "tree"),
    ],
)
def test_a_released_route_takes_its_request_and_keeps_its_keys(ask, path, body, keys):
    assert set(keys.split()) <= set(ask(path, **body))
