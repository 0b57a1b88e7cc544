"""Ready genomes for `sunward.genetic`. Each `mutate` returns a new list, so it also serves `sunward.anneal`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import isfinite
from random import Random

from . import _native
from ._arguments import whole
from ._errors import InputError

__all__ = ["Bits", "Permutations", "Reals"]


class Permutations:
    """Orders of the numbers 0 to ``length - 1``.

    Args:
        sequence_matters: True suits routes, where neighbours count: order crossover, and reversal of a stretch.
            False suits assignments, where places count: partially mapped crossover, and a swap.
    """

    def __init__(self, length: int, *, sequence_matters: bool = True) -> None:
        self._length = whole(length, "length")
        self._sequence_matters = bool(sequence_matters)

    def create(self, random: Random) -> list[int]:
        """Each order is as likely as any other."""
        return random.sample(range(self._length), self._length)

    def cross(self, first: Sequence[int], second: Sequence[int], random: Random) -> list[int]:
        """A child that has a stretch of one parent, and the rest after the other."""
        return _native.cross_permutations(first, second, self._sequence_matters, random.getrandbits(64))

    def mutate(self, order: Sequence[int], random: Random) -> list[int]:
        """The order with one small change."""
        return _native.vary_permutation(order, self._sequence_matters, random.getrandbits(64))


class Bits:
    """Lists of booleans."""

    def __init__(self, length: int) -> None:
        self._length = whole(length, "length")

    def create(self, random: Random) -> list[bool]:
        """Each bit is a coin toss."""
        return random.choices((False, True), k=self._length)

    def cross(self, first: Sequence[bool], second: Sequence[bool], random: Random) -> list[bool]:
        """Each bit comes from either parent."""
        return _native.vary_bits(list(map(bool, first)), list(map(bool, second)), random.getrandbits(64))

    def mutate(self, bits: Sequence[bool], random: Random) -> list[bool]:
        """Flips one bit on average."""
        return _native.vary_bits(list(map(bool, bits)), None, random.getrandbits(64))


class Reals:
    """Lists of floats. `bounds` has each one's least and greatest value, which no operator passes."""

    def __init__(self, bounds: Iterable[tuple[float, float]]) -> None:
        self._bounds = [(float(low), float(high)) for low, high in bounds]
        if not all(low <= high and isfinite(high - low) for low, high in self._bounds):
            raise InputError("each of the bounds must be two finite numbers, the least first")

    def create(self, random: Random) -> list[float]:
        """Uniform within the bounds."""
        return [min(random.uniform(low, high), high) for low, high in self._bounds]

    def cross(self, first: Sequence[float], second: Sequence[float], random: Random) -> list[float]:
        """Blends half of the numbers with the second parent's."""
        return _native.vary_reals(first, second, self._bounds, random.getrandbits(64))

    def mutate(self, values: Sequence[float], random: Random) -> list[float]:
        """Shifts one number, by anything from its whole range down to a millionth of it."""
        return _native.vary_reals(values, None, self._bounds, random.getrandbits(64))
