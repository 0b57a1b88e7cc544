"""Checking a heuristic."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from numbers import Integral
from typing import TYPE_CHECKING, Any

from . import _native
from ._arguments import whole
from ._errors import CostOverflow
from ._limits import Limits
from ._space import LEAST_INEXACT_COST, Heuristic, Request, S, StatePath, Successors

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Audit:
    """What `audit` found. It prints as a short report.

    Attributes:
        overestimate: A path to a goal that costs less than its first state's estimate, or None.
        inconsistency: A move over which the estimate falls by more than the move costs, or None.
        states: How many states were met.
        states_with_a_path: For how many a path to a goal was seen. Only those can show an overestimate.
        stopped: The limit that ended the exploration. None means that all was covered, so that finding nothing
            is a proof.
    """

    overestimate: StatePath[Any] | None
    inconsistency: StatePath[Any] | None
    states: int
    states_with_a_path: int
    stopped: str | None
    _report: str = field(repr=False)

    def __str__(self) -> str:
        return self._report


def audit(
    start: S,
    successors: Successors[S],
    goal: S | Callable[[S], object],
    heuristic: Heuristic[S],
    *,
    budget: int = 100_000,
    zero: Any = None,
    **limits: Unpack[Limits],
) -> Audit:
    """Explores up to `budget` states, and looks for the smallest proof that a heuristic overestimates or is not
    consistent. The arguments are those of `astar`.

    >>> report = audit(0, lambda n: [(n + 1, 1), (n + 3, 2)], 10, lambda n: abs(10 - n), budget=100)
    >>> report.overestimate.nodes
    [7, 10]
    """

    def estimate(state: S) -> Any:
        value = heuristic(state)
        if zero is None and isinstance(value, Integral) and int(value) >= LEAST_INEXACT_COST:
            raise CostOverflow(
                f"an audit cannot judge integer estimates of {LEAST_INEXACT_COST} or more exactly"
            )
        return value

    request = Request(start, successors, goal, estimate, zero=zero, **limits)
    report, *faults, states, with_a_path, stopped = _native.audit(request, whole(budget, "budget"))
    overestimate, inconsistency = (
        None if fault is None else StatePath[Any]((None, fault, None, None, 0, 0, 0.0), zero)
        for fault in faults
    )
    return Audit(overestimate, inconsistency, states, with_a_path, stopped, report)
