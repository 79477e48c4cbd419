"""`colosseum show`"""

from pathlib import Path
from typing import Annotated

import typer

from colosseum_survival.cli.output import ForceOption, JsonOption, console, print_json
from colosseum_survival.errors import InputError
from colosseum_survival.rules import Move, Position
from colosseum_survival.saving import Output, clear_outputs, save_file
from colosseum_survival.text import counted, printable

EXAMPLE = "colosseum show .r../..d./..r./....:0,0:3,3:a --out board.svg"


def run(
    position: Annotated[str, typer.Argument(help="ROWS:A:B:TURN.")],
    moves: Annotated[list[str] | None, typer.Argument(help="Moves to play first.", show_default=False)] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE.svg", help="Save it as a picture too.")] = None,
    territory: Annotated[bool, typer.Option("--territory", help="Mark the cells that each pawn is nearer to.")] = False,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    """Draw a position, with the cells in reach."""
    from colosseum_survival.draw.board_svg import board_svg
    from colosseum_survival.draw.board_text import print_board, result_text

    shown, last_move = Position.parse(position), None
    for text in moves or ():
        shown = shown.play(last_move := Move.parse(text))
    if out:
        if out.suffix.lower() != ".svg":
            raise InputError(f"the picture is SVG, so its name must end in .svg, unlike {out}")
        clear_outputs([Output(out, (".svg",))], force=force)
        save_file(out, board_svg(shown, last_move=last_move, reach=not territory, territory=territory))

    outcome, legal = shown.outcome(), [str(move) for move in shown.legal_moves()]
    if json:
        print_json({"position": str(shown), "moves": legal, "outcome": outcome and outcome._asdict()})
        return
    print_board(console(), shown, last_move=last_move, reach=not territory, territory=territory)
    count = counted(len(legal), "legal move")
    print(shown, result_text(outcome) if outcome else f"{shown.turn.upper()} to move, with {count}.", sep="\n")
    if out:
        print(f"The picture is in {printable(str(out))}.")
