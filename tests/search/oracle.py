"""Minimax with nothing of the library's, and the check that holds every mix of switches to it."""

from functools import cache
from itertools import product

from colosseum_survival.search import search


def _mixes(*switches):
    return [dict(zip(switches, on, strict=True)) for on in product((False, True), repeat=len(switches))]


MIXES = [
    {"pruning": False},
    *({"ordering": False} | mix for mix in _mixes("table", "strict", "fail_hard")),  # the rest need `ordering`
    *_mixes("history", "pvs", "table", "deepening", "strict", "fail_hard"),
]


def oracle(game):
    """Who has won, the value, and the rank among equal values that the distance gives."""

    @cache
    def score(state, depth, ply):
        if (outcome := game.outcome(state)) is not None:
            winner = int(outcome > 0) - int(outcome < 0)
            return winner, outcome, game.prefers_fast_wins * winner * (1000 - ply)
        if ply == depth:
            return 0, game.evaluate(state), 0
        scores = [score(game.play(state, move), depth, ply + 1) for move in game.moves(state)]
        return max(scores) if game.max_to_move(state) else min(scores)

    return score


def check_every_mix(game, root, depth, **more):
    score = oracle(game)
    best = score(root, depth, 0)
    for options in MIXES:
        found = search(game, root, depth, **options, **more)
        assert found.value == best[1], options
        state = root
        for ply, move in enumerate(found.line, start=1):
            assert move in game.moves(state), options
            assert score(state := game.play(state, move), depth, ply) == best, options
        assert game.outcome(state) is not None or len(found.line) == depth, options
        assert not found.complete or found.value == score(root, 40, 0)[1], options
