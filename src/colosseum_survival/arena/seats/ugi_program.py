"""A UGI engine as an agent's name gives it: `ugi:cmd=./engine --flag,time=0.1,hash=64`."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from colosseum_survival.agents.base import require_positive
from colosseum_survival.arena.files.bundle import MAX_BYTES, Bundle
from colosseum_survival.arena.files.fingerprints import digest_of, file_digest
from colosseum_survival.errors import InputError
from colosseum_survival.rules.errors import quoted

Number = TypeVar("Number", int, float)
_ITEM = re.compile(r"""(?:"[^"]*"|(?<![^\s=])'[^']*'|[^,])+""")
_EXAMPLE = "ugi:cmd=./engine,time=0.1"


def is_ugi(spec: str) -> bool:
    """Whether this agent's name asks for a UGI engine, rather than for a file or folder called `ugi`."""
    return spec.partition(":")[0].strip().lower() == "ugi" and not os.path.exists(spec)  # noqa: PTH110


@dataclass(frozen=True)
class UgiProgram:
    """What to run, the options to set, and the limits of each `go`."""

    name: str
    command: tuple[str, ...]
    options: dict[str, str]
    time: float | None
    nodes: int | None
    depth: int | None
    digest: str
    """Changes with the command, the options, the limits, and any file that they name."""
    files: Path | Bundle
    """The folder that it runs in, or for the sandbox, the files to copy there."""

    @property
    def is_confined(self) -> bool:
        return isinstance(self.files, Bundle)

    @property
    def named_files(self) -> list[Path]:
        """Those among its command and options, but for a log, which is meant to change."""
        values = [value for key, value in self.options.items() if "log" not in key]
        return [Path(word).absolute() for word in (*self.command, *values) if _is_file(word)]

    @classmethod
    def parse(cls, spec: str) -> UgiProgram:
        options = _read_options(spec.partition(":")[2])
        if "cmd" not in options:
            raise InputError(f"it needs the command that starts the engine, as in {_EXAMPLE}")
        command, name = _split_command(options.pop("cmd")), options.pop("name", None)
        options = {key: _unquoted(value) for key, value in options.items()}
        described = ",".join(f"{key}={value}" for key, value in options.items())
        name = _unquoted(name) if name else f"{_title(command)}:{described}".removesuffix(":")
        facts = [*map(_fingerprint, command), *sorted((key, _fingerprint(value)) for key, value in options.items())]
        limits = _limit(options, "time", float), _limit(options, "nodes", int), _limit(options, "depth", int)
        return cls(name, command, options, *limits, digest_of(facts), Path.cwd())

    def confined(self) -> UgiProgram:
        """For the sandbox, which shows it nothing but Python and copies of the files that it names."""
        if self.is_confined:
            return self
        files: dict[str, bytes] = {}

        def copied(word: str) -> str:
            if not _is_file(word):
                return word
            path = Path(word)
            if path.stat().st_size + sum(map(len, files.values())) > MAX_BYTES:
                raise InputError(f"with {path.name}, its files are over the limit of {MAX_BYTES // 2**20} MB")
            if files.setdefault(path.name, data := path.read_bytes()) != data:
                raise InputError(f"in the sandbox its files share a folder, and two are called {path.name}")
            return f"./{path.name}"

        program, *arguments = self.command
        program = sys.executable if Path(program).samefile(sys.executable) else copied(program)
        command = program, *map(copied, arguments)
        options = {key: copied(value) for key, value in self.options.items()}
        return replace(self, command=command, options=options, files=Bundle(files, program))


def _read_options(text: str) -> dict[str, str]:
    """A comma ends an option, unless it stands in quotes."""
    if re.search(r"[\0\r\n]", text := text.strip()):
        raise InputError("its options must be on one line")
    options: dict[str, str] = {}
    for item in filter(str.strip, _ITEM.findall(text)):
        key, _, value = (part.strip() for part in item.partition("="))
        if not (key and value):
            raise InputError(f"{quoted(item)} is not NAME=VALUE, as in {_EXAMPLE}; put a value with a comma in quotes")
        if (key := " ".join(key.lower().split())) in options:
            raise InputError(f"{key} is given twice")
        options[key] = value
    return options


def _unquoted(text: str) -> str:
    return found[2] if (found := re.fullmatch(r"""(["'])(.*)\1""", text)) else text


def _split_command(text: str) -> tuple[str, ...]:
    """Into words, of which the first is the program's full path. Quotes group, and nothing else is special."""
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.commenters, words.escape = True, "", ""  # a backslash belongs to a Windows path
    try:
        program, *arguments = map(os.path.expanduser, words)
    except ValueError:
        raise InputError(f"cmd has a quote that is not closed: {quoted(text, 200)}") from None
    if os.name == "nt" and _is_file(f"{program}.exe"):  # Python 3.11 adds no ending to a path with a folder
        program += ".exe"
    if found := shutil.which(program):
        return str(Path(found).absolute()), *arguments
    if not _is_file(program):
        hint = ": quote only a word that has a space in it, not the whole command" * (" " in program)
        raise InputError(f"there is no program {quoted(program, 200)}{hint}")
    if os.access(program, os.X_OK):
        raise InputError(f"{program} is not on the PATH: write cmd=./{program}")
    raise InputError(f"{program} is not executable: name its interpreter first, as in cmd=python engine.py")


def _title(command: tuple[str, ...]) -> str:
    """Of a script, rather than of its interpreter."""
    return Path(command[1] if command[1:] and _is_file(command[1]) else command[0]).stem


def _limit(options: dict[str, str], key: str, kind: type[Number]) -> Number | None:
    """Take it out of the options, which leaves those for `setoption`."""
    if key not in options:
        return None
    try:
        value = kind(text := options.pop(key))
    except ValueError:
        raise InputError(f"{key} must be a {'whole ' * (kind is int)}number, not {quoted(text)}") from None
    require_positive(**{key: value})
    return value


def _fingerprint(word: str) -> str:
    return (_is_file(word) and file_digest(Path(word))) or word


def _is_file(word: str) -> bool:
    return os.path.isfile(word) and os.access(word, os.R_OK)  # noqa: PTH113 (pathlib raises on a name too long)
