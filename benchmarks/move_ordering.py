"""The leaves that alpha-beta reads against depth, for three orders of moves. Draws the tutorial's plot.

python benchmarks/move_ordering.py docs/images/ordering.svg
"""

import sys
from pathlib import Path
from statistics import mean

from colosseum_survival.draw import palette
from colosseum_survival.draw.plots import plain_log_ticks, save, styled_figure
from colosseum_survival.games.trees import TreeGame, random_tree, reorder, uncuttable_tree
from colosseum_survival.search import Tree, alphabeta

BRANCHING, DEPTHS, RANDOM_TREES = 4, range(1, 8), 10


def leaves_read(tree: Tree) -> int:
    return alphabeta(TreeGame(tree), 0).leaves


def measure() -> dict[str, list[float]]:
    return {
        "worst case": [leaves_read(uncuttable_tree(BRANCHING, depth, seed=0)) for depth in DEPTHS],
        f"random order, mean of {RANDOM_TREES} trees": [
            mean(leaves_read(random_tree(BRANCHING, depth, seed)) for seed in range(RANDOM_TREES)) for depth in DEPTHS
        ],
        "best order": [leaves_read(reorder(random_tree(BRANCHING, depth, seed=0), "best")) for depth in DEPTHS],
    }


def plot(measured: dict[str, list[float]], path: Path) -> None:
    fewest = [BRANCHING ** -(-depth // 2) + BRANCHING ** (depth // 2) - 1 for depth in DEPTHS]
    with styled_figure() as figure:
        axes = figure.subplots()
        axes.plot(DEPTHS, [BRANCHING**depth for depth in DEPTHS], "--", color=palette.MUTED, lw=1, label="b^d")
        axes.plot(DEPTHS, fewest, ":", color=palette.INK, lw=1.2, label="b^ceil(d/2) + b^floor(d/2) - 1")
        for (name, leaves), marker in zip(measured.items(), "^os", strict=True):
            axes.plot(DEPTHS, leaves, marker, label=name)
        axes.set(yscale="log", xlabel="depth d", title=f"Leaves read by alpha-beta, with b = {BRANCHING} moves a node")
        plain_log_ticks(axes.yaxis)
        axes.legend()
        save(figure, path)


if __name__ == "__main__":
    results = measure()
    for order, counts in results.items():
        print(f"{order}: {', '.join(f'{count:,.0f}' for count in counts)}")
    if len(sys.argv) > 1:
        plot(results, Path(sys.argv[1]))
