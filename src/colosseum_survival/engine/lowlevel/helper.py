"""A second process, which compiles some of the engine's modules on an idle core while this one compiles the rest.

Entries call each other by name, so one can be compiled before those that it calls. The two processes meet only in the
cache. If the helper fails, this process finds nothing there, and compiles that too.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module

from colosseum_survival.cores import free_cores


class Helper:
    def __init__(self) -> None:
        self._is_wanted = not os.environ.get("COLOSSEUM_COMPILE_ALONE")
        self.is_this_process = False
        self.modules: tuple[str, ...] = ()  # that are the helper's to compile
        self._process: subprocess.Popen[bytes] | None = None

    @contextmanager
    def compiling(self, *modules: str) -> Iterator[None]:
        """Around the imports of these modules, which should come last. With a full cache, nothing is started."""
        self.modules = modules
        try:
            yield
        finally:
            self.modules = ()
            if self._process:
                self._process.kill()
                self._process.wait()

    def has(self, module: str) -> bool:
        return module in self.modules

    def ask_for(self, module: str) -> None:
        """The cache lacks something of this module. If it is one of the helper's, wait for that to end."""
        if self._is_wanted and self.modules and not self.is_this_process:
            self._is_wanted = False
            if free_cores() > 1:
                self._start()
        if self._process and self.has(module):
            self._process.wait()

    def _start(self) -> None:
        command = [sys.executable, "-P", "-c", f"from {__name__} import main; main()", *self.modules]
        environment, nothing = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}, subprocess.DEVNULL
        with suppress(OSError):
            self._process = subprocess.Popen(command, env=environment, stdin=nothing, stdout=nothing, stderr=nothing)


HELPER = Helper()


def main() -> None:
    HELPER.is_this_process, HELPER.modules = True, tuple(sys.argv[1:])
    for module in HELPER.modules:
        import_module(module)
    os._exit(0)  # the first process is waiting, and LLVM is slow to tidy up
