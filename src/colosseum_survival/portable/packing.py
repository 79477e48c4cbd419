"""The engine's weights as the text that `network` reads: a character for each, so that any of them fit in 4 MB."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from colosseum_survival.errors import InputError
from colosseum_survival.networks.layers import TRUNK
from colosseum_survival.networks.weights import SHIPPED, read_arrays
from colosseum_survival.portable.arrays import Array
from colosseum_survival.portable.network import SPREAD, UNIT, ZERO, Network

MOST_WEIGHT = SPREAD * (2 * SPREAD + 1)  # in a row whose scale has the last character
_TABLES = {
    "position": ("value_only_rows", "value_rows"),
    "reach": ("pooled_rows",),
    "context": ("context_rows",),
    "cell": ("cell_rows", "block_rows"),
}


def pack_rows(rows: Array) -> str:
    """A row is exact if its weights are within `SPREAD`, and else it is rounded to that many steps each way."""
    greatest = np.abs(rows).max(axis=1, keepdims=True)
    scales = np.maximum(-(-greatest // SPREAD), 1)
    codes = np.hstack([scales + (ZERO - SPREAD - 1), np.rint(rows / scales) + ZERO]).astype(np.uint8)
    codes[greatest[:, 0] == 0] = 0
    return b"".join(row.tobytes().strip(b"\0") + b"\n" for row in codes).decode()


def pack_layer(matrix: Array, bias: Array) -> str:
    return "\n".join(" ".join(map(str, row)) for row in [*matrix.tolist(), np.rint(bias / UNIT).astype(int).tolist()])


def packed_weights(path: str | Path | None = None) -> dict[str, str]:
    """Of a file in any released format. By default they are the shipped ones."""
    arrays = read_arrays(SHIPPED if path is None else Path(path))
    tables = {name: np.vstack([arrays[part] for part in parts]).astype(int) for name, parts in _TABLES.items()}
    if (greatest := max(np.abs(rows).max() for rows in tables.values())) > MOST_WEIGHT:
        raise InputError(f"{path} has a weight of {greatest:,}, and the single file takes at most {MOST_WEIGHT:,}")
    return {
        "form": " ".join(str(int(arrays[name].any())) for name in ("oriented", "squared", "policy_squared")),
        "mixer": pack_layer(arrays["pooled_matrix"], np.zeros(TRUNK)),
        "hidden": pack_layer(arrays["value_matrix"], arrays["value_bias"]),
        "output": pack_layer(arrays["output_matrix"], arrays["output_bias"]),
        "sides": pack_layer(arrays["policy_matrix"], arrays["policy_bias"]),
        **{name: pack_rows(rows) for name, rows in tables.items()},
    }


def load_network(path: Path | None = None) -> Network:
    """The last few are kept, since a match makes its agents anew for each game."""
    path = path or SHIPPED
    try:
        status = path.stat()
    except OSError as error:
        raise InputError(f"{path} is not a file of weights: {error}") from None
    return _network_of(path.absolute(), status.st_size, status.st_mtime_ns)


@lru_cache(4)
def _network_of(path: Path, size: int, changed: int) -> Network:
    return Network(packed_weights(path))
