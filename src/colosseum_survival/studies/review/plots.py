"""Reviews as pictures, saved in the format that the path's suffix names."""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from colosseum_survival.arena.records import Game
from colosseum_survival.arena.stats.search import PHASES
from colosseum_survival.draw import palette
from colosseum_survival.draw.plots import label, save, styled_figure
from colosseum_survival.studies.review.findings import Review
from colosseum_survival.studies.review.habits import CAUSES, Habits


def plot_game(game: Game, review: Review, path: Path, count: int = 5) -> None:
    """Each side's prospects, with the `count` worst moves and the one that lost the game."""
    prospects = np.array(review.prospects(), dtype=float)
    plies = np.arange(len(prospects))
    with styled_figure(8, 3.6) as figure:
        axes = figure.subplots()
        for player, name, edge in (("a", game.a, 0), ("b", game.b, 1)):
            legend = f"{player.upper()}: {label(name, 30)}"
            axes.fill_between(plies, prospects, edge, color=palette.PLAYERS[player], alpha=0.35, lw=0, label=legend)
        axes.plot(plies, prospects, color=palette.INK, linewidth=1.5, clip_on=False)
        for mistake in review.mistakes(count):
            point, colour = (mistake.ply + 1, prospects[mistake.ply + 1]), palette.PLAYERS[mistake.player]
            axes.plot(*point, "o", color=colour, markeredgecolor="white", markersize=8, clip_on=False, zorder=4)
        if losing := review.losing_move:
            legend = f"{losing.player.upper()} provably lost: move {losing.ply + 1}, {losing.played.move}"
            axes.axvline(losing.ply + 1, color=palette.INK, linewidth=1, linestyle="--", label=legend)
        axes.set(title="Prospects, with the worst moves", xlabel="moves played", ylabel="A's expected points")
        axes.set(xlim=(0, max(1, plies[-1])), ylim=(0, 1), yticks=[0, 0.25, 0.5, 0.75, 1])
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        figure.legend(loc="outside lower center", ncols=3)
        save(figure, path)


def plot_habits(habits: Habits, path: Path) -> None:
    """An agent's losses by cause, phase and size."""
    with styled_figure(11, 3.2) as figure:
        causes, phases, sizes = figure.subplots(1, 3)
        _shares(causes, "Losses by cause", {CAUSES[key]: habit.share for key, habit in habits.by_cause.items()})
        _shares(phases, "By phase", {PHASES[key]: habit.share for key, habit in habits.by_phase.items()})
        _shares(sizes, "Games lost, by size", {f"{n}x{n}": s.losses / s.games for n, s in habits.scores.items()})
        figure.suptitle(f"How {label(habits.agent)} loses", x=0.01, ha="left")
        save(figure, path)


def _shares(axes: Axes, title: str, shares: dict[str, float]) -> None:
    axes.bar_label(axes.barh(list(shares), list(shares.values())), fmt="{:.0%}", padding=3)
    axes.set(title=title, xlim=(0, 1.2), xticks=[])
    axes.invert_yaxis()
    axes.grid(False)
    axes.spines["bottom"].set_visible(False)
