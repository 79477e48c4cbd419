"""Whether the agents that resume a file of records are the ones that began it."""
