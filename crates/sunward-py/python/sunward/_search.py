"""The search family, over any hashable states."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import count
from numbers import Integral
from typing import TYPE_CHECKING, Any

from . import _native
from ._arguments import whole
from ._errors import CostOverflow, InputError
from ._results import Listing, answer, stats_of
from ._space import LEAST_INEXACT_COST, Heuristic, Request, S, SearchOptions, StatePath, Successors

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._native import _Raw as Raw


def astar(
    start: S,
    successors: Successors[S],
    goal: S | Callable[[S], object],
    heuristic: Heuristic[S] | None = None,
    *,
    weight: float = 1.0,
    **options: Unpack[SearchOptions],
) -> StatePath[S]:
    """A cheapest path from `start` to a goal, by A*. The other searches take the same arguments.

    >>> astar(0, lambda n: [(n + 1, 2, "step"), (n + 3, 5, "leap")], 4).moves
    ['step', 'leap']

    Args:
        start: Any hashable state.
        successors: Gives a state's moves, each as ``(state, cost)`` or ``(state, cost, label)``.
        goal: A state, or a function that accepts the goals. Anything callable counts as the latter.
        heuristic: Estimates the cost from a state to a goal, and must never overestimate; `audit` can check
            that. None or infinity marks a dead end.
        weight: More than 1 is faster, and the path costs at most that many times the least.
        options: See `SearchOptions`.

    Raises:
        NoPath: There is none.
        LimitReached: A limit came first.
        InputError: A cost or an estimate is negative or NaN. A callback's own exception comes through unchanged.
    """
    return search(Request(start, successors, goal, heuristic, **options), "astar", weight)


def dijkstra(
    start: S, successors: Successors[S], goal: S | Callable[[S], object], **options: Unpack[SearchOptions]
) -> StatePath[S]:
    """A cheapest path, without a heuristic; see `astar`."""
    return search(Request(start, successors, goal, None, **options), "dijkstra", 1.0)


def greedy(
    start: S,
    successors: Successors[S],
    goal: S | Callable[[S], object],
    heuristic: Heuristic[S],
    **options: Unpack[SearchOptions],
) -> StatePath[S]:
    """Some path, by always going on from the state with the least estimate; see `astar`."""
    return search(Request(start, successors, goal, heuristic, **options), "greedy", 1.0)


def breadth_first(
    start: S, successors: Successors[S], goal: S | Callable[[S], object], **options: Unpack[SearchOptions]
) -> StatePath[S]:
    """A path of the fewest moves, which is optimal if all cost the same; see `astar`."""
    return search(Request(start, successors, goal, None, **options), "breadth_first", 1.0)


def bfs(
    start: S,
    neighbors: Callable[[S], Iterable[S]],
    goal: S | Callable[[S], object],
    **options: Unpack[SearchOptions],
) -> StatePath[S]:
    """`breadth_first` without costs: `neighbors` gives states, and the cost is the number of moves.

    >>> bfs(1, lambda n: [n + 1, n * 3], 10).nodes
    [1, 3, 9, 10]
    """
    return search(Request(start, neighbors, goal, None, **options).with_unit_costs(), "breadth_first", 1.0)


def depth_first(
    start: S, successors: Successors[S], goal: S | Callable[[S], object], **options: Unpack[SearchOptions]
) -> StatePath[S]:
    """Some path, by always going on from the latest state; see `astar`."""
    return search(Request(start, successors, goal, None, **options), "depth_first", 1.0)


def iterative_deepening(
    start: S, successors: Successors[S], goal: S | Callable[[S], object], **options: Unpack[SearchOptions]
) -> StatePath[S]:
    """As `breadth_first`, in memory that grows only with the depth."""
    return search(Request(start, successors, goal, None, **options), "iterative_deepening", 1.0)


def ida_star(
    start: S,
    successors: Successors[S],
    goal: S | Callable[[S], object],
    heuristic: Heuristic[S] | None = None,
    **options: Unpack[SearchOptions],
) -> StatePath[S]:
    """As `astar`, in memory that grows only with the depth. It suits spaces with few paths to each state."""
    return search(Request(start, successors, goal, heuristic, **options), "ida_star", 1.0)


def beam(
    start: S,
    successors: Successors[S],
    goal: S | Callable[[S], object],
    heuristic: Heuristic[S],
    *,
    width: int = 1000,
    **options: Unpack[SearchOptions],
) -> StatePath[S]:
    """Some path, keeping only the `width` most promising states at each depth; see `astar`.

    Raises:
        LimitReached: With the reason "width" if the beam died out, though a path may exist.
    """
    return search(Request(start, successors, goal, heuristic, **options), "beam", whole(width, "width"))


def bidirectional(
    start: S,
    successors: Successors[S],
    goal: S,
    heuristic: Heuristic[S] | None = None,
    *,
    predecessors: Successors[S],
    from_start: Heuristic[S] | None = None,
    **options: Unpack[SearchOptions],
) -> StatePath[S]:
    """As `astar`, from both ends at once, which often expands far fewer states. The goal is a state.

    Both heuristics must be consistent: no move may change an estimate by more than it costs.

    Args:
        predecessors: Gives the moves that lead to a state. If every move can be undone at the same cost and
            has no label, that is `successors` again.
        from_start: Estimates the cost from the start to a state.
    """
    if callable(goal):
        raise TypeError("a bidirectional search needs a goal state, not a function")
    return search(
        Request(start, successors, goal, heuristic, **options), "bidirectional", (predecessors, from_start)
    )


def anytime(
    start: S,
    successors: Successors[S],
    goal: S | Callable[[S], object],
    heuristic: Heuristic[S],
    *,
    weight: float = 3.0,
    **options: Unpack[SearchOptions],
) -> Iterator[StatePath[S]]:
    """Better and better paths, each with its proved `factor`; the last is optimal. See `astar`.

    Args:
        weight: The factor of the first path.

    Raises:
        LimitReached: From the iterator, with the best path so far.
    """
    return _listing(Request(start, successors, goal, heuristic, **options), "anytime", weight)


def solutions(
    start: S,
    successors: Successors[S],
    goal: S | Callable[[S], object],
    heuristic: Heuristic[S] | None = None,
    **options: Unpack[SearchOptions],
) -> Iterator[StatePath[S]]:
    """The paths that repeat no state, cheapest first, lazily; none if there is no path. See `astar`."""
    return _listing(Request(start, successors, goal, heuristic, **options), "all")


def optimal_solutions(
    start: S,
    successors: Successors[S],
    goal: S | Callable[[S], object],
    heuristic: Heuristic[S] | None = None,
    **options: Unpack[SearchOptions],
) -> Iterator[StatePath[S]]:
    """As `solutions`, but only those of the least cost."""
    return _listing(Request(start, successors, goal, heuristic, **options), "optimal")


def search(
    request: Request, kind: str, setting: Any, end: Callable[[Raw], StatePath[Any]] | None = None
) -> StatePath[Any]:
    """`end` turns an outcome into a path or an exception."""
    if request.zero is not None:
        _refuse_weight(setting if kind == "astar" else 1)
        return answer(_native.search(request, kind, setting, False), partial(StatePath, zero=request.zero))
    end = end or partial(answer, build=StatePath)
    raw = _native.search(request, kind, setting, False)
    # Rounding may have put every path above an integer ceiling.
    ceiling = request.max_cost
    is_near_ceiling = (
        raw[0] == "cost" and isinstance(ceiling, Integral) and int(ceiling) >= LEAST_INEXACT_COST
    )
    if not is_near_ceiling and not _needs_integers(path := end(raw)):
        return path
    stats = stats_of(raw)
    for limit, used in (("time", stats.seconds), ("expansions", stats.expanded)):
        if request.limits.get(limit) is not None:
            request.limits[limit] = max(min(request.limits[limit], 2**63) - used, 0)
    try:
        raw = _native.search(request, kind, setting, True)
    except InputError as error:
        # Some moves are no 64-bit integers, so floats were right after all.
        if isinstance(error, CostOverflow) and not is_near_ceiling:
            raise
    return end(raw)


def _refuse_weight(weight: float) -> None:
    if weight != 1:
        raise InputError("a weight needs costs that are plain numbers; leave out either it or zero=")


def _needs_integers(path: StatePath[Any]) -> bool:
    return isinstance(path.cost, int) and path.cost >= LEAST_INEXACT_COST


def _listing(request: Request, kind: str, weight: float = 1.0) -> Iterator[StatePath[Any]]:
    if request.zero is not None:
        _refuse_weight(weight)
    ranks = count(1)

    def build(raw: Raw) -> StatePath[Any]:
        path: StatePath[Any] = StatePath(raw, request.zero)
        path._rank = next(ranks) if kind == "all" else 1
        request.require_exact(path.cost)
        return path

    callbacks = request.weaken()
    native = _native.list_solutions(request, kind, weight)
    return Listing(partial(lambda _: native.advance(), callbacks), build)
