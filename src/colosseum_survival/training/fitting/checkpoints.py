"""The floats that a file of weights was rounded from, in a `.pt` file beside it, so that a later fit loses nothing."""

import hashlib
from io import BytesIO
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import torch

from colosseum_survival.errors import InputError
from colosseum_survival.networks.weights import ARRAYS, Arrays, read_arrays, write_arrays
from colosseum_survival.saving import save_file
from colosseum_survival.training import recipe
from colosseum_survival.training.model.network import Network

FORMAT = 1
N = TypeVar("N", bound=Network)


def checkpoint_of(weights: Path) -> Path:
    return weights.with_suffix(".pt")


def save(weights: Path, arrays: Arrays, *networks: Network) -> None:
    """The weights are written last, since they say that the fit is done."""
    states = {type(network).__name__: network.state_dict() for network in networks}
    torch.save({"format": FORMAT, "rounded": _digest(arrays), **states}, archive := BytesIO())
    save_file(checkpoint_of(weights), archive.getvalue())
    write_arrays(weights, arrays)


def load(kind: type[N], weights: Path | None, rng: np.random.Generator) -> N:
    """The network of a file of weights. It is new if there is none, or if it has an earlier format's ReLU."""
    network = kind(rng)
    if weights is None or not (arrays := read_arrays(weights))[kind.flag][0]:
        return network
    if stored := _checkpoint(weights, arrays):
        network.load_state_dict(stored[kind.__name__])
        return network
    if not arrays["pooled_matrix"].any():  # format 4 pools no cells, and rows of zeros would never learn to
        arrays |= {name: rows for name, rows in network.rounded().items() if name == "pooled_rows"}
    network.load_rounded(arrays)
    network.seen.fill_(recipe.SEEN_IF_UNKNOWN)
    return network


def _checkpoint(weights: Path, arrays: Arrays) -> dict[str, Any] | None:
    """None if there is none, or if it is of other weights."""
    if not (path := checkpoint_of(weights)).exists():
        return None
    try:
        stored: dict[str, Any] = torch.load(path, map_location="cpu", weights_only=True)
        version, digest = int(stored["format"]), stored["rounded"]
    except Exception:  # PyTorch and zipfile raise many kinds for a damaged file
        raise InputError(f"{path} is not a checkpoint: move it away, to start from the rounded {weights}") from None
    if version > FORMAT:
        raise InputError(f"{path} is of format {version}, and this version reads up to {FORMAT}: upgrade")
    return stored if digest == _digest(arrays) else None


def _digest(arrays: Arrays) -> str:
    return hashlib.sha256(b"".join(arrays[name].tobytes() for name in ARRAYS)).hexdigest()
