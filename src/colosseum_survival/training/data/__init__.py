"""Positions from self-play: making them, storing them, and describing them to the networks, without PyTorch."""
