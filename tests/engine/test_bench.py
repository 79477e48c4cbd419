"""The searches' fingerprints. A change that moves one needs games: see docs/engine-testing.md."""

from pathlib import Path

import pytest

from colosseum_survival import Engine
from colosseum_survival.engine.bench import SIZES, bench, bench_positions, total

FORMAT_1 = Path(__file__).parent.parent / "samples" / "training" / "weights-format-1.npz"


@pytest.mark.parametrize(
    ("evaluation", "depth", "nodes", "expected"),
    [
        ("learned", None, 3000, (63000, 291629643)),
        ("learned", 4, None, (35763, 2341557732)),
        ("territory", 5, None, (818582, 3538880255)),
    ],
)
def test_the_node_count_and_the_fingerprint_are_pinned(evaluation, depth, nodes, expected):
    speed = total(bench(evaluation, depth, nodes).values())
    assert (speed.nodes, speed.fingerprint) == expected


def test_weights_of_format_1_search_the_tree_that_they_always_did():
    engine = Engine(weights=FORMAT_1)
    counts = [engine.search(position, depth=5).nodes for size in SIZES for position in bench_positions(size)]
    assert sum(counts) == 121_743
