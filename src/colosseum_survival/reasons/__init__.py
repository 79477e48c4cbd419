"""Why a move is good or bad, in the game's own terms. Importing this does not load the engine."""

from colosseum_survival.reasons.analyst import Analyst, Assessment
from colosseum_survival.reasons.attempts import Attempt, retry
from colosseum_survival.reasons.hints import hint, why_good
from colosseum_survival.reasons.mistakes import why_bad
from colosseum_survival.reasons.why import Why

__all__ = ["Analyst", "Assessment", "Attempt", "Why", "hint", "retry", "why_bad", "why_good"]
