"""Course agents to start from. Each is one of the modules here, with the text of `rules` in place of its import."""

import re
from importlib.resources import files
from typing import Literal

Kind = Literal["alphabeta", "mcts"]


def starter_source(kind: Kind) -> str:
    """One file, which runs on the course's Python 3.9 under either year's imports."""
    agent, rules = (files(__name__).joinpath(f"{name}.py").read_text("utf-8") for name in (kind, "rules"))
    head, search = re.sub(r"from \.rules import .*\n\n", "", agent).split("\n\n\n", 1)
    _, rules = rules.split("\n\n", 1)
    return re.sub(r"  # type: ignore.*", "", "\n\n\n".join([head, rules.rstrip(), "# The search.", search]))
