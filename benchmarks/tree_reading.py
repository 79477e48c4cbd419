"""The processor time to read a tree of 100,000 leaves in each common notation, as the least of three runs.

python benchmarks/tree_reading.py
"""

import json
from functools import partial
from time import process_time
from timeit import repeat

from colosseum_survival.games.trees import parse_tree, random_tree
from colosseum_survival.search import Tree

BRANCHING, DEPTH = 10, 5


def texts(tree: Tree) -> dict[str, str]:
    words = [f"N{index}" if node.children else node.value for index, node in enumerate(tree.nodes)]
    children = {
        words[i]: [words[child] for child in node.children] for i, node in enumerate(tree.nodes) if node.children
    }

    def record(index: int) -> object:
        node = tree.nodes[index]
        return {"children": list(map(record, node.children))} if node.children else {"value": node.value}

    return {
        "brackets": str(tree),
        "row": " ".join(str(words[leaf]) for leaf in tree.leaves),
        "outline": "\n".join(f"{'  ' * node.depth}{word}" for node, word in zip(tree.nodes, words, strict=True)),
        "edge list": "\n".join(f"{name}: {' '.join(map(str, listed))}" for name, listed in children.items()),
        "dictionary": json.dumps(children),
        "records": json.dumps(record(0)),
    }


if __name__ == "__main__":
    tree = random_tree(BRANCHING, DEPTH, seed=1)
    for notation, text in texts(tree).items():
        read = partial(parse_tree, text, branching=BRANCHING if notation == "row" else None)
        seconds = min(repeat(read, "import gc; gc.enable()", process_time, repeat=3, number=1))
        print(f"{notation:12} {seconds:.2f} s", flush=True)
