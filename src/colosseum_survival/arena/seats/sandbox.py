"""Running an agent under bubblewrap: no network, no other processes, and no files but its own and Python's."""

import compileall
import functools
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from colosseum_survival.errors import InputError

GUARD_PROCESSES = 2
"""Bubblewrap's own: one outside the sandbox, and the first one inside."""

_FOLDER, _SCRATCH = "/agent", "/scratch"
_WRITABLE = (_SCRATCH, "/dev/shm")
"""For Matplotlib and for `multiprocessing`. They are in memory, so they are kept small, and they go with the game."""
_SCRATCH_BYTES = 16 * 2**20
_PACKAGE = Path(__file__).resolve().parents[2]
_APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
_SYSTEM_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache")
_WITHOUT = "To run agents that you trust with your own rights, give --no-sandbox (sandbox=False)"


def wrap(command: list[str], folder: Path, also_shown: Sequence[Path] = ()) -> list[str]:
    """The command that runs `command` in a sandbox, with `folder` as its read-only working folder."""
    files = [*_showing(also_shown), "--ro-bind", str(folder), _FOLDER, "--chdir", _FOLDER, "--remount-ro", "/"]
    return [*_bubblewrap(), *files, "--", *command]


def _showing(paths: Sequence[Path]) -> Iterator[str]:
    """Another interpreter's files, but for those that are ours too. A link stays a link, as for our own."""
    for path in paths:
        if path != Path(sys.executable) and not any(map(path.is_relative_to, _python_files())):
            is_link = path.is_symlink() and path.is_file()
            yield from ("--symlink" if is_link else "--ro-bind", str(path.resolve()), str(path))


def environment() -> dict[str, str]:
    """None of the grader's variables, which may hold secrets."""
    paths = os.pathsep.join(map(str, [*_site_packages(), _PACKAGE.parent]))
    return {"HOME": _SCRATCH, "TMPDIR": _SCRATCH, "LANG": "C.UTF-8", "PYTHONPATH": paths}


def scratch_bytes(pid: int) -> int:
    """What a process in the sandbox has written to its scratch space, which is memory too."""
    try:
        return sum(shutil.disk_usage(f"/proc/{pid}/root{folder}").used for folder in _WRITABLE)
    except OSError:
        return 0


def require(*private: Path) -> None:
    """Raise, with the reason, unless agents can be sandboxed here and kept from these files."""
    try:
        _try_once()
    except InputError as error:
        raise InputError(f"agents must be sandboxed here, and {error}\n{_WITHOUT}") from None
    for path in private:
        for shown in _python_files():
            if path.resolve().is_relative_to(shown.resolve()):
                raise InputError(f"the sandbox can't hide {path}, as agents must see {shown}: move it.\n{_WITHOUT}")


@functools.cache
def _try_once() -> None:
    if not sys.dont_write_bytecode:  # inside, nothing can be saved, so each game would compile the host again
        compileall.compile_dir(_PACKAGE / "arena" / "course", quiet=2)
    with tempfile.TemporaryDirectory() as folder:
        command = wrap([sys.executable, "-c", "import numpy, colosseum_survival"], Path(folder))
        trial = subprocess.run(command, env=environment(), stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if trial.returncode:
        reason = trial.stderr.strip().rpartition("\n")[2] or f"it exited with status {trial.returncode}"
        raise InputError(f"bubblewrap could not run Python: {reason}{_remedy()}")


def _remedy() -> str:
    """For Ubuntu since 24.04, where a program needs an AppArmor profile to make a user namespace."""
    if not (_APPARMOR_SWITCH.exists() and _APPARMOR_SWITCH.read_bytes().strip() == b"1"):
        return ""
    program = Path(_bubblewrap()[0]).resolve()
    profile = f"abi <abi/4.0>, profile bwrap {program} flags=(unconfined) {{ userns, }}"
    return (
        "\nAppArmor restricts user namespaces on this machine. An administrator can allow them for bubblewrap with:\n"
        f"  echo {shlex.quote(profile)} | sudo tee /etc/apparmor.d/bwrap\n"
        "  sudo apparmor_parser -r /etc/apparmor.d/bwrap"
    )


def _bubblewrap() -> list[str]:
    if sys.platform != "linux":
        raise InputError("the sandbox needs Linux.")
    if not (program := shutil.which("bwrap")):
        raise InputError("the sandbox needs bubblewrap, and bwrap is not on the PATH: apt install bubblewrap")
    isolation = ["--unshare-all", "--unshare-user", "--cap-drop", "ALL", "--new-session", "--die-with-parent"]
    size = ["--size", str(_SCRATCH_BYTES)] * _can_limit_size(program)
    scratch = [word for folder in _WRITABLE for word in (*size, "--tmpfs", folder)]
    system = ["--proc", "/proc", "--remount-ro", "/proc", "--dev", "/dev", *scratch, "--remount-ro", "/dev"]
    shown = [word for path in _python_files() for word in ("--ro-bind", str(path), str(path))]
    return [str(Path(program).absolute()), *isolation, *system, *shown, *_interpreter_links()]


@functools.cache
def _can_limit_size(program: str) -> bool:
    """From Bubblewrap 0.7. Before that, only the memory limit bounds the scratch space."""
    return b"--size" in subprocess.run([program, "--help"], stdin=subprocess.DEVNULL, capture_output=True).stdout


@functools.cache
def _python_files() -> list[Path]:
    """Not all of `sys.path` or `sys.prefix`, which may take in the folder that the grader works in."""
    own = [Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix, "lib"), Path(sys.prefix, "pyvenv.cfg")]
    wanted = {*map(Path, _SYSTEM_LIBRARIES), *own, *_site_packages(), _PACKAGE, Path(sys.executable).resolve()}
    present = [path for path in wanted if path.exists()]
    return sorted(path for path in present if not any(other in path.parents for other in present))


def _site_packages() -> list[Path]:
    return [path for path in map(Path, sys.path) if path.name in ("site-packages", "dist-packages") and path.is_dir()]


def _interpreter_links() -> list[str]:
    """A virtual environment's `python` is a link, and must stay one for Python to find its library."""
    link, target = Path(sys.executable), Path(sys.executable).resolve()
    is_shown = any(link.is_relative_to(path) for path in _python_files())
    return [] if is_shown else ["--symlink", str(target), str(link)]
