"""The check itself: by fingerprints where they agree, and else by putting the recorded games to the agent again."""

import contextlib
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from colosseum_survival.arena.entrants import Entrant
from colosseum_survival.arena.events.resume.built_in import RELEASED, play_of
from colosseum_survival.arena.events.resume.python_code import Reach
from colosseum_survival.arena.files.fingerprints import digest_of, file_digest
from colosseum_survival.arena.limits import Limits
from colosseum_survival.arena.records import FIRST_RELEASE, LOCAL, Game

UNKNOWN = "unknown"
_LONG_SECONDS = 30


@dataclass
class Past:
    """What a file's games say of one agent."""

    digests: set[str | None] = field(default_factory=set)
    digest: str | None = None
    code: str | None = None
    """Of its last game. The run that played that one checked those before it."""

    def add(self, game: Game, seat: int) -> None:
        self.digest, self.code = (both[seat] if both else None for both in (game.digests, game.code))
        self.digests.add(self.digest)


def code_of(entrant: Entrant) -> str | None:
    """The fingerprint of what plays, beyond its `digest`. That of a course agent covers all of it."""
    if entrant.kind:
        return play_of(entrant.kind)
    if program := entrant.program:
        others = sorted((name, file_digest(path)) for path, name in program.other_files.items())
        return digest_of([others, program.is_ours and play_of("engine")]) if others or program.is_ours else None
    return (Reach(entrant.make).digest or UNKNOWN) if entrant.make else None


def why_changed(
    entrant: Entrant, past: Past, games: Callable[[], Iterable[Game]], limits: Limits, seconds: float
) -> str | None:
    """None if the file's `games`, in which it thought for so many `seconds`, are those that it would play now."""
    is_python = bool(entrant.make) and not entrant.kind
    others = {digest for digest in past.digests - {entrant.digest} if digest or not entrant.make}
    if any(not (is_python and str(digest).startswith(LOCAL)) for digest in others):
        return f"{entrant.path or entrant.name} has been edited since its games were played"
    code = past.code
    if entrant.kind and code in (None, FIRST_RELEASE):
        code = RELEASED[code].get(entrant.kind)
    elif code == FIRST_RELEASE:
        code = None
    if code == entrant.code != UNKNOWN and past.digest == entrant.digest:
        return None
    if seconds > _LONG_SECONDS:
        message = f"{entrant.name} may have changed, so it plays its moves again, for up to {seconds / 60:.0f} min"
        warnings.warn(message, stacklevel=2)
    for number, game in enumerate(games(), 1):
        if entrant.name in (game.a, game.b) and (ply := _first_difference(entrant, game, limits)) is not None:
            is_known = (code or entrant.kind) and UNKNOWN not in (code, entrant.code)
            doubt = "has been edited or upgraded" if is_known else "may have changed, as no fingerprint can tell,"
            where = f"move {ply + 1} of game {number}"
            return f"{entrant.name} {doubt} since its games were played: it now differs at {where}"
    return None


def _first_difference(entrant: Entrant, game: Game, limits: Limits) -> int | None:
    """The first ply at which it does not do what the record says. A fault of time or memory says nothing."""
    player = "a" if game.a == entrant.name else "b"
    faults = {fault.ply: fault.kind for fault in game.faults if fault.player == player}
    seed = game.seeds["ab".index(player)] if game.seeds else 0
    with contextlib.closing(entrant.seat(seed, limits, lambda line: None)) as seat:
        if seat.load().fault or faults.get(0) == "load":
            return 0
        for ply, position in enumerate(game.positions()):
            if position.turn == player and (ply < len(game.moves) or faults.get(ply) in ("illegal", "crash")):
                move = seat.ask(position, limits.seconds(ply)).move
                now = move if move in position.legal_moves() else None
                if faults.get(ply) != "late" and now != (None if ply in faults else game.played()[ply]):
                    return ply
    return None


def former_names(entrants: Sequence[Entrant], names: Sequence[str], pasts: dict[str, Past]) -> list[str]:
    """`names`, but a course agent keeps the name that its files played under, as an older version read a class."""
    unclaimed = {name: past.digest for name, past in pasts.items() if name not in names}

    def former(entrant: Entrant, name: str) -> str:
        same = [old for old, digest in unclaimed.items() if entrant.bundle and digest == entrant.digest]
        same = [old for old in same if len(same) == 1 or name.lower() in old.lower()]
        rivals = [other for other in entrants if same and other.digest == entrant.digest]
        if name in pasts or len(same) != 1 or (len(rivals) > 1 and name.lower() not in same[0].lower()):
            return name
        del unclaimed[same[0]]
        return same[0]

    return [former(entrant, name) for entrant, name in zip(entrants, names, strict=True)]
