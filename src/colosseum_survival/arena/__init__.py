"""The referee, matches, tournaments, their records and their statistics.

Names are imported on first use, since every course agent's process starts by importing this package.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from colosseum_survival.arena.check.checker import CheckResult as CheckResult
    from colosseum_survival.arena.check.checker import check_agent as check_agent
    from colosseum_survival.arena.entrants import Entrant as Entrant
    from colosseum_survival.arena.entrants import entrant as entrant
    from colosseum_survival.arena.events.event import Progress as Progress
    from colosseum_survival.arena.events.match import MatchResult as MatchResult
    from colosseum_survival.arena.events.match import run_match as run_match
    from colosseum_survival.arena.events.results import read_result as read_result
    from colosseum_survival.arena.events.tournament import Standing as Standing
    from colosseum_survival.arena.events.tournament import TournamentResult as TournamentResult
    from colosseum_survival.arena.events.tournament import run_tournament as run_tournament
    from colosseum_survival.arena.limits import Limits as Limits
    from colosseum_survival.arena.record_file import append_games as append_games
    from colosseum_survival.arena.record_file import read_games as read_games
    from colosseum_survival.arena.records import Fault as Fault
    from colosseum_survival.arena.records import Game as Game
    from colosseum_survival.arena.records import RecordError as RecordError
    from colosseum_survival.arena.referee import Turn as Turn
    from colosseum_survival.arena.referee import play_game as play_game
    from colosseum_survival.arena.stats.elo import Estimate as Estimate
    from colosseum_survival.arena.stats.elo import Sprt as Sprt
    from colosseum_survival.arena.stats.elo import elo_of as elo_of
    from colosseum_survival.arena.stats.elo import estimate_elo as estimate_elo
    from colosseum_survival.arena.stats.elo import score_of as score_of
    from colosseum_survival.arena.stats.elo import wilson_interval as wilson_interval

_HOMES = {
    "check.checker": "CheckResult check_agent",
    "stats.elo": "Estimate Sprt elo_of estimate_elo score_of wilson_interval",
    "entrants": "Entrant entrant",
    "events.event": "Progress",
    "limits": "Limits",
    "events.match": "MatchResult run_match",
    "record_file": "append_games read_games",
    "records": "Fault Game RecordError",
    "referee": "Turn play_game",
    "events.results": "read_result",
    "events.tournament": "Standing TournamentResult run_tournament",
}
_MODULE_OF = {name: module for module, names in _HOMES.items() for name in names.split()}
__all__ = sorted(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_MODULE_OF[name]}"), name)
