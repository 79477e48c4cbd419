import json
import signal
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from colosseum_survival.cli import main

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def colosseum(capsys):
    """Run the command in this process: `colosseum("perft", position, 2, "--json")`."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Run(stop.value.code or 0, *capsys.readouterr())

    return run


def pytest_configure():
    """A script's background job ignores Ctrl-C and so do its children, which would hang the tests that send it."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes():
    """Compile the engine once, rather than in every worker."""
    import colosseum_survival.engine.engine  # noqa: F401


@pytest.fixture
def engines_made(monkeypatch):
    """On a machine with three free cores, the threads and the table's size of each `Engine` that is made."""
    from colosseum_survival import Engine

    made, init = [], Engine.__init__

    def note(engine, *arguments, threads=1, table_mb=32, **options):
        made.append((threads, table_mb))
        init(engine, *arguments, threads=threads, table_mb=table_mb, **options)

    monkeypatch.setattr(Engine, "__init__", note)
    monkeypatch.setattr("colosseum_survival.cores.cores", lambda: [0, 1, 2])
    monkeypatch.setattr("psutil.cpu_percent", lambda *_, **__: [0.0] * 3)
    return made
