"""Everything that some states lead to: all at once, or lazily."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from numbers import Integral
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from . import _native
from ._errors import UnknownNode
from ._limits import Limits
from ._results import Listing, answer, stats_of
from ._space import NO_GOAL, Event, Request, S, StatePath, Successors
from ._stats import Stats

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._native import _Raw as Raw

_ALL = 2**31


class ReachOptions(Limits, total=False):
    """Keywords of the traversals, beside those of `Limits`. They are as in `SearchOptions`."""

    also_from: Iterable[Any]
    max_cost: Any
    observer: Callable[[Event], object] | None
    zero: Any


class Visit(NamedTuple):
    """A state, as a traversal comes to it.

    Attributes:
        state: The state.
        cost: That of the path that the traversal took to it.
        parent: The state before it on that path; None for a start.
    """

    state: Any
    cost: Any
    parent: Any


class _Costs:
    """Gives costs back as integers for as long as every step has been one."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._are_integers = request.zero is None

    def __call__(self, cost: Any, move: tuple[Any, Any] | None) -> Any:
        if self._are_integers and (move is None or type(move[0]) is int or isinstance(move[0], Integral)):
            cost = int(cost)
            self._request.require_exact(cost)
        else:
            self._are_integers = False
        return cost


class StateReach(Generic[S]):
    """Cheapest paths to many states; see `dijkstra_all`. Iterating gives the states, cheapest first.

    Attributes:
        costs: Each state's least cost, cheapest first.
        parents: The state before each on a cheapest path. Starts are left out.
        stats: The work done.
    """

    def __init__(self, raw: Raw, request: Request) -> None:
        exactly = _Costs(request)
        self.costs: dict[S, Any] = {state: exactly(cost, move) for state, cost, _, move in raw[1]}
        self.parents: dict[S, S] = {state: parent for state, _, parent, move in raw[1] if move}
        self.stats: Stats = stats_of(raw)
        self._moves = {state: move for state, _, _, move in raw[1]}
        self._zero = request.zero

    def path(self, state: S) -> StatePath[S]:
        """A cheapest path to a state, from the nearest start.

        Raises:
            UnknownNode: The state was not reached.
        """
        if state not in self.costs:
            raise UnknownNode(f"{state!r} was not reached")
        states = [state]
        while states[-1] in self.parents:
            states.append(self.parents[states[-1]])
        states.reverse()
        return StatePath(
            (None, (states, [self._moves[it] for it in states[1:]]), 1.0, None, *self.stats), self._zero
        )

    def __contains__(self, state: object) -> bool:
        return state in self.costs

    def __iter__(self) -> Iterator[S]:
        return iter(self.costs)

    def __len__(self) -> int:
        return len(self.costs)

    def __repr__(self) -> str:
        return f"<StateReach of {len(self)} states>"


def dijkstra_all(
    start: S,
    successors: Successors[S],
    *,
    until: S | Callable[[S], object] = NO_GOAL,
    **options: Unpack[ReachOptions],
) -> StateReach[S]:
    """A cheapest path to every state that `start` leads to, or to those within `max_cost`.

    >>> dijkstra_all(0, lambda n: [(n + 1, 2), (n + 3, 5)], max_cost=5).costs
    {0: 0, 1: 2, 2: 4, 3: 5}

    Args:
        until: A goal, as for `astar`. The search ends with the first that it reaches, which is then its last state.

    Raises:
        LimitReached: Its `best` has the states so far, whose costs are exact.
    """
    request = Request(start, successors, until, None, **options)
    raw = _native.visits(request, "cost", _ALL).advance()
    assert raw is not None, "there is a start"
    return answer(raw, partial(StateReach, request=request))


def dijkstra_reach(start: S, successors: Successors[S], **options: Unpack[ReachOptions]) -> Iterator[Visit]:
    """The states that `start` leads to, cheapest first. A state's successors are listed when the next is asked for.

    >>> next(it for it in dijkstra_reach(1, lambda n: [(n + 1, 3), (n * 2, 1)]) if it.state == 3)
    Visit(state=3, cost=4, parent=2)
    """
    return _visits(Request(start, successors, NO_GOAL, None, **options), "cost")


def bfs_reach(
    start: S, neighbors: Callable[[S], Iterable[S]], **options: Unpack[ReachOptions]
) -> Iterator[Visit]:
    """As `dijkstra_reach`, breadth-first and without `max_cost`. `neighbors` gives states, and a cost is a depth."""
    return _visits(Request(start, neighbors, NO_GOAL, None, **options).with_unit_costs(), "breadth")


def dfs_reach(
    start: S, neighbors: Callable[[S], Iterable[S]], **options: Unpack[ReachOptions]
) -> Iterator[Visit]:
    """As `bfs_reach`, but depth-first, in preorder."""
    return _visits(Request(start, neighbors, NO_GOAL, None, **options).with_unit_costs(), "depth")


def _visits(request: Request, order: str) -> Iterator[Visit]:
    exactly = _Costs(request)

    def build(raw: Raw) -> Any:
        for state, cost, parent, move in raw[1]:
            return Visit(state, exactly(cost, move), parent)
        return None

    callbacks = request.weaken()
    native = _native.visits(request, order, 1)
    return Listing(partial(lambda _: native.advance(), callbacks), build)
