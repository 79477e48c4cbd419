"""Requests about puzzles. The page keeps the position and the progress."""

from fastapi import APIRouter, Request
from fastapi.responses import StreamingResponse

from colosseum_survival.arena import Game
from colosseum_survival.studies.puzzles import Puzzle, attempt, puzzles_in, shipped_puzzles, solution
from colosseum_survival.web.boards import RecordedGame
from colosseum_survival.web.pool import Answer, JobContext
from colosseum_survival.web.reviews import explained, verdict
from colosseum_survival.web.searches import PositionRequest, run_job

router = APIRouter(prefix="/puzzles")


class AttemptRequest(PositionRequest):
    move: str


@router.post("/shipped")
async def shipped() -> Answer:
    return {"puzzles": [_puzzle(puzzle) for puzzle in shipped_puzzles()]}


@router.post("/find")
async def find(asked: RecordedGame, request: Request) -> StreamingResponse:
    """Those of one game, finished or not, as far as it is legal."""
    positions, _ = asked.as_far_as_legal()
    game = Game("A", "B", str(positions[0]), asked.moves[: len(positions) - 1], None, None)

    def job(context: JobContext) -> Answer:
        return {"puzzles": [_puzzle(puzzle) for puzzle in puzzles_in([game], stop=context.stop)]}

    return run_job(request, job)


@router.post("/attempt")
async def judge(asked: AttemptRequest, request: Request) -> StreamingResponse:
    position = asked.game_in_play()
    return run_job(request, lambda context: verdict(attempt(position, asked.move, stop=context.stop)))


@router.post("/solution")
async def solve(asked: PositionRequest, request: Request) -> StreamingResponse:
    position = asked.game_in_play()
    return run_job(request, lambda context: explained(solution(position, stop=context.stop), is_mistake=False))


def _puzzle(puzzle: Puzzle) -> Answer:
    """`Puzzle` in static/js/types.js."""
    return puzzle.to_json() | {"difficulty": puzzle.difficulty}
