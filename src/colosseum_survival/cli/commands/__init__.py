"""One thin module for each command, with its function `run` and an `EXAMPLE`."""
