"""Arguments that may be a text, a file that holds it, or - for standard input."""

import os
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from colosseum_survival.errors import InputError
from colosseum_survival.rules.errors import quoted
from colosseum_survival.text import decode

if TYPE_CHECKING:
    from colosseum_survival.games import TextGame

_TREE_FILE = r"[\w ~./\\:-]*\.(?!inf$)[A-Za-z]\w{0,3}|[~.]*/[\w./-]+"
_STATE_FILE = r"(?i).*\.(?:txt|pgn|pdn|epd|fen|obf|ggf)"  # a board, too, may have dots and slashes


def read_source(source: str, most_characters: int, file_name: str = _TREE_FILE) -> str:
    """A text that looks like a `file_name` must be a file. Of a longer one, only enough is read to refuse it."""
    most = 4 * most_characters + 8  # too long in any encoding
    if source == "-":
        return decode(sys.stdin.buffer.read(most)) if sys.stdin else ""
    if os.path.exists(source):  # noqa: PTH110 (pathlib raises on a text that is too long for a name)
        with Path(source).open("rb") as file:
            return decode(file.read(most))
    if re.fullmatch(file_name, source):
        raise InputError(f"there is no file {quoted(source, 200)}")
    is_escaped = "\n" not in source and '"' not in source and "\\begin" not in source
    return source.replace("\\n", "\n") if is_escaped else source


def read_state(game: "TextGame[Any, Any]", source: str | None, seed: int | None) -> Any:
    return game.start(seed or 0) if (text := state_text(source)) is None else game.parse(text)


def state_text(source: str | None) -> str | None:
    from colosseum_survival.games.transcripts import MAX_STATE_LENGTH

    if source is None:
        return None
    is_board = not source.strip("./")  # an empty board of dots may also name a folder
    text = source if is_board else read_source(source, MAX_STATE_LENGTH, _STATE_FILE)
    if text != source and not text.strip():
        raise InputError(f"{'standard input' if source == '-' else quoted(source, 200)} is empty")
    return text.strip()
