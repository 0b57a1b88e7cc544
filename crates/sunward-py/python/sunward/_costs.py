"""Costs of the user's own type."""

from __future__ import annotations

import math
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ._errors import CostOverflow, InputError
from ._pickles import plain


def plus(a: Any, b: Any) -> Any:
    """Tuples add part by part, and NumPy's numbers as Python's, which do not wrap."""
    return tuple(map(plus, a, b)) if isinstance(a, tuple) else plain(a) + plain(b)


def _is_allowed(cost: Any, zero: Any) -> bool:
    if isinstance(zero, tuple):
        return isinstance(cost, tuple) and len(cost) == len(zero) and all(map(_is_allowed, cost, zero))
    # A NaN is unequal to itself, and some kinds refuse to be ordered.
    return bool(cost == cost and cost != math.inf and not cost < zero)


class Ledger:
    """Numbers one search's distinct costs, since the native half can only copy plain values.

    It holds no floats, since one float estimate or ceiling would round every sum that it meets.
    """

    def __init__(self, zero: Any) -> None:
        if plus(zero, zero) != zero:
            raise InputError(f"zero is {zero!r}, but must be the cost that adds nothing")
        self._zero = zero
        self._has_floats = False
        self.costs = [self._exact(zero, zero)]
        self._numbers = {self.costs[0]: 0}

    def enter(self, cost: Any) -> int:
        if not _is_allowed(cost, self._zero):
            raise InputError(f"a cost is {cost!r}, but must be finite, not negative and like {self._zero!r}")
        return self._number(self._exact(cost, self._zero))

    def add(self, first: int, second: int) -> int:
        try:
            total = plus(self.costs[first], self.costs[second])
            self._as_given(total, self._zero)
        except OverflowError:
            raise CostOverflow(
                f"the sum of {self.shown(first)!r} and {self.shown(second)!r} overflows"
            ) from None
        return self._number(total)

    def shown(self, number: int) -> Any:
        """A cost as the user would have summed it."""
        return self._as_given(self.costs[number], self._zero)

    def _number(self, cost: Any) -> int:
        number = self._numbers.setdefault(cost, len(self.costs))
        if number == len(self.costs):
            self.costs.append(cost)
        return number

    def _exact(self, cost: Any, zero: Any) -> Any:
        if isinstance(zero, tuple):
            return tuple(map(self._exact, cost, zero))
        cost = plain(cost)
        if not isinstance(cost, float):
            return cost
        self._has_floats = True
        if cost.is_integer():
            return int(cost)
        return Decimal(repr(cost)) if isinstance(zero, Decimal) else Fraction(repr(cost))

    def _as_given(self, cost: Any, zero: Any) -> Any:
        if not self._has_floats or isinstance(zero, (Decimal, Fraction)):
            return cost
        if isinstance(zero, tuple):
            return tuple(map(self._as_given, cost, zero))
        rounded = float(cost) if isinstance(cost, (int, Fraction)) else cost
        return cost if isinstance(cost, int) else rounded
