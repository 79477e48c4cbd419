"""What the recipe's networks are made of. A position has any number of cells in reach, which lie end to end."""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from colosseum_survival.networks.layers import ACTIVITY_BITS, MOST_INPUT
from colosseum_survival.training.data.bags import Bags, bags_of, bags_of_owners

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
_PLACES = 128  # a power of two, above the cells in any reach


def tensor(array: NDArray[Any]) -> Tensor:
    return torch.as_tensor(array, device=DEVICE)


class _BagSum(torch.autograd.Function):
    """`embedding_bag`, whose gradient is the same sum taken the other way.

    PyTorch's own sorts the rows at every step, which on a processor takes longer than all the rest of a fit.
    """

    @staticmethod
    def forward(context: Any, table: Tensor, bags: Bags) -> Tensor:
        context.bags = bags
        return functional.embedding_bag(tensor(bags.rows), table.detach(), mode="sum")

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        holders, firsts = tensor(context.bags.holders), tensor(context.bags.firsts)
        return functional.embedding_bag(holders, gradient.contiguous(), firsts, mode="sum"), None


def _bag_sum(table: Tensor, bags: Bags) -> Tensor:
    sums: Tensor = _BagSum.apply(table, bags)  # type: ignore[no-untyped-call]
    return sums


def row_sum(table: Tensor, features: NDArray[np.int16], sizes: list[int]) -> Tensor:
    """For each position or cell, the sum of one row for each of its features. A feature has `size` rows of its own."""
    return _bag_sum(table, bags_of(features, sizes))


def to_cells(positions: Tensor, owners: NDArray[np.int32]) -> Tensor:
    """For each cell, the row of the position that owns it."""
    return _bag_sum(positions, bags_of_owners(owners, len(positions)))


def max_pool(cells: Tensor, ends: NDArray[np.int32]) -> Tensor:
    """For each reach and each unit, the greatest of its cells.

    PyTorch finds a maximum many times faster than where it lies. So the last bits of each number in `cells` are
    overwritten with its cell's place, which the maximum then carries.
    """
    counts = np.diff(ends, prepend=0)
    reaches, starts = np.repeat(np.arange(len(ends)), counts), ends - counts
    places = tensor((np.arange(len(reaches)) - starts[reaches]).astype(np.int32))[:, None]
    bits = cells.detach().add_(1e-20).view(torch.int32)  # a marked zero would be subnormal, and a fit flushes those
    marked = bits.bitwise_and_(-_PLACES).bitwise_or_(places).view(torch.float32)
    most = marked.new_full((len(ends), cells.shape[1]), -torch.inf)
    most.scatter_reduce_(0, tensor(reaches)[:, None].expand_as(cells), marked, "amax")
    return cells.gather(0, (most.view(torch.int32) & _PLACES - 1).long().add_(tensor(starts)[:, None]))


def square(sums: Tensor) -> Tensor:
    """Of a sum of rows, which then holds the product of every pair of features. The engine clips it first."""
    most = MOST_INPUT / (1 << ACTIVITY_BITS)
    return functional.hardtanh(sums, -most, most).square()


def linear(inputs: Tensor, matrix: Tensor, bias: Tensor) -> Tensor:
    """A file of weights has a row for each input. With few outputs, PyTorch is much faster the other way round."""
    return functional.linear(inputs, matrix.T.contiguous(), bias)


def cross_entropy(logits: Tensor, legal: Tensor, shares: Tensor, owners: Tensor, count: int) -> Tensor:
    """For each position, of the softmax over its cells' legal sides, against those sides' shares of any total."""

    def totals(sides: Tensor) -> Tensor:
        return sides.new_zeros(count).scatter_add(0, owners, sides.sum(1))

    logits = functional.hardtanh(logits, -60, 60)
    return totals(logits.exp() * legal).log() - totals(logits * shares) / totals(shares)
