"""Checking a proof without trusting the solver, which only suggests one side's moves.

`rules` lists all of the other side's moves, and scores every ending.
"""

from functools import cache

from colosseum_survival import Engine
from colosseum_survival.engine.board.node import NO_LIMIT, NO_MOVE, decode
from colosseum_survival.engine.solver.prove import prove
from colosseum_survival.rules import other


def proof_holds(start, result, table_mb=8):
    searcher = Engine(table_mb=table_mb)._searchers[0]

    @cache
    def holds(position, player, must_win):
        if outcome := position.outcome():
            return outcome.winner == player or (outcome.winner is None and not must_win)
        if position.turn != player:
            return all(holds(position.play(move), player, must_win) for move in position.legal_moves())
        searcher.start(position, NO_LIMIT)
        is_claimed = prove(searcher.solver, NO_MOVE, int(must_win)) > 0
        return is_claimed and holds(position.play(decode(searcher.solver.move)), player, must_win)

    mover, waiter = start.turn, other(start.turn)
    claims = {"win": [(mover, True)], "loss": [(waiter, True)], "tie": [(mover, False), (waiter, False)]}
    return all(holds(start, *claim) for claim in claims[result])
