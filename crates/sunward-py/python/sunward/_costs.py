"""Costs of the user's own type."""

from __future__ import annotations

import math
from typing import Any

from ._errors import CostOverflow, InputError


def plus(a: Any, b: Any) -> Any:
    """Tuples add part by part."""
    return tuple(map(plus, a, b)) if isinstance(a, tuple) else a + b


def _is_allowed(cost: Any, zero: Any) -> bool:
    if isinstance(zero, tuple):
        return isinstance(cost, tuple) and len(cost) == len(zero) and all(map(_is_allowed, cost, zero))
    # A NaN is unequal to itself, and some kinds refuse to be ordered.
    return bool(cost == cost and cost != math.inf and not cost < zero)


class Ledger:
    """Numbers one search's distinct costs, since the native half can only copy plain values."""

    def __init__(self, zero: Any) -> None:
        if plus(zero, zero) != zero:
            raise InputError(f"zero is {zero!r}, but must be the cost that adds nothing")
        self.costs = [zero]
        self._numbers = {zero: 0}

    def enter(self, cost: Any) -> int:
        number = self._numbers.get(cost)
        if number is None:
            if not _is_allowed(cost, self.costs[0]):
                raise InputError(
                    f"a cost is {cost!r}, but must be finite, not negative and like {self.costs[0]!r}"
                )
            number = self._numbers[cost] = len(self.costs)
            self.costs.append(cost)
        return number

    def add(self, first: int, second: int) -> int:
        a, b = self.costs[first], self.costs[second]
        try:
            total = plus(a, b)
            if total < a:
                raise OverflowError
            return self.enter(total)
        except (OverflowError, InputError):
            raise CostOverflow(f"the sum of {a!r} and {b!r} overflows") from None
