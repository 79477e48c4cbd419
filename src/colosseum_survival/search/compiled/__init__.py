"""`searcher.alphabeta` and a user's game, compiled together by Numba. It is imported only when it is asked for."""

from colosseum_survival.search.compiled.running import CompiledSearch

__all__ = ["CompiledSearch"]
