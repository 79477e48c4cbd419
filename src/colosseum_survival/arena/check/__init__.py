"""The checks of an agent before it is handed in, and the replay of its faults."""
