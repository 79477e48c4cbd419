"""Files of positions. Each is written whole or not at all, since its presence means that its step is done."""

import re
from io import BytesIO
from pathlib import Path

import numpy as np
from numpy.lib.format import read_array
from numpy.lib.npyio import NpzFile

from colosseum_survival.engine.board.node import DECIDED
from colosseum_survival.errors import InputError
from colosseum_survival.rules import MAX_SIZE, MIN_SIZE
from colosseum_survival.saving import save_file
from colosseum_survival.training.data.samples import CERTAIN, ROWS, SAMPLE, Samples

FORMAT = 2
"""Of positions. Format 1 was a bare array of samples that had a best move, and no shares of visits."""


def write_positions(path: Path, samples: Samples) -> None:
    np.savez(archive := BytesIO(), format=FORMAT, samples=samples)
    save_file(path, archive.getvalue())


def positions_in(folder: Path) -> list[Path]:
    """In the order in which they were played. A file's name has its generation and its number in that."""
    if not (paths := list(folder.glob("positions-*.np[yz]"))):
        raise InputError(f"{folder} has no files of positions, such as positions-0-0.npz")
    return sorted(paths, key=lambda path: ([int(number) for number in re.findall(r"\d+", path.name)], path.name))


def read_positions(path: Path) -> Samples:
    """Of either format."""
    try:
        with path.open("rb") as file:
            stored = read_array(file) if path.suffix == ".npy" else NpzFile(file)
            version, samples = (1, stored) if isinstance(stored, np.ndarray) else (stored["format"], stored["samples"])
        if version <= FORMAT:
            return _checked(_with_shares(samples) if version == 1 else samples.astype(SAMPLE, casting="no"))
    except Exception as error:  # NumPy and zipfile raise many kinds for a damaged file
        raise InputError(f"{path} is not a file of positions: {error}") from None
    raise InputError(f"{path} has positions of format {version}, and this version reads up to {FORMAT}: upgrade")


def _checked(samples: Samples) -> Samples:
    """Kernels check no bounds."""
    size, rows = samples["size"][:, None], np.arange(ROWS, dtype=np.int16)
    if not len(samples) or size.min() < MIN_SIZE or size.max() > MAX_SIZE:
        raise ValueError("it has no boards of the game's sizes")
    cells = np.hstack([samples["me"][:, None], samples["foe"][:, None], samples["moves"] >> 2])
    east, south = np.where(rows < size, (1 << size - 1) - 1, 0), np.where(rows < size - 1, (1 << size) - 1, 0)
    is_open = (samples["east"] & ~east).any() or (samples["south"] & ~south).any()
    if is_open or ((cells < 0) | (np.maximum(cells >> 4, cells & 15) >= size)).any():
        raise ValueError("it has a pawn, a move or an opening off the board")
    return samples


def _with_shares(old: Samples) -> Samples:
    """The best move gets all the visits, unless the position is lost."""
    samples = np.zeros(len(old), SAMPLE)
    for name in ("east", "south", "me", "foe", "size", "move", "value", "points"):
        samples[name] = old[name]
    samples["moves"][:, 0], samples["shares"][:, 0] = old["move"], CERTAIN * (old["value"] > -DECIDED)
    return samples
