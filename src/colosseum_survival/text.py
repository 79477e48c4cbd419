"""Users' text, read as it was saved and made fit to show, and the phrases that messages share."""

import codecs
import json
from collections.abc import Sequence


def decode(data: bytes) -> str:
    """The text of a user's file, in UTF-8, UTF-16, UTF-32 or Windows-1252, without its byte order mark."""
    from bs4 import UnicodeDammit

    if data in (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):  # the library would log a failure
        return ""
    return str(UnicodeDammit(data, user_encodings=[unicode_encoding(data), "cp1252", "latin_1"]).unicode_markup)


def unicode_encoding(head: bytes) -> str:
    """The Unicode encoding of a file that begins so, named with its byte order, so that more can be written to it."""
    name = json.detect_encoding(head[:4].ljust(4)).removesuffix("-sig").replace("-", "_")
    return name if name not in ("utf_16", "utf_32") else f"{name}_{'le' if head[0] == 0xFF else 'be'}"


def printable(text: str) -> str:
    """A user's text with its control characters spelled out, so that it can't steer the terminal."""
    return "".join(c if c.isprintable() or c in "\n\t" else ascii(c)[1:-1] for c in text)


def one_line(text: str) -> str:
    """`printable`, with line ends and tabs spelled out too, for a name or a table's cell."""
    return text if text.isprintable() else printable(text).replace("\n", "\\n").replace("\t", "\\t")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def abridged(items: Sequence[str], most: int, separator: str = ", ") -> str:
    """The first `most` items, and then dots if there are more."""
    return separator.join([*items[:most], "..."] if len(items) > most else items)
