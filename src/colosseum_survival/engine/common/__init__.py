"""What all the searches use: a thread's stack of positions, the order of moves, and marks for other threads."""
