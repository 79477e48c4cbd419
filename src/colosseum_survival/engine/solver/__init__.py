"""Exact results, by a search to the end of the game."""
