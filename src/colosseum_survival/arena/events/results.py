"""The result of a file of records."""

import os
from collections.abc import Callable

from colosseum_survival.arena.events.match import MatchResult
from colosseum_survival.arena.events.tournament import TournamentResult
from colosseum_survival.arena.record_file import FilePath, read_games
from colosseum_survival.arena.stats.tally import Tally
from colosseum_survival.errors import InputError


def read_result(path: FilePath, on_torn_line: Callable[[int], None] | None = None) -> MatchResult | TournamentResult:
    """Add up a file of records, which may still be growing.

    Args:
        path: The file.
        on_torn_line: Called with the number of the last line, if that was cut short and is not counted.

    Returns:
        A `MatchResult` if the games are between two agents and nobody was left out, and otherwise a `TournamentResult`.

    Raises:
        InputError: The file can't be read, or holds no games.
        RecordError: A line is not a record.
    """
    tally = Tally(read_games(path, on_torn_line), os.fspath(path))
    if not tally.games:
        raise InputError(f"{path} holds no {'finished ' * bool(tally.unfinished)}games")
    if len(tally.agents) > 2 or tally.excluded:
        return TournamentResult(tally, {name: str(why.reason) for name, why in tally.excluded.items()})
    first, second = tally.agents
    return MatchResult(first, second, tally)
