"""The batches' speed, as a share of the engine's own nodes a second, and the memory of many evaluations.

python benchmarks/batches.py [MILLIONS] [PYTHON]

PYTHON is one that has Pgx, whose Othello is then stepped on one core too.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable

import numpy as np
import psutil

from colosseum_survival import Boards, Engine, rl

COUNT = 1024
PGX = """
import time, jax, jax.numpy as jnp, pgx
env = pgx.make("othello")
step, states, spent = jax.jit(jax.vmap(env.step)), jax.vmap(env.init)(jax.random.split(jax.random.key(0), 1024)), []
for ply in range(50):
    actions = jax.random.categorical(jax.random.key(ply), jnp.log(states.legal_action_mask * 1.0)).block_until_ready()
    began = time.perf_counter()
    states = jax.block_until_ready(step(states, actions))
    spent.append(time.perf_counter() - began)
print(1024 * 48 / sum(spent[2:]))
"""


def rate(work: Callable[[], int]) -> float:
    """The best of three, after a first run that loads the kernels."""
    rates = []
    for _ in range(4):
        began = time.perf_counter()
        rates.append(work() / (time.perf_counter() - began))
    return max(rates[1:])


def middle_games(size: int, count: int) -> Boards:
    """After a few moves drawn from the policy."""
    boards, rng = Boards.random(size, count, seed=1), np.random.default_rng(1)
    for _ in range(size):
        policy = Engine(table_mb=1).evaluate(boards).policy
        boards = boards.play((policy / rng.exponential(size=policy.shape)).argmax(1))
        boards = boards[~boards.outcomes().over]
    return boards


def steps_a_second(size: int) -> float:
    """Of random play. Drawing the actions is the learner's work, and is not timed."""
    env, rng, spent = rl.vector_env(COUNT, size), np.random.default_rng(1), 0.0
    observation, _ = env.reset(seed=1)
    for _ in range(150):
        actions = (observation["action_mask"] * (1 + rng.random(observation["action_mask"].shape, np.float32))).argmax(
            1
        )
        began = time.perf_counter()
        observation, *_ = env.step(actions)
        spent += time.perf_counter() - began
    return 150 * COUNT / spent


def row(size: int) -> str:
    boards, one, two = middle_games(size, 4 * COUNT), Engine(), Engine(threads=2)
    engine = rate(lambda: one.clear() or sum(one.search(position, nodes=100_000).nodes for position in boards[:4]))
    rates = [
        rate(lambda: len(one.evaluate(boards).value)),
        rate(lambda: len(one.evaluate(boards, policy=False).value)),
        *(rate(lambda e=e: sum(result.nodes for result in e.search_many(boards, nodes=100))) for e in (one, two)),
        steps_a_second(size),
    ]
    return f"| {size} | {engine:,.0f} | " + " | ".join(f"{each:,.0f} ({each / engine:.2f})" for each in rates) + " |"


def main(millions: str = "10", python: str | None = None) -> None:
    print("| Size | Nodes | `evaluate` | Without the policy | `search_many` | On two threads | Steps |")
    print(*map(row, (6, 9, 12)), sep="\n")
    if python:
        steps = subprocess.check_output([python, "-c", PGX], preexec_fn=lambda: os.sched_setaffinity(0, {0}))
        print(f"Pgx's Othello: {float(steps):,.0f} steps a second")
    engine, sizes = Engine(), []
    for piece in range(100 * int(millions)):
        engine.evaluate(Boards.random(9, 10_000, seed=piece))
        sizes.append(psutil.Process().memory_info().rss / 2**20)
    print(
        f"Evaluating {millions} million: {max(sizes[:10]):.0f} MB in the first ten pieces, {max(sizes):.0f} MB at most"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
