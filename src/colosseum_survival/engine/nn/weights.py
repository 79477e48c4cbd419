"""The networks' weights: a NumPy archive of integer arrays, and the `Weights` that the kernels read."""

from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib.npyio import NpzFile

from colosseum_survival.engine.lowlevel.memory import CACHE_LINE, HUGE_PAGE, address_of, aligned_zeros
from colosseum_survival.engine.lowlevel.neural import WIDTH, in_pairs, interleave
from colosseum_survival.engine.lowlevel.rows import in_bytes
from colosseum_survival.engine.nn import features
from colosseum_survival.engine.nn.blocks import BLOCKS, CORNERS, turned_blocks
from colosseum_survival.engine.nn.network import COPIES, TRUNK, UNITS
from colosseum_survival.engine.nn.value_features import VALUE_ONLY
from colosseum_survival.engine.state import Weights
from colosseum_survival.errors import InputError
from colosseum_survival.symmetry import SYMMETRIES, turned_features, turned_sides

SHIPPED = Path(__file__).with_name("weights.npz")
FORMAT = 6
ARRAYS: dict[str, tuple[tuple[int, ...], type]] = {
    "oriented": ((1,), np.int16),  # whether the networks see a position in its orientation, or else as it stands
    "value_rows": ((sum(features.POSITION.sizes), TRUNK), np.int16),
    "value_only_rows": ((sum(VALUE_ONLY.sizes), TRUNK), np.int16),
    "pooled_rows": ((sum(features.REACHED.sizes), WIDTH), np.int8),
    "pooled_matrix": ((2 * WIDTH, TRUNK), np.int16),
    "squared": ((1,), np.int16),  # whether the value's first activation is the square, or else ReLU
    "value_matrix": ((TRUNK, UNITS), np.int16),
    "value_bias": ((UNITS,), np.int32),
    "output_matrix": ((UNITS, 2), np.int32),
    "output_bias": ((2,), np.int32),
    "context_rows": ((sum(features.POSITION.sizes[: features.CONTEXT]), WIDTH), np.int16),
    "cell_rows": ((sum(features.CELL.sizes), WIDTH), np.int16),
    "block_rows": ((sum(BLOCKS.sizes), WIDTH), np.int16),
    "policy_squared": ((1,), np.int16),  # the same for the policy
    "policy_matrix": ((WIDTH, 4), np.int16),
    "policy_bias": ((4,), np.int32),
}


class LoadedWeights:
    """A `Weights` at `address`, and the memory that it points at."""

    def __init__(self, path: Path) -> None:
        arrays = {name: values.ravel().view(np.uint8) for name, values in _for_kernels(read_arrays(path)).items()}
        starts = [0, *accumulate(len(array) + -len(array) % CACHE_LINE for array in arrays.values())]
        # Each position reads a hundred scattered rows. NumPy asks for huge pages for a block as large as this.
        self._memory = aligned_zeros(starts[-1] + -starts[-1] % HUGE_PAGE, np.uint8, HUGE_PAGE)
        self._struct = Weights.new()
        self.address: Any = self._struct.address
        for (name, array), start in zip(arrays.items(), starts, strict=False):
            self._memory[start : start + len(array)] = array
            setattr(self._struct, name, address_of(self._memory[start:]))


def _for_kernels(arrays: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """The fields of `Weights`, each in the order in which the kernels read it."""
    symmetries = np.arange(SYMMETRIES) * arrays.pop("oriented")
    (position, cell), sides = turned_features(), turned_sides()[symmetries]
    first, order = features.POSITION.starts[features.FOE_OFFSET], symmetries.take(COPIES)
    context = position[: features.CONTEXT - features.FOE_OFFSET]

    def copies(rows: np.ndarray, tables: list[np.ndarray]) -> np.ndarray:
        starts = accumulate((table.shape[1] for table in tables), initial=0)
        return rows.take(np.hstack([table[order] + at for table, at in zip(tables, starts, strict=False)]).T.ravel(), 0)

    def value_table(rows: np.ndarray, value_only: np.ndarray) -> np.ndarray:
        return np.vstack([in_bytes(rows[:first]), in_bytes(value_only), copies(in_bytes(rows[first:]), position)])

    rows = arrays["value_rows"], arrays.pop("value_only_rows")
    wide = any(part.min() < -128 or part.max() > 127 for part in rows)
    halves = [[part << 8 >> 8 for part in rows], [part + 128 >> 8 for part in rows]] if wide else [rows]
    by_pattern = turned_blocks().reshape(SYMMETRIES, len(CORNERS), -1)[order].transpose(2, 0, 1)
    return arrays | {
        "value_rows": np.vstack([value_table(*half) for half in halves]),
        "wide": np.array([wide], np.int16),
        "pooled_rows": copies(arrays["pooled_rows"], [cell[slot] for slot in features.POOLED]),
        "pooled_matrix": in_pairs(arrays["pooled_matrix"]),
        "value_matrix": in_pairs(arrays["value_matrix"]),
        "output_matrix": arrays["output_matrix"].T,
        "context_rows": arrays["context_rows"][:first],
        "turned_context_rows": copies(arrays["context_rows"][first:], context),
        "cell_rows": copies(arrays["cell_rows"], cell),
        "block_rows": arrays["block_rows"].take(by_pattern, 0),
        "policy_matrix": np.array([interleave(arrays["policy_matrix"][:, turned]) for turned in sides]),
        "policy_bias": arrays["policy_bias"][sides],
    }


@cache
def shipped_weights() -> LoadedWeights:
    return LoadedWeights(SHIPPED)


def _from_format_1(arrays: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Format 1 knew no zones. With rows of zeros for those, its networks give what they always did."""
    first = features.POSITION.starts[features.SHARE]
    last = sum(features.CELL.sizes[features.AROUND_ZONES :])
    padding = {"value_rows": (first, 0), "context_rows": (first, 0), "cell_rows": (0, last)}
    return arrays | {name: np.pad(arrays[name], (rows, (0, 0))) for name, rows in padding.items()}


def _from_format_2(arrays: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Format 2 had a value network of half the width, with ReLU. Units of zeros fill the other half."""
    return arrays | {
        "value_rows": np.pad(arrays["value_rows"], ((0, 0), (0, WIDTH))),
        "squared": np.zeros(1, np.int16),
        "value_matrix": np.pad(arrays["value_matrix"], ((0, WIDTH), (0, UNITS // 2))),
        "value_bias": np.pad(arrays["value_bias"], (0, UNITS // 2)),
        "output_matrix": np.pad(arrays["output_matrix"], ((0, UNITS // 2), (0, 0))),
    }


def _from_format_3(arrays: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    return arrays | {"oriented": np.zeros(1, np.int16)}


def _from_format_4(arrays: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Format 4's value network saw no cells but the pawns' own."""
    return arrays | {name: np.zeros(*ARRAYS[name]) for name in ("pooled_rows", "pooled_matrix")}


def _from_format_5(arrays: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Format 5's policy had ReLU and saw no blocks, and its value network had no features of its own."""
    return arrays | {name: np.zeros(*ARRAYS[name]) for name in ("value_only_rows", "block_rows", "policy_squared")}


def read_arrays(path: Path) -> dict[str, np.ndarray]:
    """In the present format. Kernels check no bounds, so every shape is checked here."""
    try:
        with Path(path).open("rb") as file, NpzFile(file) as archive:  # np.load would advise unpickling a wrong file
            version = int(archive.get("format", 1))
            arrays = {name: archive[name] for name in ARRAYS if name in archive}
        for migrate in (_from_format_1, _from_format_2, _from_format_3, _from_format_4, _from_format_5)[version - 1 :]:
            arrays = migrate(arrays)
        arrays = {name: arrays[name] for name in ARRAYS if version <= FORMAT}
    except KeyError as error:
        raise InputError(f"{path} is not a file of weights: it has no {error}") from None
    except Exception as error:  # NumPy and zipfile raise many kinds for a damaged file
        raise InputError(f"{path} is not a file of weights: {error}") from None
    if version > FORMAT:
        raise InputError(f"{path} has weights of format {version}, and this version reads up to {FORMAT}: upgrade")
    for name, (shape, dtype) in ARRAYS.items():
        if arrays[name].shape != shape or arrays[name].dtype != np.dtype(dtype):
            raise InputError(f"{path} is for another network: {name} must be {np.dtype(dtype)} of shape {shape}")
    return arrays
