"""The networks' weights: a NumPy archive of integer arrays, named as the fields of `Weights`."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from colosseum_survival.engine import features
from colosseum_survival.engine.lowlevel.memory import address_of, aligned_zeros
from colosseum_survival.engine.lowlevel.neural import WIDTH, interleave
from colosseum_survival.engine.network import UNITS
from colosseum_survival.engine.state import Weights
from colosseum_survival.errors import InputError

SHIPPED = Path(__file__).with_name("weights.npz")
ARRAYS: dict[str, tuple[tuple[int, ...], type]] = {
    "value_rows": ((sum(features.POSITION.sizes), WIDTH), np.int16),
    "value_matrix": ((WIDTH, UNITS), np.int16),
    "value_bias": ((UNITS,), np.int32),
    "output_matrix": ((UNITS, 1), np.int32),
    "output_bias": ((1,), np.int32),
    "context_rows": ((sum(features.POSITION.sizes[: features.CONTEXT]), WIDTH), np.int16),
    "cell_rows": ((sum(features.CELL.sizes), WIDTH), np.int16),
    "policy_matrix": ((WIDTH, 4), np.int16),
    "policy_bias": ((4,), np.int32),
}


class LoadedWeights:
    """A `Weights` at `address`, and the arrays that it points at."""

    def __init__(self, path: Path) -> None:
        self._struct, self._arrays = Weights.new(), []
        self.address: Any = self._struct.address
        for name, values in read_arrays(path).items():
            array = aligned_zeros(values.size, values.dtype)
            array[:] = interleave(values) if name in ("value_matrix", "policy_matrix") else values.ravel()
            self._arrays.append(array)
            setattr(self._struct, name, address_of(array))


@cache
def shipped_weights() -> LoadedWeights:
    return LoadedWeights(SHIPPED)


def read_arrays(path: Path) -> dict[str, np.ndarray]:
    """Kernels check no bounds, so every shape is checked here."""
    try:
        with np.load(path) as archive:
            arrays = {name: archive[name] for name in ARRAYS}
    except Exception as error:  # NumPy and zipfile raise many kinds for a damaged file
        raise InputError(f"{path} is not a file of weights: {error}") from None
    for name, (shape, dtype) in ARRAYS.items():
        if (arrays[name].shape, arrays[name].dtype) != (shape, dtype):
            raise InputError(f"{path} is for another network: {name} must be {np.dtype(dtype)} of shape {shape}")
    return arrays
