"""Users' text, read as it was saved and made fit to show, and the phrases that messages share."""

import codecs
from collections.abc import Sequence


def encoding_of(head: bytes) -> str:
    """From a file's first bytes. UTF-16 is known with or without a byte order mark."""
    if head.startswith(codecs.BOM_UTF16_LE) or (head[:1] != b"\0" and head[1:2] == b"\0"):
        return "utf-16-le"
    if head.startswith(codecs.BOM_UTF16_BE) or (head[:1] == b"\0" and head[1:2].strip(b"\0")):
        return "utf-16-be"
    return "utf-8"


def decode(data: bytes) -> str:
    """A whole file in any Unicode encoding, or else in Windows' Western one."""
    is_wide = data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE))
    try:
        return data.decode("utf-32" if is_wide else encoding_of(data)).removeprefix("\ufeff")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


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
