"""The seeds of games and of their players. Each follows from the run's seed alone, and is the same on every machine."""

import hashlib


def derive_seed(*parts: object) -> int:
    """A seed that depends on all of these parts."""
    return int.from_bytes(hashlib.sha256(ascii(parts).encode()).digest()[:4]) >> 1


def game_seed(event: str, seed: int, a: str, b: str, pair: int, leg: int) -> int:
    """In a round robin the names count, or an agent would draw the same random numbers against everyone."""
    return derive_seed(seed, a, b, pair, leg) if event == "tournament" else derive_seed(seed, pair, leg)


def seat_seeds(seed: int) -> tuple[int, int]:
    """A's and B's, in the game that has this seed."""
    return derive_seed(seed, "a"), derive_seed(seed, "b")
