"""Reinforcement learning: a PettingZoo environment, and a way to put a trained policy into a match.

Only the environment needs PettingZoo, so it is imported on first use.
"""

from typing import TYPE_CHECKING

from colosseum_survival.rl.encoding import Encoding, Observation
from colosseum_survival.rl.policy import PolicyAgent, policy_entrant

if TYPE_CHECKING:
    from colosseum_survival.rl.environment import ColosseumEnv, env
else:

    def __getattr__(name: str) -> object:
        if name not in ("ColosseumEnv", "env"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from colosseum_survival.rl import environment

        return getattr(environment, name)


__all__ = ["ColosseumEnv", "Encoding", "Observation", "PolicyAgent", "env", "policy_entrant"]
