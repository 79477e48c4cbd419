"""The searches' fingerprints. A change that moves one needs games: see docs/engine-testing.md."""

from pathlib import Path

import pytest

from colosseum_survival import Engine
from colosseum_survival.engine.bench import SIZES, bench, bench_positions, total

STORED = Path(__file__).parent.parent / "samples" / "training"


@pytest.mark.parametrize(
    ("evaluation", "depth", "nodes", "expected"),
    [
        ("learned", None, 3000, (63000, 2019741689)),
        ("learned", 4, None, (34345, 1667032152)),
        ("territory", 5, None, (742341, 3251433082)),
    ],
)
def test_the_node_count_and_the_fingerprint_are_pinned(evaluation, depth, nodes, expected):
    speed = total(bench(evaluation, depth, nodes).values())
    assert (speed.nodes, speed.fingerprint) == expected


@pytest.mark.parametrize(
    ("version", "depth", "nodes"),
    [(1, 5, 121_743), (4, 4, 38_918), (6, 4, 50_768)],
)
def test_stored_weights_of_every_format_search_the_tree_that_they_always_did(version, depth, nodes):
    engine = Engine(weights=STORED / f"weights-format-{version}.npz")
    counts = [engine.search(position, depth=depth).nodes for size in SIZES for position in bench_positions(size)]
    assert sum(counts) == nodes
