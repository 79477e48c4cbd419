"""The file of weights: a NumPy archive of integer arrays, which names its `format`."""

from io import BytesIO
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.lib.npyio import NpzFile
from numpy.typing import NDArray

from colosseum_survival.errors import InputError
from colosseum_survival.networks import features
from colosseum_survival.networks.layers import TRUNK, UNITS, WIDTH
from colosseum_survival.saving import save_file

Arrays: TypeAlias = dict[str, NDArray[Any]]

SHIPPED = Path(__file__).with_name("weights.npz")
FORMAT = 6
ARRAYS: dict[str, tuple[tuple[int, ...], type]] = {
    "oriented": ((1,), np.int16),  # whether the networks see a position in its orientation, or else as it stands
    "value_rows": ((sum(features.POSITION.sizes), TRUNK), np.int16),
    "value_only_rows": ((sum(features.VALUE_ONLY.sizes), TRUNK), np.int16),
    "pooled_rows": ((sum(features.REACHED.sizes), WIDTH), np.int8),
    "pooled_matrix": ((2 * WIDTH, TRUNK), np.int16),
    "squared": ((1,), np.int16),  # whether the value's first activation is the square, or else ReLU
    "value_matrix": ((TRUNK, UNITS), np.int16),
    "value_bias": ((UNITS,), np.int32),
    "output_matrix": ((UNITS, 2), np.int32),
    "output_bias": ((2,), np.int32),
    "context_rows": ((sum(features.POSITION.sizes[: features.CONTEXT]), WIDTH), np.int16),
    "cell_rows": ((sum(features.CELL.sizes), WIDTH), np.int16),
    "block_rows": ((sum(features.BLOCKS.sizes), WIDTH), np.int16),
    "policy_squared": ((1,), np.int16),  # the same for the policy
    "policy_matrix": ((WIDTH, 4), np.int16),
    "policy_bias": ((4,), np.int32),
}


def _from_format_1(arrays: Arrays) -> Arrays:
    """To format 4. Format 1 knew no zones or orientation, and its value network had half the width, and ReLU.

    With zeros for what it lacks, its networks give what they always did.
    """
    first = features.POSITION.starts[features.SHARE]
    last = sum(features.CELL.sizes[features.AROUND_ZONES :])
    padding = {
        "value_rows": ((first, 0), (0, WIDTH)),
        "value_matrix": ((0, WIDTH), (0, UNITS // 2)),
        "value_bias": ((0, UNITS // 2),),
        "output_matrix": ((0, UNITS // 2), (0, 0)),
        "context_rows": ((first, 0), (0, 0)),
        "cell_rows": ((0, last), (0, 0)),
    }
    return arrays | {name: np.pad(arrays[name], pad) for name, pad in padding.items()} | _zeros("squared", "oriented")


def _from_format_4(arrays: Arrays) -> Arrays:
    """Its value network pooled no cells and had no features of its own. Its policy had ReLU, and saw no blocks."""
    return arrays | _zeros("pooled_rows", "pooled_matrix", "value_only_rows", "block_rows", "policy_squared")


def _zeros(*names: str) -> Arrays:
    return {name: np.zeros(*ARRAYS[name]) for name in names}


_MIGRATIONS = {1: (_from_format_1, _from_format_4), 4: (_from_format_4,), FORMAT: ()}


def read_arrays(path: Path) -> Arrays:
    """In the present format. Kernels check no bounds, so every shape is checked here."""
    try:
        with Path(path).open("rb") as file, NpzFile(file) as archive:  # np.load would advise unpickling a wrong file
            version = int(archive.get("format", 1))
            arrays = {name: archive[name] for name in ARRAYS if name in archive}
        for migrate in _MIGRATIONS.get(version, ()):
            arrays = migrate(arrays)
        arrays = {name: arrays[name] for name in ARRAYS if version in _MIGRATIONS}
    except KeyError as error:
        raise InputError(f"{path} is not a file of weights: it has no {error}") from None
    except Exception as error:  # NumPy and zipfile raise many kinds for a damaged file
        raise InputError(f"{path} is not a file of weights: {error}") from None
    if version not in _MIGRATIONS:
        advice = ": upgrade" * (version > FORMAT)
        known = ", ".join(map(str, _MIGRATIONS))
        raise InputError(f"{path} has weights of format {version}, and this version reads formats {known}{advice}")
    for name, (shape, dtype) in ARRAYS.items():
        if arrays[name].shape != shape or arrays[name].dtype != np.dtype(dtype):
            raise InputError(f"{path} is for another network: {name} must be {np.dtype(dtype)} of shape {shape}")
    return arrays


def write_arrays(path: Path, arrays: dict[str, Any]) -> None:
    np.savez_compressed(archive := BytesIO(), format=FORMAT, **arrays)
    save_file(path, archive.getvalue())
