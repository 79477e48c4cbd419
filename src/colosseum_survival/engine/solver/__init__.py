"""Exact results, by a search to the end of the game.

Each search is for a `goal`, the least margin that will do for the side to move: 1 asks for a win, and 0 for at least a
tie. So the other side's goal is `1 - goal`. The networks only choose what to try first, and no proof rests on them.
"""
