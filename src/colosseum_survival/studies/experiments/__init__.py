"""The studies of the classic agents: seven claims, each answered with games."""

from colosseum_survival.studies.experiments.plan import CLAIMS
from colosseum_survival.studies.experiments.running import Findings, run_experiments

__all__ = ["CLAIMS", "Findings", "run_experiments"]
