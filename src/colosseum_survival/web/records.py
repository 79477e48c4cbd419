"""Requests about recorded games. A file comes as its bytes, never as a path."""

import io
import json

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from colosseum_survival.arena import Game
from colosseum_survival.arena.record_reader import RecordReader
from colosseum_survival.errors import InputError
from colosseum_survival.web.boards import GameRequest
from colosseum_survival.web.pool import Answer

_SHOWN_KEYS = ("a", "b", "start", "moves", "cells", "winner", "ending", "faults")

router = APIRouter()


class RecordRequest(GameRequest):
    a: str
    b: str


@router.post("/record")
async def record(asked: RecordRequest) -> Answer:
    """A finished game as a line of a file of records."""
    positions = asked.positions()
    if not (outcome := positions[-1].outcome()):
        raise InputError("only a finished game has a record")
    return {"text": Game(asked.a, asked.b, str(positions[0]), asked.moves, outcome.cells, outcome.winner).to_line()}


@router.post("/records")
async def records(request: Request, name: str = "the file") -> Response:
    """The games in a file. `name` is only for messages."""
    return await run_in_threadpool(_read, await request.body(), name)


def _read(content: bytes, name: str) -> Response:
    reader = RecordReader(io.BufferedReader(io.BytesIO(content)), name, verify=False)
    games = [_shown(game) for game in reader]
    if not games:
        raise InputError(f"there is no game in {name}")
    return Response(json.dumps({"games": games, "torn_line": reader.torn_line}), media_type="application/json")


def _shown(game: Game) -> Answer:
    whole = game.to_json()
    return {key: whole.get(key) for key in _SHOWN_KEYS} | {"contradiction": game.contradiction()}
