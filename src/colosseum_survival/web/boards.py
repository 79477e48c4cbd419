"""Requests that only apply the rules. They take no time to speak of, and the server keeps no game."""

from functools import reduce

from fastapi import APIRouter
from pydantic import BaseModel, Field

from colosseum_survival.errors import InputError
from colosseum_survival.rules import MAX_SIZE, Board, Cell, Move, Player, Position, RulesError, Side, cells_of
from colosseum_survival.rules.board import bit
from colosseum_survival.rules.errors import quoted
from colosseum_survival.rules.notation import read_cell
from colosseum_survival.web.pool import Answer

MAX_WALLS = 2 * MAX_SIZE * (MAX_SIZE - 1)

router = APIRouter()


class StartRequest(BaseModel):
    size: int


class RecordedGame(BaseModel):
    start: str
    moves: list[str] = []

    def as_far_as_legal(self) -> tuple[list[Position], str | None]:
        """The start and the position after each move, and why they stop short, if they do."""
        positions = [Position.parse(self.start)]
        for number, move in enumerate(self.moves, 1):
            try:
                positions.append(positions[-1].play(move))
            except RulesError as error:
                return positions, f"move {number}, {quoted(move)}, can't be played: {error}"
        return positions, None


class GameRequest(RecordedGame):
    def positions(self) -> list[Position]:
        positions, problem = self.as_far_as_legal()
        if problem:
            raise InputError(problem)
        return positions


class ComposeRequest(BaseModel):
    size: int
    walls: list[str] = Field(max_length=MAX_WALLS)
    a: str
    b: str
    turn: Player


@router.post("/start")
async def start(asked: StartRequest) -> Answer:
    return frame(Position.random(asked.size))


@router.post("/game")
async def game(asked: GameRequest) -> Answer:
    return _game(asked.positions(), asked.moves)


@router.post("/replay")
async def replay(asked: RecordedGame) -> Answer:
    """A recorded game as far as it is legal, and what is wrong with the rest."""
    positions, problem = asked.as_far_as_legal()
    return _game(positions, asked.moves) | {"problem": problem}


def _game(positions: list[Position], moves: list[str]) -> Answer:
    played = [str(Move.parse(move)) for move in moves[: len(positions) - 1]]
    return {"frames": [frame(position) for position in positions], "moves": played}


@router.post("/compose")
async def compose(asked: ComposeRequest) -> Answer:
    board = reduce(_with_wall, asked.walls, Board.empty(asked.size))
    return frame(Position(board, read_cell(asked.a, "A"), read_cell(asked.b, "B"), asked.turn))


def _with_wall(board: Board, text: str) -> Board:
    wall = Move.parse(text)
    if not board.holds(wall.cell):
        raise InputError(f"the wall {wall} is off the board")
    return board.with_wall(wall.cell, wall.side)


def frame(position: Position) -> Answer:
    """All that the page needs to draw a position and to take a move in it: `Frame` in static/js/types.js."""
    board, outcome = position.board, position.outcome()
    empty = Board.empty(position.size)
    walled = {Side.RIGHT: empty.open_right ^ board.open_right, Side.DOWN: empty.open_down ^ board.open_down}
    territories = zip("ab", position.territories(), strict=True)
    return {
        "position": str(position),
        "size": position.size,
        "turn": position.turn,
        "pawns": {"a": _name(position.a), "b": _name(position.b)},
        "walls": [str(Move(*cell, side)) for side, cells in walled.items() for cell in cells_of(cells)],
        "moves": [str(move) for move in position.legal_moves()],
        "steps": _steps(position),
        "territory": {player: [_name(cell) for cell in cells_of(cells)] for player, cells in territories},
        "outcome": outcome and outcome._asdict(),
    }


def _steps(position: Position) -> dict[str, int]:
    reach, seen, cells = position.reach(), 0, bit(position.mover)
    steps: dict[str, int] = {}
    for count in range(position.max_steps + 1):
        steps |= dict.fromkeys(map(_name, cells_of(cells & reach & ~seen)), count)
        seen, cells = cells, position.board.grow(cells) & reach
    return steps


def _name(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"
