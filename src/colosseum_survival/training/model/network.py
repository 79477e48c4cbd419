"""A network's weights as floats, and their rounding to the integers of a file of weights."""

from typing import ClassVar, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from colosseum_survival.networks.weights import ARRAYS, Arrays
from colosseum_survival.training.data.samples import Samples
from colosseum_survival.training.model.layers import DEVICE, tensor


class Layer(NamedTuple):
    """How one array of a file of weights is fitted and rounded."""

    bits: int  # the binary places of its integers
    first_rate: float  # of Adam, for a new network
    last_rate: float  # for a mature one
    decay: float = 0
    spread: float = 0  # of its first values. Rows start at zero, so that those which no position uses pack small
    most: int = 30_000  # that one of its integers may be


class Network(torch.nn.Module):
    """A subclass gives its `layers`, by their names in the file, and its `forward` and `losses`."""

    layers: ClassVar[dict[str, Layer]]
    arrays: ClassVar = ARRAYS  # their shapes and types
    flag: ClassVar[str]  # the array that says that a file has this network, and not an earlier format's
    batch_size: ClassVar[int]
    seen: Tensor  # how many positions it has been fitted to

    def __init__(self, rng: np.random.Generator) -> None:
        super().__init__()
        self.register_buffer("seen", torch.zeros((), dtype=torch.int64, device=DEVICE))
        first = {name: rng.normal(0, layer.spread, self.arrays[name][0]) for name, layer in self.layers.items()}
        self.weights = torch.nn.ParameterDict({name: tensor(first[name].astype(np.float32)) for name in first})

    def losses(self, samples: Samples, symmetries: NDArray[np.uint8]) -> tuple[Tensor, Tensor]:
        """What a fit lowers, and the loss that is reported for each sample that has one."""
        raise NotImplementedError

    def clip(self) -> None:
        """Keep each weight within what the engine can hold."""
        for name, layer in self.layers.items():
            self.weights[name].data.clamp_(-layer.most / 2**layer.bits, layer.most / 2**layer.bits)

    def rounded(self) -> Arrays:
        """Its part of a file of weights."""
        return {name: np.ones(1, np.int16) for name in ("oriented", self.flag)} | self.rounded_layers()

    def rounded_layers(self) -> Arrays:
        scaled = {name: self.weights[name].numpy(force=True) * 2**layer.bits for name, layer in self.layers.items()}
        return {name: np.rint(values).astype(self.arrays[name][1]) for name, values in scaled.items()}

    def load_rounded(self, arrays: Arrays) -> None:
        for name, layer in self.layers.items():
            self.weights[name].data.copy_(tensor(arrays[name] / 2**layer.bits))
