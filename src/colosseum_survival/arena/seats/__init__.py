"""Where an agent runs during a game: in the referee's process, or in a guarded process of its own."""
