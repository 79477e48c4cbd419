"""Training the engine's networks. Run `python -m training --help` from a checkout."""
