"""A file of weights, laid out as the `Weights` that the kernels read."""

from functools import cache, lru_cache
from hashlib import file_digest
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np

from colosseum_survival.engine.lowlevel.memory import CACHE_LINE, HUGE_PAGE, address_of, aligned_zeros
from colosseum_survival.engine.lowlevel.neural import in_pairs, interleave
from colosseum_survival.engine.lowlevel.rows import in_bytes
from colosseum_survival.engine.nn.blocks import CORNERS
from colosseum_survival.engine.nn.network import COPIES, Head, Weights
from colosseum_survival.errors import InputError
from colosseum_survival.networks import features
from colosseum_survival.networks.symmetry import SYMMETRIES, turned_blocks, turned_features, turned_sides
from colosseum_survival.networks.weights import SHIPPED, read_arrays


class Loaded:
    """A struct at `address`, and the memory that its fields point at."""

    def __init__(self, kind: type[Head], fields: dict[str, np.ndarray]) -> None:
        fields = fields | {"value_matrix": in_pairs(fields["value_matrix"]), "output_matrix": fields["output_matrix"].T}
        arrays = {name: values.ravel().view(np.uint8) for name, values in fields.items()}
        starts = [0, *accumulate(len(array) + -len(array) % CACHE_LINE for array in arrays.values())]
        # Each position reads a hundred scattered rows. NumPy asks for huge pages for a block as large as this.
        self._memory = aligned_zeros(starts[-1] + -starts[-1] % HUGE_PAGE, np.uint8, HUGE_PAGE)
        self._struct = kind.new()
        self.address: Any = self._struct.address
        for (name, array), start in zip(arrays.items(), starts, strict=False):
            self._memory[start : start + len(array)] = array
            setattr(self._struct, name, address_of(self._memory[start:]))


class LoadedWeights(Loaded):
    def __init__(self, path: Path) -> None:
        super().__init__(Weights, _for_kernels(read_arrays(path)))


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


def weights_in(path: Path) -> LoadedWeights:
    """Laying them out takes longer than a short game, so the last two files are kept, and known by their bytes."""
    try:
        with path.open("rb") as file:
            digest = file_digest(file, "sha256").digest()
    except OSError as error:
        raise InputError(f"{path} is not a file of weights: {error.strerror}") from None
    return _recent(path, digest)


@lru_cache(maxsize=2)
def _recent(path: Path, _digest: bytes) -> LoadedWeights:
    return LoadedWeights(path)
