"""The weights as the text that `network` reads: about a character for each, so that they fit in a file.

They are weights for the engine, of format 4. Those pool no cells, which NumPy would be slow at.
"""

from functools import cache
from pathlib import Path

import numpy as np

from colosseum_survival.networks.weights import read_arrays
from colosseum_survival.portable.arrays import Array
from colosseum_survival.portable.network import SPREAD, UNIT, ZERO, Network

WEIGHTS = Path(__file__).with_name("weights.npz")
_NEGLIGIBLE = UNIT // 50  # a row with no greater weight is left out


def pack_rows(rows: Array) -> str:
    greatest = np.abs(rows).max(axis=1, keepdims=True)
    scales = np.maximum(-(-greatest // SPREAD), 1)
    codes = np.hstack([scales + (ZERO - SPREAD - 1), np.rint(rows / scales) + ZERO]).astype(np.uint8)
    codes[greatest[:, 0] <= _NEGLIGIBLE] = 0
    return b"".join(row.tobytes().strip(b"\0") + b"\n" for row in codes).decode()


def pack_layer(matrix: Array, bias: Array) -> str:
    return "\n".join(" ".join(map(str, row)) for row in [*matrix.tolist(), np.rint(bias / UNIT).astype(int).tolist()])


@cache
def packed_weights() -> dict[str, str]:
    arrays = read_arrays(WEIGHTS)
    return {
        "hidden": pack_layer(arrays["value_matrix"], arrays["value_bias"]),
        "output": pack_layer(arrays["output_matrix"], arrays["output_bias"]),
        "sides": pack_layer(arrays["policy_matrix"], arrays["policy_bias"]),
        "position": pack_rows(arrays["value_rows"]),
        "context": pack_rows(arrays["context_rows"]),
        "cell": pack_rows(arrays["cell_rows"]),
    }


@cache
def shipped_network() -> Network:
    return Network(packed_weights())
