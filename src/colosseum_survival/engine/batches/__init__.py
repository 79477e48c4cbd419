"""Many positions at once: their rules, their evaluation by the networks, and a short search of each."""
