"""Runs a small neural network, in whole numbers so that every machine gets the same result."""

from collections.abc import Sequence
from itertools import compress
from operator import mul
from struct import Struct

ONE = 512
"""What stands for 1 in a layer's inputs and outputs."""
WEIGHT_BITS = 11
"""A weight of 1 is stored as 2 to this power. A bias is a weight whose input is always `ONE`."""
_ZERO = 2**31


class Layer:
    """A dense layer, from a row of weights for each input and a last row of biases.

    A row is packed into one long integer, 32 bits to a weight, so that one multiplication serves
    all the outputs. That is several times quicker than a loop, and needs no library.
    """

    def __init__(self, rows: Sequence[Sequence[int]]) -> None:
        *self._weights, biases = map(_packed, rows)
        # Sums start from the middle of their 32 bits, so that none borrows from its neighbour.
        self._start = biases * ONE + _packed([_ZERO] * len(rows[0]))
        self._sums = Struct(f"<{len(rows[0])}I")

    def linear(self, inputs: Sequence[int]) -> list[int]:
        return [(total - _ZERO) >> WEIGHT_BITS for total in self._totals(inputs)]

    def rectified(self, inputs: Sequence[int]) -> list[int]:
        totals = self._totals(inputs)
        return [(total - _ZERO) >> WEIGHT_BITS if total > _ZERO else 0 for total in totals]

    def _totals(self, inputs: Sequence[int]) -> tuple[int, ...]:
        # Most inputs are 0.
        used = compress(self._weights, inputs)
        packed = sum(map(mul, filter(None, inputs), used), self._start)
        return self._sums.unpack(packed.to_bytes(self._sums.size, "little"))


class Network:
    """Rectified layers, then a linear one with a single output."""

    def __init__(self, layers: Sequence[Sequence[Sequence[int]]]) -> None:
        *self._hidden, self._last = map(Layer, layers)

    def __call__(self, inputs: Sequence[int]) -> float:
        for layer in self._hidden:
            inputs = layer.rectified(inputs)
        return self._last.linear(inputs)[0] / ONE


def _packed(row: Sequence[int]) -> int:
    return sum(weight << 32 * place for place, weight in enumerate(row))
