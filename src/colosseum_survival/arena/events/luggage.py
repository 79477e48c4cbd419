"""What travels to a cluster's workers, which share no disk with us, and what they must have already."""

import functools
import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from pathlib import Path

from colosseum_survival.agents import make_agent
from colosseum_survival.arena.entrants import Entrant
from colosseum_survival.arena.events.resume.python_code import Reach, is_installed, is_standard
from colosseum_survival.arena.files.bundle import Bundle
from colosseum_survival.arena.files.fingerprints import file_digest, package_digest
from colosseum_survival.arena.files.mentions import files_used_by
from colosseum_survival.errors import InputError

_PACKAGE = Path(__file__).resolve().parents[2]


def installation() -> dict[str, str]:
    """All that would make a worker play other games than ours."""
    return {
        "colosseum-survival": f"{version('colosseum-survival')} (source {package_digest(_PACKAGE)[:8]})",
        "Python": "{}.{}".format(*sys.version_info),
        "NumPy": ".".join(version("numpy").split(".")[:2]),
    }


@dataclass
class Luggage:
    """The files of the agents that run in the referee's own process. The others carry theirs with them."""

    needs: dict[str, str] = field(default_factory=installation)
    files: dict[str, bytes] = field(default_factory=dict)
    """By path from the worker's working folder, where its modules are looked for too."""
    staying: dict[Path, str | None] = field(default_factory=dict)
    """The digests of files that an agent's own code names by a path that leads outside that folder."""

    def pack(self, entrants: Mapping[str, Entrant]) -> dict[str, Entrant]:
        """Take in their files, and give the entrants as they will be on a worker."""
        return {name: self._pack(entrant) for name, entrant in entrants.items()}

    def _pack(self, entrant: Entrant) -> Entrant:
        if entrant.program:
            return replace(entrant, program=entrant.program.copied())
        if entrant.kind and entrant.spec and entrant.reads:
            kind, _, options = entrant.spec.partition(":")
            spec = f"{kind}:{','.join(self._moved(option, dict(entrant.reads)) for option in options.split(','))}"
            return replace(entrant, make=functools.partial(make_agent, spec))
        if entrant.make and not entrant.kind:
            self._pack_python(Reach(entrant.make))
        return entrant

    def _moved(self, option: str, reads: Mapping[Path, str | None]) -> str:
        key, _, value = option.partition("=")
        if (path := Path(value.strip())) not in reads:
            return option
        self.files[name := f"{reads[path]}{path.suffix}"] = path.read_bytes()
        return f"{key}={name}"

    def _pack_python(self, reach: Reach) -> None:
        """Every module of the user's that is loaded goes, since one that the agent uses may import any other."""
        for name, module in list(sys.modules.items()):
            path = Path(getattr(module, "__dict__", {}).get("__file__") or "")
            is_own = path.is_absolute() and not (
                is_installed(path) or is_standard(path) or path.is_relative_to(_PACKAGE)
            )
            if is_own and path.is_file() and not name.startswith("__m"):
                package = name.split(".")[: None if path.stem == "__init__" else -1]
                used = files_used_by([path], Path.cwd()) if name in reach.modules else {}
                self.files["/".join([*package, path.name])] = path.read_bytes()
                for file, near in used.items():
                    self.files[near if file == Path.cwd() / near else "/".join([*package, near])] = file.read_bytes()
        for path, near in reach.files.items():
            if os.path.isabs(near) or near.startswith(".."):  # noqa: PTH117
                self.staying[Path(near)] = file_digest(path)
            else:
                self.files[near] = path.read_bytes()

    def unpack(self, folder: Path, host: str) -> None:
        """On a worker. Raises `InputError` unless it would play as we do."""
        for name, found in installation().items():
            if found != self.needs[name]:
                raise InputError(
                    f"the worker on {host} has {name} {found}, and this machine has {self.needs[name]}: "
                    "install the same on both"
                )
        for path, digest in self.staying.items():
            if file_digest(folder / path) != digest:
                raise InputError(
                    f"an agent names {path}, and the worker on {host} has no copy of that file: "
                    "name it by a path inside the working folder, and it travels"
                )
        Bundle(self.files, "").write_to(folder)
