"""The files of a run. Each is written whole or not at all, since its presence means that its step is done."""

from io import BytesIO
from pathlib import Path

import numpy as np
from numpy.lib.format import read_array
from numpy.lib.npyio import NpzFile

from colosseum_survival.engine.board.node import DECIDED
from colosseum_survival.errors import InputError
from colosseum_survival.saving import save_file
from training.samples import CERTAIN, SAMPLE, Samples

FORMAT = 2
"""Of positions. Format 1 was a bare array of samples that had a best move, and no shares of visits."""


def write_positions(path: Path, samples: Samples) -> None:
    np.savez(archive := BytesIO(), format=FORMAT, samples=samples)
    save_file(path, archive.getvalue())


def positions_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("positions-*.np[yz]"))


def read_positions(path: Path) -> Samples:
    """Of either format."""
    try:
        with path.open("rb") as file:
            stored = read_array(file) if path.suffix == ".npy" else NpzFile(file)
            version, samples = (1, stored) if isinstance(stored, np.ndarray) else (stored["format"], stored["samples"])
        if version <= FORMAT:
            return _with_shares(samples) if version == 1 else np.asarray(samples.astype(SAMPLE, casting="no"))
    except Exception as error:  # NumPy and zipfile raise many kinds for a damaged file
        raise InputError(f"{path} is not a file of positions: {error}") from None
    raise InputError(f"{path} has positions of format {version}, and this version reads up to {FORMAT}: upgrade")


def _with_shares(old: Samples) -> Samples:
    """The best move gets all the visits, unless the position is lost."""
    samples = np.zeros(len(old), SAMPLE)
    for name in ("east", "south", "me", "foe", "size", "move", "value", "points"):
        samples[name] = old[name]
    samples["moves"][:, 0], samples["shares"][:, 0] = old["move"], CERTAIN * (old["value"] > -DECIDED)
    return samples
