"""The positions of self-play, for a learner of someone's own."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from colosseum_survival.engine.batches.boards import Boards
from colosseum_survival.engine.board.node import LOG_ODDS
from colosseum_survival.errors import InputError, whole_number
from colosseum_survival.rules import MAX_SIZE, MIN_SIZE, Board, Position
from colosseum_survival.training.data.files import positions_in, read_positions
from colosseum_survival.training.data.samples import CERTAIN, Samples


class Positions:
    """Labelled positions, in the order of their games. `positions[i]` is a `Position`, in which A is to move.

    Cells that neither pawn can ever get to are walled in. Each array has a row for each position, and is for the mover.

    Attributes:
        sizes: Of the boards.
        values: The search's expected points, from 0 to 1.
        targets: Those, blended with what followed in the game. The value network is fitted to these.
        actions: Up to 16 of the most visited moves, the most first, each as `(row * size + col) * 4 + side`. Then -1.
        shares: Each action's share of the visits. They add up to 1, or to 0 if every move is proven to lose.
    """

    def __init__(self, samples: Samples) -> None:
        self._samples = samples
        self.sizes: NDArray[np.int16] = samples["size"]
        self.values: NDArray[np.float32] = (1 + np.tanh(samples["value"] / np.float32(2 * LOG_ODDS))) / 2
        self.targets: NDArray[np.float32] = samples["points"] / np.float32(CERTAIN)
        moves, shares = samples["moves"], samples["shares"]
        actions = (moves >> 6) * 4 * self.sizes[:, None] + (moves & 63)
        self.actions: NDArray[np.int16] = np.where(shares > 0, actions, np.int16(-1))
        self.shares: NDArray[np.float32] = shares / shares.sum(1, np.float32, keepdims=True).clip(1)

    def __len__(self) -> int:
        return len(self._samples)

    def __getitem__(self, index: int) -> Position:
        sample = self._samples[index]
        east, south = (int.from_bytes(sample[name].tobytes(), "little") for name in ("east", "south"))
        mover, foe = (divmod(int(sample[name]), 16) for name in ("me", "foe"))
        return Position(Board(int(sample["size"]), east, south), mover, foe)

    def __iter__(self) -> Iterator[Position]:
        return map(self.__getitem__, range(len(self)))

    def boards(self) -> Boards:
        """All at once, as for their `planes()` and `legal()`. They must be of one size."""
        if len(sizes := np.unique(self.sizes)) != 1:
            raise InputError(f"boards are of one size, and these positions have {len(sizes)}: load them with `size`")
        east, south = (self._samples[name][:, : sizes[0]] for name in ("east", "south"))
        return Boards.from_rows(east, south, self._samples["me"], self._samples["foe"])

    def __repr__(self) -> str:
        return f"<{len(self):,} labelled positions>"


def load_positions(path: str | Path, size: int | None = None) -> Positions:
    """Read what `colosseum selfplay` or `colosseum train` has played.

    Args:
        path: A run's folder, or one of its files of positions.
        size: Take only the boards of this size.

    Raises:
        InputError: The folder has no positions, or a file is damaged.
    """
    path = Path(path).expanduser()
    if not path.exists():
        raise InputError(f"there is no file or folder {path}")
    size = None if size is None else whole_number("size", size, MIN_SIZE, MAX_SIZE)
    files = map(read_positions, positions_in(path) if path.is_dir() else [path])
    return Positions(np.concatenate([part[part["size"] == size] if size else part for part in files]))
