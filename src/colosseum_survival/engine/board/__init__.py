"""The rules on vector bitboards, and what needs nothing else: territory, perft and random games."""
