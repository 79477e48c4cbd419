"""A UGI engine as an agent's name gives it: `ugi:cmd=./engine --flag,time=0.1,hash=64`."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import sys
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from colosseum_survival.agents.base import require_positive
from colosseum_survival.arena.files.bundle import MAX_BYTES, Bundle
from colosseum_survival.arena.files.fingerprints import digest_of, file_digest
from colosseum_survival.arena.files.mentions import files_used_by, is_file, module_files
from colosseum_survival.errors import InputError
from colosseum_survival.rules.errors import quoted

Number = TypeVar("Number", int, float)
_ITEM = re.compile(r"""(?:"[^"]*"|(?<![^\s=])'[^']*'|[^,])+""")
_PYTHON, _PACKAGE = "python", "colosseum_survival"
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
    folder: Path
    """Its working folder, from which the paths in its command and options are read."""
    owns_folder: bool = False
    """The folder was given, and is not merely the user's."""
    copy: Bundle | None = None
    """Its files, if it is to run among copies of them, as in the sandbox or on a cluster."""
    is_confined: bool = False

    @classmethod
    def parse(cls, spec: str) -> UgiProgram:
        options = _read_options(spec.partition(":")[2])
        if "cmd" not in options:
            raise InputError(f"it needs the command that starts the engine, as in {_EXAMPLE}")
        text, name = options.pop("cmd"), options.pop("name", None)
        options = {key: _unquoted(value) for key, value in options.items()}
        described, given = ",".join(f"{key}={value}" for key, value in options.items()), options.pop("dir", None)
        if not os.path.isdir(folder := Path(os.path.expanduser(given or "")).absolute()):  # noqa: PTH111, PTH112
            raise InputError(f"dir must be a folder, and there is none at {given}")
        command = _split_command(text, folder if given else None)
        script = command[1:] and is_file(folder / command[1])
        name = _unquoted(name) if name else f"{Path(command[bool(script)]).stem}:{described}".removesuffix(":")

        def fingerprint(word: str) -> str:
            return (is_file(folder / word) and file_digest(folder / word)) or word

        facts = [*map(fingerprint, command), *sorted((key, fingerprint(value)) for key, value in options.items())]
        limits = _limit(options, "time", float), _limit(options, "nodes", int), _limit(options, "depth", int)
        return cls(name, command, options, *limits, digest_of(facts), folder, given is not None)

    @property
    def is_ours(self) -> bool:
        """Whether it is this installation's `colosseum ugi`, which is as a built-in agent."""
        program, *arguments = self.command
        is_beside_us = Path(program).parent == Path(sys.executable).parent
        if arguments == ["-m", _PACKAGE, "ugi"]:
            return _is_our_python(program) and is_beside_us and not (self.folder / _PACKAGE).exists()
        return arguments == ["ugi"] and Path(program).stem == "colosseum" and is_beside_us

    @property
    def named_files(self) -> list[Path]:
        """Those among its command and options, but for a log, which is meant to change."""
        values = [value for key, value in self.options.items() if "log" not in key]
        return [self.folder / word for word in (*self.command, *values) if is_file(self.folder / word)]

    @cached_property
    def other_files(self) -> dict[Path, str]:
        """Those that its program or its script imports or names, each with its path from its folder."""
        named = self.named_files
        modules = (
            module_files(f"{self.command[2]}.__main__") if self.command[1:2] == ("-m",) and self.command[2:] else ()
        )
        run = {self.folder / name: name for name in modules if is_file(self.folder / name)}
        programs = [] if self.is_ours else named[self._interpreter is not None :]
        found = run | files_used_by([*programs, *run], self.folder)
        return {path: name for path, name in found.items() if path not in named}

    @property
    def watched_files(self) -> list[Path]:
        """Those that must not change in mid-run. Any other data may be something that it writes."""
        is_script = any(word.endswith(".py") or word == "-m" for word in self.command)
        return self.named_files + [path for path in (self.other_files if is_script else ()) if path.suffix == ".py"]

    @property
    def _interpreter(self) -> str | None:
        """The program's name, if it is one such as `java`, which only runs the engine and can't be copied."""
        program, *arguments = self.command
        if _is_our_python(program):
            return _PYTHON
        runs_another = "-m" in arguments or any(is_file(self.folder / word) for word in arguments)
        return Path(program).name if runs_another and shutil.which(Path(program).name) == program else None

    def command_here(self) -> list[str]:
        """A copy's interpreter is that of the machine that it runs on."""
        program, *arguments = self.command
        if not self.copy or program.startswith("./"):
            return list(self.command)
        if not (found := sys.executable if program == _PYTHON else shutil.which(program)):
            raise InputError(f"{self.name} needs {program}, which is not on the PATH of the machine that is to run it")
        return [found, *arguments]

    def confined(self, rivals: Collection[Path]) -> UgiProgram:
        """For the sandbox, which shows it nothing but Python and copies of its own files."""
        for path in self.other_files:
            if any(map(path.resolve().is_relative_to, rivals)) or not (self.owns_folder or path.suffix == ".py"):
                raise InputError(
                    f"{self.name} names {path}, which the sandbox would hide from it: "
                    "give the engine a folder of its own with dir=FOLDER, or use --no-sandbox (sandbox=False)"
                )
        return replace(self.copied(), is_confined=True)

    def copied(self) -> UgiProgram:
        """With its files, so that it needs nothing else of this disk."""
        if self.copy:
            return self
        files: dict[str, bytes] = {}

        def take(path: Path, name: str) -> str:
            if path.stat().st_size + sum(map(len, files.values())) > MAX_BYTES:
                raise InputError(f"with {path.name}, its files are over the limit of {MAX_BYTES // 2**20} MB")
            if files.setdefault(name, data := path.read_bytes()) != data:
                raise InputError(f"its files are copied into one folder, and two are called {name}")
            return f"./{name}"

        def moved(word: str) -> str:
            return take(path, self._place_of(path)) if is_file(path := self.folder / word) else word

        for path, name in self.other_files.items():
            take(path, self._place_of(path, name))
        program, *arguments = self.command
        command = (
            (_PYTHON, "-m", _PACKAGE, "ugi")
            if self.is_ours
            else (self._interpreter or moved(program), *map(moved, arguments))
        )
        options = {key: moved(value) for key, value in self.options.items()}
        return replace(self, command=command, options=options, copy=Bundle(files, command[0]))

    def _place_of(self, path: Path, outside: str | None = None) -> str:
        """In the copy: where it is in the working folder, or else at the top."""
        path, folder = (Path(os.path.normpath(each)) for each in (path, self.folder))
        return path.relative_to(folder).as_posix() if path.is_relative_to(folder) else outside or path.name


def _is_our_python(program: str) -> bool:
    """Another environment's may be a link to the same file, and yet has other packages."""
    home = Path(program).parent
    is_anothers = home != Path(sys.executable).parent and (home.parent / "pyvenv.cfg").exists()
    return is_file(program) and Path(program).samefile(sys.executable) and not is_anothers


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


def _split_command(text: str, folder: Path | None) -> tuple[str, ...]:
    """Into words, of which the first is the program's full path, in `folder` if it is there. Quotes group."""
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.commenters, words.escape = True, "", ""  # a backslash belongs to a Windows path
    try:
        program, *arguments = map(os.path.expanduser, words)
    except ValueError:
        raise InputError(f"cmd has a quote that is not closed: {quoted(text, 200)}") from None
    if folder and (is_file(folder / program) or is_file(folder / f"{program}.exe")):
        program = str(folder / program)
    if os.name == "nt" and is_file(f"{program}.exe"):  # Python 3.11 adds no ending to a path with a folder
        program += ".exe"
    if found := shutil.which(program):
        return str(Path(found).absolute()), *arguments
    if not is_file(program):
        hint = ": quote only a word that has a space in it, not the whole command" * (" " in program)
        raise InputError(f"there is no program {quoted(program, 200)}{hint}")
    if os.access(program, os.X_OK):
        raise InputError(f"{program} is not on the PATH: write cmd=./{program}")
    raise InputError(f"{program} is not executable: name its interpreter first, as in cmd=python engine.py")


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
