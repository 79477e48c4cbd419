"""Matches and tournaments: their schedules, the processes that play them, and their results."""
