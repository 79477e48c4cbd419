"""What `colosseum check` says of one agent, or of a class."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from colosseum_survival.arena.check.checker import CheckResult, Finding
from colosseum_survival.arena.command_lines import command_line, debug_position, limit_options
from colosseum_survival.arena.files.accounts import file_tables
from colosseum_survival.arena.reports.csv import ACCOUNT_HEADINGS, account_cells
from colosseum_survival.arena.reports.text import Excerpt, Report, error_line, with_command
from colosseum_survival.draw.table import Table
from colosseum_survival.rules import Position
from colosseum_survival.text import counted

_MAX_REASON = 90


class Commands(NamedTuple):
    """The options of a check, from which the commands that show a fault again are made."""

    trials: list[str]
    """Those that choose the positions."""
    moves: int
    seed: int
    others: list[str]
    """Those that `debug` takes too."""

    def check(self, fault: Finding, result: CheckResult) -> str:
        options, limits = [f"--seed={self.seed}"] * bool(self.seed) + self.others, result.limits
        if fault.position and fault.seconds and not fault.needs_history:
            limits = replace(limits, time=fault.seconds, first_time=fault.seconds)
            options += ["--position", fault.position]
        elif fault.position and fault.start:
            options += [f"--sizes={Position.parse(fault.position).size}", f"--moves={self.moves}"]
        else:
            options += self.trials
        return command_line("check", result.agent, *limit_options(limits), *options)

    def debug(self, fault: Finding, result: CheckResult) -> str | None:
        """None for what only `check` looks for."""
        if not fault.start or fault.kind in ("types", "background"):
            return None
        options = [*limit_options(result.limits), *self.others]
        return debug_position(str(result.agent), fault.start, fault.moves, self.seed, options)


def as_json(result: CheckResult, commands: Commands) -> dict[str, Any]:
    faults = [
        fault._asdict() | {"reproduce": commands.check(fault, result), "debug": commands.debug(fault, result)}
        for fault in result.faults
    ]
    return result.to_json() | {"faults": faults}


def agent_report(result: CheckResult, commands: Commands) -> Report:
    limits = result.limits
    verdict = "passes" if result.ok else f"fails, with {counted(len(result.faults), 'fault')},"
    but = ", but its play has plain weaknesses" * (result.ok and bool(result.symptoms))
    figures = (
        f"Tried {counted(result.moves, 'move')}. Longest first move {result.longest_first_move:.3f} s of"
        f" {limits.first_time:g}, longest later move {result.longest_later_move:.3f} s of {limits.time:g},"
        f" peak memory {result.peak_memory:.0f} MB of {limits.memory:g}."
    )
    excerpts = []
    for fault in result.faults:
        history = " (it needs the moves that came before too)" * fault.needs_history
        text = fault.detail.strip() + f"\nPosition: {fault.position}{history}" * bool(fault.position)
        command = commands.debug(fault, result) or (fault.position and commands.check(fault, result))
        excerpts.append(Excerpt(", ".join(filter(None, (fault.kind, fault.situation))), with_command(text, command)))
    for kind, text, position in result.symptoms:
        options = [*limit_options(limits), *commands.others]
        command = debug_position(str(result.agent), str(position), (), commands.seed, options)
        excerpts.append(Excerpt(f"weakness: {kind.replace('_', ' ')}", with_command(text, command)))
    sentences = [figures] * bool(result.moves) + [f"Warning: {warning}." for warning in result.warnings]
    sentences += [f"Not checked: {what}." for what in result.not_checked]
    files = file_tables({result.name: result.account} if result.account else {}, [])
    return Report(f"{result.name} {verdict} under the rules of {limits.rules}{but}.", sentences, files, excerpts)


def class_report(results: list[CheckResult], unused: list[str], commands: Commands) -> Report:
    def row(result: CheckResult) -> list[str]:
        longest = max(result.longest_first_move, result.longest_later_move)
        figures = [f"{longest:.3f} s", f"{result.peak_memory:.0f} MB"] if result.moves else ["-", "-"]
        reason = "".join(f"{fault.kind}: {error_line(fault.detail)}" for fault in result.faults[:1])
        reason = reason if len(reason) <= _MAX_REASON else f"{reason[: _MAX_REASON - 3]}..."
        counts = [str(len(result.faults)), str(len(_warnings(result)))]
        return [result.name, "passes" if result.ok else "fails", *counts, *figures, reason]

    headings = ["Agent", "Verdict", "Faults", "Warnings", "Longest move", "Peak memory", "First fault"]
    failed = [result for result in results if not result.ok]
    tried = [result for result in failed if result.moves] or failed or results
    note = "".join(f"To see one in full: {commands.check(Finding('', ''), result)}" for result in tried[:1])
    table = Table("Submissions", headings, [row(result) for result in results], (0, 1, 6), note)
    passing = f"{len(results) - len(failed):,} of {counted(len(results), 'submission')} pass"
    not_checked = dict.fromkeys(what for result in results for what in result.not_checked)
    sentences = [f"Not checked: {what}." for what in not_checked]
    files = file_tables({result.name: result.account for result in results if result.account}, unused)
    return Report(f"{passing} under the rules of {results[0].limits.rules}.", sentences, [table, *files], [])


def _warnings(result: CheckResult) -> list[str]:
    return [*(symptom.text for symptom in result.symptoms), *result.warnings]


def csv_rows(results: list[CheckResult], commands: Commands) -> Iterator[list[Any]]:
    figures = ["longest_first_move_s", "longest_later_move_s", "peak_memory_mb"]
    yield ["name", "ok", "faults", "first_fault", "warnings", *figures, "reproduce", *ACCOUNT_HEADINGS]
    for result in results:
        first = result.faults[0] if result.faults else None
        kinds = " ".join(dict.fromkeys(fault.kind for fault in result.faults))
        yield [
            *(result.name, result.ok, kinds, first and error_line(first.detail), "; ".join(_warnings(result))),
            *(result.longest_first_move, result.longest_later_move, result.peak_memory),
            first and commands.check(first, result),
            *account_cells(result.account),
        ]
