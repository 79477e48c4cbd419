"""Alpha-beta: the search for a given depth, for the territory evaluation, and at full width."""
