"""Train a small policy by self-play in the vector environment, and enter it in a refereed match.

python examples/train_policy.py [SECONDS]

The policy is one 5x5 convolution, from the planes around a cell to the logits of its four sides. It learns by
REINFORCE, in NumPy alone.
"""

import sys
import time

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from colosseum_survival import rl
from colosseum_survival.arena import run_match

SIZE, COUNT, RATE, DISCOUNT = 6, 256, 0.01, 0.8


def patches(planes: np.ndarray) -> np.ndarray:
    """From boards by rows by columns by planes, to boards by cells by the 175 numbers around each."""
    padded = np.pad(planes.astype(np.float32), ((0, 0), (2, 2), (2, 2), (0, 0)))
    return sliding_window_view(padded, (5, 5, 7), (1, 2, 3)).reshape(len(planes), -1, 175)


def train(seconds: float) -> np.ndarray:
    env, rng, deadline = rl.vector_env(COUNT, SIZE), np.random.default_rng(1), time.monotonic() + seconds
    weights = np.zeros((175, 4), np.float32)
    traces = np.zeros((COUNT, 175, 4), np.float32)  # of each game's gradients so far, for the side that moved last
    observation, _ = env.reset(seed=1)
    ended = np.zeros(COUNT, bool)
    while time.monotonic() < deadline:
        seen = patches(observation["observation"])
        logits = np.where(observation["action_mask"], (seen @ weights).reshape(COUNT, -1), -np.inf)
        chances = np.exp(logits - logits.max(1, keepdims=True))
        chances /= chances.sum(1, keepdims=True)
        actions = (logits + rng.gumbel(size=logits.shape)).argmax(1)
        chances[np.arange(COUNT), actions] -= 1
        traces = -DISCOUNT * traces - seen.transpose(0, 2, 1) @ chances.reshape(COUNT, -1, 4)
        traces[ended] = 0  # this step only starts those games again
        observation, rewards, ended, _, _ = env.step(actions)
        weights += RATE * np.tensordot(rewards, traces, 1)
    return weights


if __name__ == "__main__":
    weights = train(float(sys.argv[1]) if sys.argv[1:] else 120)
    player = rl.policy_entrant(lambda observation: patches(observation["observation"][None]) @ weights, "learner")
    print("Won-tied-lost against random:", run_match(player, "random", games=200, sizes=SIZE, seed=1, jobs=1).score)
