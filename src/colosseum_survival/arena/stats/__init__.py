"""The statistics of games: running totals, a match's Elo and sequential test, and the ratings of many agents."""
