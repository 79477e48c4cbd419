"""A run's losses and Elo, by the positions played."""

from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter

from colosseum_survival.draw.plots import save, styled_figure
from colosseum_survival.training.gates import ENGINE, SINGLE_FILE
from colosseum_survival.training.journal import Generation


def plot_run(generations: Sequence[Generation], path: Path) -> None:
    run = list(zip(accumulate(generation.positions for generation in generations), generations, strict=True))
    with styled_figure(12, 3.6) as figure:
        value, policy, elo = figure.subplots(1, 3, sharex=True)
        _plot_losses(value, run, "value", "The value's squared error")
        _plot_losses(policy, run, "policy", "The policy's cross-entropy")
        _plot_elo(elo, run)
        for axes in (value, policy, elo):
            axes.set(xlabel="positions played", xlim=(0, 1.05 * run[-1][0]))
            axes.xaxis.set_major_formatter(EngFormatter(sep=""))
            axes.legend()
        save(figure, path)


def _plot_losses(axes: Axes, run: list[tuple[int, Generation]], network: str, title: str) -> None:
    points = {played: generation.losses[network] for played, generation in run if network in generation.losses}
    axes.plot(list(points), [losses.after for losses in points.values()], "o-", label="held out")
    axes.plot(list(points), [losses.fitted for losses in points.values()], "o-", label="fitted")
    axes.set_title(title)


def _plot_elo(axes: Axes, run: list[tuple[int, Generation]]) -> None:
    """The leads of the kept weights, added up. A gate that stops once it is convinced flatters them."""
    for player, name in ((ENGINE, "engine"), (SINGLE_FILE, "single file")):
        gains = (it.leads[player].elo if it.kept and player in it.leads else 0 for _, it in run)
        axes.plot([played for played, _ in run], list(accumulate(gains)), "o-", label=name)
    axes.set_title("Elo gained, by the gates")
