"""Requests that search. The server sets every limit: a request can choose among these agents, and nothing more."""

from typing import TYPE_CHECKING

from fastapi import APIRouter, Request
from fastapi.responses import StreamingResponse
from pydantic import BaseModel

from colosseum_survival.agents import make_agent
from colosseum_survival.agents.levels import FULL_STRENGTH, LEVELS
from colosseum_survival.errors import InputError
from colosseum_survival.rules import GameOverError, Position, other
from colosseum_survival.rules.errors import quoted
from colosseum_survival.web.pool import Answer, Job, JobContext

if TYPE_CHECKING:
    from colosseum_survival.engine import Result

MOVE_SECONDS = 1.0
ANALYSIS_SECONDS = 20.0
LINES = 3
_FIRST_REPORT_SECONDS = 0.1  # the first depths come too fast to read, and drawing them would delay the next click

AGENTS = {
    **{f"engine:level={level}": f"Level {level}" for level in LEVELS},
    "engine": f"Level {FULL_STRENGTH}",
    "portable": "Portable player",
    "mcts": "Monte Carlo search",
    "minimax": "Minimax",
    "mirror": "Mirror",
    "random": "Random walk",
}
DEFAULT_AGENT = "engine:level=3"

router = APIRouter()


class PositionRequest(BaseModel):
    position: str

    def game_in_play(self) -> Position:
        if (position := Position.parse(self.position)).is_over():
            raise GameOverError
        return position


class MoveRequest(PositionRequest):
    agent: str


def run_job(request: Request, job: Job) -> StreamingResponse:
    """Answer from a thread, in place of whatever the same page asked before."""
    answers = request.app.state.pool.answers(request.headers.get("x-page", ""), job)
    return StreamingResponse(answers, media_type="application/jsonl")


@router.post("/agents")
async def agents() -> Answer:
    return {"agents": AGENTS, "usual": DEFAULT_AGENT}


@router.post("/move")
async def move(asked: MoveRequest, request: Request) -> StreamingResponse:
    position = asked.game_in_play()
    if asked.agent not in AGENTS:
        raise InputError(f"the page has no agent {quoted(asked.agent)}")

    def job(context: JobContext) -> Answer:
        if asked.agent == "engine":  # the worker's engine can be stopped, and remembers the last move's search
            return {"move": str(context.worker.engine.search(position, MOVE_SECONDS, stop=context.stop).move)}
        return {"move": str(make_agent(asked.agent).choose(position, MOVE_SECONDS))}

    return run_job(request, job)


@router.post("/analyse")
async def analyse(asked: PositionRequest, request: Request) -> StreamingResponse:
    position = asked.game_in_play()

    def job(context: JobContext) -> Answer:
        def report(results: list["Result"]) -> None:
            if results[0].seconds >= _FIRST_REPORT_SECONDS:
                context.report(_analysis(position, results))

        engine = context.worker.engine
        return _analysis(
            position, engine.analyse(position, LINES, ANALYSIS_SECONDS, stop=context.stop, on_progress=report)
        )

    return run_job(request, job)


def _analysis(position: Position, results: list["Result"]) -> Answer:
    """`Analysis` in static/js/types.js."""
    best = results[0]
    lines = [_line(position, result) for result in results]
    return {"lines": lines, "depth": best.depth, "nodes": best.nodes, "seconds": best.seconds}


def _line(position: Position, result: "Result") -> Answer:
    """A result takes the mover's view, and the page takes A's."""
    winners = {"win": position.turn, "loss": other(position.turn), "tie": "tie", None: None}
    share = result.points
    assert share is not None  # the learned evaluation always has them
    return {
        "moves": [str(move) for move in result.line],
        "prospects": share if position.turn == "a" else 1 - share,
        "proven": winners[result.proven],
    }
