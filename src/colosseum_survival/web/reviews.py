"""Requests for the reasons behind moves: a game's review, another try at one of its mistakes, and a hint."""

import time

from fastapi import APIRouter, Request
from fastapi.responses import StreamingResponse

from colosseum_survival import reasons
from colosseum_survival.cores import free_cores
from colosseum_survival.reasons import Attempt, Why
from colosseum_survival.rules import Move
from colosseum_survival.studies.review import Mistake, Review, review_game
from colosseum_survival.studies.review.report import where_it_was_lost
from colosseum_survival.web.boards import GameRequest
from colosseum_survival.web.pool import Answer, JobContext
from colosseum_survival.web.searches import PositionRequest, run_job

_REPORT_SECONDS = 0.2

router = APIRouter()


class ReviewRequest(GameRequest):
    walks: tuple[int, ...] = ()
    """The plies at which a random walk stood in for a fault."""


class RetryRequest(PositionRequest):
    move: str
    better: str


@router.post("/review")
async def review(asked: ReviewRequest, request: Request) -> StreamingResponse:
    """A review is bounded by its count of nodes. It reports each finding as soon as it is found."""
    start = asked.positions()[0]

    def job(context: JobContext) -> Answer:
        reported, due = 0, 0.0

        def report(so_far: Review) -> None:
            nonlocal reported, due
            count = len(so_far.mistakes(None)) + bool(so_far.slips)
            if not so_far.complete and (count > reported or time.monotonic() > due):
                context.report(_review(so_far, asked.walks))
                reported, due = count, time.monotonic() + _REPORT_SECONDS

        return _review(review_game(start, asked.moves, stop=context.stop, on_progress=report), asked.walks)

    return run_job(request, job)


@router.post("/retry")
async def retry(asked: RetryRequest, request: Request) -> StreamingResponse:
    position, move, better = asked.game_in_play(), Move.parse(asked.move), Move.parse(asked.better)
    return run_job(request, lambda context: verdict(reasons.retry(position, move, better, stop=context.stop)))


@router.post("/hint")
async def hint(asked: PositionRequest, request: Request) -> StreamingResponse:
    position = asked.game_in_play()

    def job(context: JobContext) -> Answer:
        return explained(reasons.hint(position, threads=free_cores(), stop=context.stop), is_mistake=False)

    return run_job(request, job)


def explained(why: Why, *, is_mistake: bool) -> Answer:
    """`Why` in static/js/types.js."""
    return why.to_json() | {"is_mistake": is_mistake}


def verdict(attempt: Attempt) -> Answer:
    """`Verdict` in static/js/types.js."""
    return attempt.to_json() | {"why": explained(attempt.why, is_mistake=not attempt.accepted)}


def _review(review: Review, walks: tuple[int, ...]) -> Answer:
    """`Review` in static/js/types.js. Which move turned the game is known only once all are judged."""
    turning, losing = (review.turning_point, review.losing_move) if review.complete else (None, None)
    if losing and not losing.best.proven:  # it is only where the solver's reach ends, and the summary says so
        losing = None
    tags = {key.ply: tag for key, tag in ((turning, "turning point"), (losing, "lost the game")) if key}
    listed = {mistake.ply: mistake for mistake in (turning, losing, *review.mistakes(None)) if mistake}
    summary = where_it_was_lost(review, walks, reasons=False)
    return {
        "prospects": review.prospects(),
        "mistakes": [
            _mistake(each, "random walk" if ply in walks else tags.get(ply, "")) for ply, each in listed.items()
        ],
        "summary": summary if review.complete else summary[:1],
        "is_complete": review.complete,
    }


def _mistake(mistake: Mistake, tag: str) -> Answer:
    return {
        "ply": mistake.ply,
        "player": mistake.player,
        "move": str(mistake.played.move),
        "cost": mistake.cost,
        "tag": tag,
        "note": f"{mistake.change} {mistake.caveat}".strip(),
        "why": explained(mistake.why, is_mistake=True),
    }
