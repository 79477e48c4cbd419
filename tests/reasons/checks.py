"""What each kind of reason claims, checked by brute force on `rules`, with none of the code that found it."""

from dataclasses import replace

from colosseum_survival import Engine
from colosseum_survival.reasons import Analyst
from colosseum_survival.rules import other


def cells(position, player):
    a, b = (zone.bit_count() for zone in position.territories())
    return (a, b) if player == "a" else (b, a)


def winner(position):
    return (outcome := position.outcome()) and outcome.winner


def wins_at_once(position):
    return [move for move in position.legal_moves() if winner(position.play(move)) == position.turn]


def safe(position):
    afters = {move: position.play(move) for move in position.legal_moves()}
    return [move for move, after in afters.items() if winner(after) != after.turn and not wins_at_once(after)]


def passing(position):
    return replace(position, turn=other(position.turn))


def threats(position):
    return wins_at_once(passing(position))


def edge(move):
    return {move.cell, move.side.beyond(move.cell)}


def points(position, move):
    """For the player who did not make the move."""
    after = position.play(move)
    return 0 if winner(after) else Analyst(table_mb=2).search(after, 12_000).points


def check(why):
    boards = [why.position]
    for move in (why.move, *why.line):
        boards.append(boards[-1].play(move))
    assert boards == why.positions()
    here = boards[why.step]
    if why.threat:
        assert why.threat in replace(here, turn=why.threat_by).legal_moves()
    if why.gap:
        assert not here.is_over()
        assert not here.board.has_wall(why.gap.cell, why.gap.side)
    CHECKS[why.kind](why, boards, here)


def tells_the_score(why, end, player):
    own, others = cells(end, player)
    assert f"{own} cell{'s' * (own != 1)} to {others}" in why.text


def ends_won(why, boards):
    tells_the_score(why, boards[-1], winner(boards[-1]))


def ends_game(why, boards, here):
    assert boards[1].is_over()
    assert winner(boards[1]) != why.position.turn
    assert ("tie" in why.text) == (winner(boards[1]) is None)
    tells_the_score(why, boards[1], boards[1].turn)


def last_gap(why, boards, here):
    assert why.gap in wins_at_once(here)
    assert boards[-1] == here.play(why.gap)
    assert why.step == 0 or all(edge(move) != edge(why.gap) for move in threats(why.position))
    ends_won(why, boards)


def ignored_threat(why, boards, here):
    assert any(edge(move) == edge(why.gap) for move in threats(why.position))
    assert why.threat in wins_at_once(boards[1])
    ends_won(why, boards)


def missed_win(why, boards, here):
    if why.gap:
        assert why.gap in wins_at_once(why.position)
        tells_the_score(why, why.position.play(why.gap), why.position.turn)
    else:
        assert Engine(table_mb=2).solve(why.position.play(why.better)).proven == "loss"


def unstoppable_threat(why, boards, here):
    assert why.threat in threats(here)
    assert not safe(here)
    assert winner(boards[-1]) == why.threat_by
    ends_won(why, boards)


def chase(why, boards, here):
    turns = boards[why.step : -1 : 2]
    assert all(map(threats, turns))
    assert f"{len(turns)} threats in a row" in why.text
    assert not safe(turns[-1])
    assert winner(boards[-1]) == why.threat_by
    ends_won(why, boards)


def no_safe_wall(why, boards, here):
    solver = Engine(table_mb=2)
    assert solver.solve(here).proven == "loss"
    assert solver.solve(passing(here)).proven != "win"
    assert f"its {len(here.legal_moves())} moves" in why.text or len(here.legal_moves()) == 1
    assert why.text.startswith(here.turn.upper())
    ends_won(why, boards)


def walled_in(why, boards, here):
    loser = other(winner(boards[-1]))
    assert here.play(why.gap) == boards[-1]
    assert f"walls {loser.upper()} in" in why.text
    tells_the_score(why, boards[-1], loser)


def ties(why, boards, here):
    assert boards[-1].is_over()
    assert winner(boards[-1]) is None


def room(why, boards, here):
    me = why.position.turn
    own, others = cells(here, me)
    assert f"reaches {own} cell" in why.text
    assert f"{other(me).upper()} {others}," in why.text
    assert all(cells(board, me)[0] < cells(board, me)[1] for board in boards[why.step :: 2])


def ignored_plan(why, boards, here):
    assert why.threat == why.line[0]
    assert why.threat in passing(why.position).legal_moves()
    assert ("prevents" in why.text) == (why.threat not in why.position.play(why.better).legal_moves())


def wrong_wall(why, boards, here):
    assert points(replace(here, board=why.position.board), why.threat) > points(here, why.threat)


def wrong_cell(why, boards, here):
    assert why.move.cell != why.position.mover
    if "lets it through" in why.text:
        assert why.threat not in passing(why.position).legal_moves()
    else:
        assert points(passing(why.position), why.threat) > points(here, why.threat)


def defence(why, boards, here):
    defences = safe(here)
    assert why.threat in threats(here)
    assert why.move in defences
    assert (f"one of {len(defences)} moves" if len(defences) > 1 else "the only move") in why.text


def threat(why, boards, here):
    assert why.threat in threats(here)
    assert f"{len(safe(here))} of {here.turn.upper()}'s {len(here.legal_moves())} moves" in why.text


def lost(why, boards, here):
    assert winner(boards[-1]) == other(why.position.turn)
    assert ("does not lose at once" in why.text) == bool(safe(why.position))


def quiet(why, boards, here):
    assert not threats(boards[0])
    assert not threats(boards[1])
    assert why.threat_by == {"guards": boards[1].turn, "prepares": boards[0].turn, "quiet": None}[why.kind]


def estimate(why, boards, here):
    assert not wins_at_once(boards[1])


CHECKS = {
    check.__name__: check
    for check in (
        *(ends_game, last_gap, ignored_threat, missed_win, unstoppable_threat, chase, no_safe_wall, walled_in),
        *(room, ignored_plan, wrong_wall, wrong_cell, estimate, defence, threat, lost, quiet),
    )
} | {"allows_tie": ties, "tie": ties, "guards": quiet, "prepares": quiet}
