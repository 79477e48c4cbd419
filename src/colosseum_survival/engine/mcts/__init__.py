"""The best-first search, which is the default. `visit` has its steps."""
