"""A state space that callbacks describe, and paths through it."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Hashable, Iterable
from functools import partial, reduce
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

import numpy as np

from . import _native
from ._costs import Ledger, plus
from ._drawing import strip
from ._errors import CostOverflow, InputError
from ._limits import Limits
from ._results import Path, steps

if TYPE_CHECKING:
    from ._native import _Raw as Raw

S = TypeVar("S", bound=Hashable)
Successors = Callable[[S], Iterable[tuple[S, Any] | tuple[S, Any, Any]]]
Heuristic = Callable[[S], Any]
NO_GOAL: Any = object()


# Searches count in floats, and allow for their rounding. From here on that could hide a difference of 1.
LEAST_INEXACT_COST = 9 * 10**12


class Event(NamedTuple):
    """What an observer is told.

    Attributes:
        kind: A state is "opened" when a cheaper way to it is found, and "expanded" when its successors are listed.
        state: The state.
        parent: Where an opened state was reached from; None for a start.
        cost: From the start to the state.
        estimate: The heuristic's value for an opened state.
    """

    kind: Literal["opened", "expanded"]
    state: Any
    parent: Any
    cost: float
    estimate: float | None


class SearchOptions(Limits, total=False):
    """Keywords of the searches over your own states, beside those of `Limits`.

    Attributes:
        also_from: More starts.
        admissible: False says that the heuristic may overestimate, so the answer claims no guarantee.
        max_cost: Ignores paths that cost more.
        observer: Called with each `Event`.
        zero: The cost of the empty path, if costs are of a type of your own: ``timedelta()``, ``Fraction(0)``, 0 for
            integers of any size, or ``(0, 0)`` for tuples, which add part by part and compare in order. Any hashable
            type with ``+`` and ``<`` will do. They are then added and compared exactly, but more slowly.
    """

    also_from: Iterable[Any]
    admissible: bool
    max_cost: Any
    observer: Callable[[Event], object] | None
    zero: Any


class StatePath(Path[S]):
    """A path through your own states.

    Attributes:
        moves: Each step's label; None where the successor had none.
        step_costs: Each step's cost.
    """

    def __init__(self, raw: Raw, zero: Any = None) -> None:
        self._raw = raw
        self.nodes, labels = raw[1]
        # A sum of NumPy's integers would wrap.
        self.step_costs: list[float] = [
            cost.item() if isinstance(cost, np.generic) else cost for cost, _ in labels
        ]
        self.moves: list[Any] = [move for _, move in labels]
        self.cost = sum(self.step_costs) if zero is None else reduce(plus, self.step_costs, zero)

    @property
    def edges(self) -> list[tuple[Any, ...]]:
        """Each step as ``(u, v)``, or ``(u, v, label)`` if any has a label."""
        return (
            steps(self.nodes, self.moves)
            if any(move is not None for move in self.moves)
            else steps(self.nodes)
        )

    def _drawing(self, is_replay: bool) -> _native.Drawing:
        moves = zip(self.moves, self.step_costs, strict=True)
        return strip(self.nodes, (f"+{cost}" if move is None else f"{move}, +{cost}" for move, cost in moves))

    def _caption(self) -> str:
        return f"cost {self.cost}, {super()._caption()}"


class Request:
    """A search's arguments, which the native half reads by name."""

    has_unit_costs = False

    def __init__(
        self,
        start: Hashable,
        successors: Any,
        goal: Any,
        heuristic: Any,
        /,
        *,
        also_from: Iterable[Any] = (),
        admissible: bool = True,
        max_cost: Any = None,
        observer: Callable[[Event], object] | None = None,
        zero: Any = None,
        **limits: Any,
    ) -> None:
        self.start = start
        self.successors = successors
        self.goal = goal
        self.has_goal = goal is not NO_GOAL
        self.zero = zero
        self.ledger = None if zero is None else Ledger(zero)
        self.heuristic = heuristic
        self.also_from = list(also_from)
        self.admissible = bool(admissible)
        self.max_cost = max_cost
        self.observer = None if observer is None else lambda *fields: observer(Event(*fields))
        self.limits = limits

    def with_unit_costs(self) -> Request:
        """Makes `successors` a function that gives bare states."""
        if self.zero is not None:
            raise InputError("this search counts moves, so it has no use for zero=; leave it out")
        self.has_unit_costs = True
        return self

    def require_exact(self, cost: Any) -> None:
        """Refuses an integer cost that the floats which ranked it may have blurred."""
        if self.zero is None and isinstance(cost, int) and cost >= LEAST_INEXACT_COST:
            raise CostOverflow(
                f"this search cannot rank integer costs of {LEAST_INEXACT_COST} or more exactly, unless given zero=0"
            )

    def weaken(self) -> list[object]:
        """Leaves weak references to the callbacks here, and returns what keeps them alive.

        The garbage collector cannot see what the native half holds, so a cycle through that would leak.
        """
        names = [
            name for name in ("successors", "goal", "heuristic", "observer") if callable(getattr(self, name))
        ]
        callbacks: list[object] = [partial(getattr(self, name)) for name in names]
        vars(self).update(zip(names, map(weakref.proxy, callbacks), strict=True))
        return callbacks
