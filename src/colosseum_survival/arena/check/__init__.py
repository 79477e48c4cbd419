"""The checks of an agent before it is handed in."""
