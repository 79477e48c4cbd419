"""The search's fingerprint. A change that moves it needs games: see docs/strength.md."""

import pytest

from colosseum_survival.engine.bench import bench


@pytest.mark.parametrize(("evaluation", "depth", "nodes"), [("learned", 5, 121_743), ("territory", 5, 804_660)])
def test_the_node_count_is_pinned(evaluation, depth, nodes):
    assert sum(speed.nodes for speed in bench(evaluation, depth).values()) == nodes
