"""The options that `check` and `debug` share: the limits that an agent is tried under, and where it runs."""

from typing import Any, NamedTuple

from colosseum_survival.cli import refereeing as shared


class Conditions(NamedTuple):
    rules: int
    limits: dict[str, Any]
    """Those that were given."""
    python: str | None
    sandbox: bool | None


def _conditions(
    rules: shared.RulesOption = 2022,
    time: shared.TimeOption = None,
    first_time: shared.FirstTimeOption = None,
    memory: shared.MemoryOption = None,
    grace: shared.GraceOption = None,
    load_time: shared.LoadTimeOption = None,
    python: shared.PythonOption = None,
    sandbox: shared.SandboxOption = None,
) -> Conditions:
    first_time = time if first_time is None else first_time
    limits = {"time": time, "first_time": first_time, "memory": memory, "grace": grace, "load_time": load_time}
    return Conditions(rules, {name: value for name, value in limits.items() if value is not None}, python, sandbox)


with_conditions = shared.with_options("conditions", _conditions)
