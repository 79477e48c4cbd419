"""An agent's trial in words and tables."""

from itertools import takewhile

from colosseum_survival.arena.reports.text import Excerpt, Report
from colosseum_survival.draw.table import Table
from colosseum_survival.studies.puzzles.trial import Answer, Trial
from colosseum_survival.text import counted

_EXAMPLES = 3


def trial_report(trial: Trial) -> Report:
    by_length = trial.by_length
    headline = f"{trial.agent} solved {trial.solved:,} of {counted(len(trial.answers), 'puzzle')}."
    sure = list(takewhile(lambda length: by_length[length].share == 1, by_length))
    shortest_missed = next((length for length in by_length if length not in sure), None)
    sentences = [f"It found every win in {'up to ' * (sure[-1] > 1)}{counted(sure[-1], 'move')}."] if sure else []
    if shortest_missed:
        plies = 2 * shortest_missed - 1
        needs = f"a search of {plies} plies" if plies > 1 else "a look at each of its moves"
        sentences.append(f"It missed a win in {counted(shortest_missed, 'move')}, which {needs} would find.")
    if any(answer.reply.seconds > trial.limits.time for answer in trial.answers if not answer.reply.fault):
        sentences.append("It took the longer time that a first move has, so in a game it looks less far.")
    if trial.answers[-1].reply.fault == "hang":
        sentences.append("It hung, and got no more puzzles after that.")
    rows = [
        [counted(length, "move"), f"{x.solved} of {x.puzzles}", f"{x.share:.0%}", f"{x.chance:.0%}", f"{x.seconds:.2f}"]
        for length, x in by_length.items()
    ]
    note = "By chance is the share that a random move would solve, of those that do not lose at once."
    table = Table("By the length of the win", ["Win in", "Solved", "Share", "By chance", "Seconds"], rows, note=note)
    return Report(headline, sentences, [table], _excerpts(trial))


def _excerpts(trial: Trial) -> list[Excerpt]:
    faults = [answer for answer in trial.answers if answer.reply.fault]
    missed = [answer for answer in trial.answers if not answer.is_solved and not answer.reply.fault]
    excerpts = [Excerpt("The easiest that it missed", "\n".join(map(_example, missed[:_EXAMPLES])))] if missed else []
    if faults:
        puzzle, reply = faults[0]
        heading = f"{counted(len(faults), 'fault')}, the first of them: {reply.fault}"
        excerpts.append(Excerpt(heading, f"{puzzle.position}\n{reply.detail}"))
    return excerpts


def _example(answer: Answer) -> str:
    puzzle = answer.puzzle
    return f"It played {answer.reply.move}; {puzzle.solutions[0]} wins in {puzzle.length}\n  {puzzle.position}"
