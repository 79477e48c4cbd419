"""The games in a stream of records, however it was saved, and the last line that a kill may have torn."""

from __future__ import annotations

import functools
import io
import json
import re
from collections.abc import Iterator

from colosseum_survival.arena.record_keys import RecordError
from colosseum_survival.arena.records import Game
from colosseum_survival.rules.errors import quoted
from colosseum_survival.text import decode, unicode_encoding

MAX_LINE = 4_000_000
BYTES = "latin_1"
"""A character for each byte. We write ASCII, so only the lines that others wrote need `decode`."""
_MAX_TITLE_LINES = 5
_HALF_A_TOKEN = re.compile(r"|[-.]|[eE][-+]?|\\?u[0-9a-fA-F]{0,4}|t|tru?|f|fa|fals?|n|nul?")
_NOT_TEXT = re.compile(r"[\0-\x08\x0e-\x19\x1c-\x1f]|^%PDF-|^.PNG$")
_BLANK = "\ufeff\ufffd\0\x1a\xa0 \t\r\n"  # a power cut can leave zeros, or half a character, at the end of a file


class RecordReader:
    """The games of a stream, in any encoding that `decode` reads, with any line ends, blank lines and a title.

    A last line that was cut short is no game and no error. Once all is read, `torn_line` is its number.
    """

    def __init__(self, stream: io.BufferedReader, name: str, *, verify: bool = True) -> None:
        """Without `verify`, a game is given even if it has a `contradiction`."""
        self._stream, self._name, self._verify = stream, name, verify
        self.encoding = unicode_encoding(stream.peek(4)).replace("utf_8", BYTES)
        self.torn_line: int | None = None

    def __iter__(self) -> Iterator[Game]:
        titles: list[str] = []
        games, torn = 0, None
        for number, line, is_ended in self._lines():
            if torn:
                raise torn
            if not games and _NOT_TEXT.search(line):
                raise RecordError(f"{self._name} is not a file of game records: it is not text")
            if not games and _may_be_a_title(line):
                titles.append(line)
                if len(titles) > _MAX_TITLE_LINES:
                    break
                continue
            try:
                yield Game.from_json(json.loads(line.removesuffix(",")), verify=self._verify)
                games += 1
            except RecordError as error:
                raise self._error(number, str(error)) from None
            except (ValueError, RecursionError):
                torn, self.torn_line = self._error(number, f"{quoted(line)} is not a record on one line"), number
                if not (_is_cut_short(line, is_ended) and (games or _may_begin_a_record(line))):
                    raise torn from None
        if titles and not games and not torn:
            raise RecordError(f"{self._name} is not a file of game records: {_what_else(titles)}")

    def _lines(self) -> Iterator[tuple[int, str, bool]]:
        """Each line's number, its text, and whether it has a line end."""
        text = io.TextIOWrapper(self._stream, self.encoding, errors="replace")
        try:
            for number, line in enumerate(iter(lambda: text.readline(MAX_LINE + 1), ""), 1):
                if len(line) > MAX_LINE:
                    raise self._error(number, f"it is longer than the limit of {MAX_LINE:,} characters")
                if self.encoding == BYTES and not line.isascii():
                    line = '"'.join(part if part.isascii() else _decoded(part) for part in line.split('"'))
                if (words := line.strip(_BLANK)) and not words.startswith(("#", "```")):
                    yield number, words, line.endswith("\n")
        finally:
            if not self._stream.closed:
                text.detach()

    def _error(self, number: int, why: str) -> RecordError:
        return RecordError(f"{self._name}, line {number}: {why}")


@functools.lru_cache(maxsize=4096)
def _decoded(part: str) -> str:
    """One string of a record. Decoding is slow beside the reading of a line, and the same names come on every line."""
    return decode(part.encode(BYTES))


def _may_be_a_title(line: str) -> bool:
    """Not a record, nor what is left of one."""
    return not line.startswith("{") and '":' not in line


def _what_else(titles: list[str]) -> str:
    if len(titles) > 1 and all(re.search("[,;\t].*[,;\t]", line) for line in titles):
        return "it looks like a table, and records are the JSON Lines that `out` writes"
    return f"it begins {quoted(titles[0])}"


def _may_begin_a_record(line: str) -> bool:
    return '{"format":'.startswith(line[:10])


def _is_cut_short(line: str, is_ended: bool) -> bool:
    """Whether more text could make a JSON object of it, and it is not rather a whole one with a typo."""
    try:
        json.loads(line)
    except json.JSONDecodeError as error:
        is_in_a_string = error.msg.startswith("Unterminated string")
        if line.endswith("}") and (is_ended or is_in_a_string):  # it only lacks a bracket or a quote
            return False
        is_open = line.startswith("{") and error.msg != "Extra data"
        return is_open and (is_in_a_string or bool(_HALF_A_TOKEN.fullmatch(line, error.pos)))
    except (ValueError, RecursionError):
        pass
    return False
