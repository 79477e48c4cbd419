"""Reviews in words and tables, for any medium to lay out."""

from collections.abc import Container

from colosseum_survival.arena.records import Game
from colosseum_survival.arena.reports.text import Excerpt, Report
from colosseum_survival.arena.stats.search import PHASES
from colosseum_survival.arena.stats.symptoms import Symptom, Symptoms
from colosseum_survival.draw.table import Table
from colosseum_survival.reasons import Assessment
from colosseum_survival.rules import Player, other
from colosseum_survival.studies.review.findings import NOTABLE, Mistake, Review
from colosseum_survival.studies.review.habits import CAUSES, FROM_WON, Example, Habit, Habits
from colosseum_survival.text import counted

_SYMPTOMS = {"no_ply": "no ply finished", "first_move": "the first legal move", "missed_win": "a missed win in one"}


def game_report(game: Game, review: Review, count: int) -> Report:
    """With a table of the `count` worst moves, and the reason for each."""
    replaced = {fault.ply: f"a random walk, after a fault: {fault.kind}" for fault in game.faults}
    sentences = [
        f"{game.name(player)} ({player.upper()}): {symptom.text}"
        for player, symptoms in symptoms_in(game).items()
        for symptom in symptoms
        if symptom.is_blind or player != game.winner
    ]
    sentences += where_it_was_lost(review, replaced)
    mistakes = review.mistakes(count)
    if not mistakes:
        sentences.append(f"No move cost its player as much as {NOTABLE:.0%} of a point.")
        return Report(result_of(game), sentences, [], [])
    rows = [[*_row(mistake), replaced.get(mistake.ply) or _remark(mistake)] for mistake in mistakes]
    headings = ["Move", "By", "Played", "Leaves", "Better", "Keeps", ""]
    note = "The figures are the mover's expected points. A word is a proof."
    table = Table("Worst moves", headings, rows, (1, 2, 4, 6), note)
    untold = [mistake for mistake in mistakes if mistake not in (review.losing_move, review.turning_point)]
    reasons = "\n".join(f"Move {mistake.ply + 1}: {mistake.why.text}" for mistake in untold)
    return Report(result_of(game), sentences, [table], [Excerpt("Why", reasons)] if reasons else [])


def symptoms_in(game: Game) -> dict[Player, list[Symptom]]:
    """What is plainly wrong with each of the agents of one game."""
    watched: dict[Player, Symptoms] = {"a": Symptoms(), "b": Symptoms()}
    for player, symptoms in watched.items():
        symptoms.add_game(game, player)
    return {player: symptoms.found() for player, symptoms in watched.items()}


def result_of(game: Game) -> str:
    """The players and the result, in a line."""
    result = f"{game.winner.upper()} won" if game.winner else "unfinished" if game.ending else "a tie"
    if game.cells:
        result += ", {} cells to {}".format(*sorted(game.cells, reverse=True))
    elif game.winner:
        result += " by resignation" if game.ending else " by forfeit"
    return f"{game.a} (A) v {game.b} (B), {game.size}x{game.size}: {result}."


def where_it_was_lost(review: Review, walks: Container[int] = (), *, reasons: bool = True) -> list[str]:
    """The losing move and the turning point. `walks` are the plies at which a random walk stood in for a fault."""
    if (loser := review.loser) is None:
        return []
    if (losing := review.losing_move) is None:
        return [f"{loser.upper()} was provably lost from the start."] if review.complete else []

    def told(mistake: Mistake) -> str:
        walk = ", a random walk after a fault" * (mistake.ply in walks)
        return f"move {mistake.ply + 1}{walk}: {mistake.change}" + (f" {mistake.why.text}" if reasons else "")

    sentences = [f"{loser.upper()} was provably lost after {told(losing)}", *filter(None, [losing.caveat])]
    if review.complete and (turning := review.turning_point) and turning.ply != losing.ply:
        sentences.append(f"The game turned at {told(turning)}")
    return sentences


def to_retry(game: Game, review: Review, count: int = 5) -> list[Mistake]:
    """The worst moves that a player chose. If a person played, only theirs."""
    people, replaced = "human" in (game.a, game.b), {fault.ply for fault in game.faults}
    chosen = [mistake for mistake in review.mistakes(None) if mistake.ply not in replaced]
    return [mistake for mistake in chosen if not people or game.name(mistake.player) == "human"][:count]


def _row(mistake: Mistake) -> list[str]:
    moves = (cell for found in (mistake.played, mistake.best) for cell in (str(found.move), _value(found)))
    return [str(mistake.ply + 1), mistake.player.upper(), *moves]


def _value(assessment: Assessment) -> str:
    return assessment.proven or f"{assessment.points:.0%}"


def _remark(mistake: Mistake) -> str:
    winner = other(mistake.player)
    if mistake.trap is None:
        return f"{winner.upper()} answers {mistake.reply}" if mistake.reply else "it ends the game"
    return f"{winner.upper()} wins in {counted(mistake.trap, 'move')}" if mistake.trap else "it ends the game"


def habits_report(habits: Habits) -> Report:
    headline = f"{habits.agent} lost {habits.lost:,} of {counted(habits.games, 'game')}."
    sentences = [symptom.text for symptom in habits.symptoms]
    excerpts = [
        Excerpt(f"A position to try: {title}", str(symptom.position))
        for symptom in habits.symptoms
        if (title := _SYMPTOMS.get(symptom.kind))
    ]
    if habits.copies:
        sentences.append(f"Copies of earlier games are left out: {habits.copies:,}.")
    if not habits.losses:
        return Report(headline, sentences, [], excerpts)
    reviewed, won = len(habits.losses), habits.from_won
    if reviewed < habits.lost:
        sentences.append(f"{reviewed:,} of the losses were sampled at random, and reviewed.")
    sentences.append(f"It had a proven win in {won.losses:,} of the {reviewed:,} reviewed: {won.share:.0%}.")
    causes = {CAUSES[key]: habit for key, habit in habits.by_cause.items() if habit.losses}
    causes = dict(sorted(causes.items(), key=lambda cause: -cause[1].losses))
    tables = [_table("How it lost", "Cause", causes), _sizes(habits)]
    if not any(symptom.is_blind for symptom in habits.symptoms):  # else it goes wrong at once, whatever the phase
        phases = {PHASES[key]: habit for key, habit in habits.by_phase.items()}
        tables.insert(1, _table("When the game turned", "Phase", phases))
    excerpts += (
        Excerpt(f"Positions to try: {name.lower()}", "\n".join(map(_example, habit.examples)))
        for name, habit in (causes | {FROM_WON: won}).items()
        if habit.examples
    )
    return Report(headline, sentences, tables, excerpts)


def _table(title: str, heading: str, habits: dict[str, Habit]) -> Table:
    rows = [[name, str(habit.losses), f"{habit.share:.0%}", _places(habit)] for name, habit in habits.items()]
    return Table(title, [heading, "Losses", "Share", "See games"], rows, (0, 3))


def _sizes(habits: Habits) -> Table:
    by_size = habits.by_size
    rows = [
        [f"{n}x{n}", f"{score.games:,}", f"{score.losses:,}", f"{score.losses / score.games:.0%}", _places(by_size[n])]
        for n, score in habits.scores.items()
    ]
    return Table("On which sizes", ["Size", "Games", "Lost", "Rate", "See games"], rows, (0, 4))


def _places(habit: Habit) -> str:
    return ", ".join(map(str, habit.games))


def _example(example: Example) -> str:
    game, mistake = example
    played, best = (f"{found.move} ({_value(found)})" for found in (mistake.played, mistake.best))
    heading = f"Game {game}, move {mistake.ply + 1}, as {mistake.player.upper()}: it played {played}; better is {best}"
    return f"{heading}\n  {mistake.why.text}\n  {mistake.position}"
