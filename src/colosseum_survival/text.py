"""Users' text, made fit to show."""


def printable(text: str) -> str:
    """A user's text with its control characters spelled out, so that it can't steer the terminal."""
    return "".join(c if c.isprintable() or c in "\n\t" else ascii(c)[1:-1] for c in text)


def one_line(text: str) -> str:
    """`printable`, with line ends and tabs spelled out too, for a name or a table's cell."""
    return text if text.isprintable() else printable(text).replace("\n", "\\n").replace("\t", "\\t")
