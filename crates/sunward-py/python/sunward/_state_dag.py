"""All cheapest paths through your own states, at once."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, Generic

from . import _native
from ._results import Result, answer
from ._search import dijkstra, optimal_solutions
from ._space import Heuristic, Request, S, SearchOptions, StatePath, Successors

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._native import _Raw as Raw


class StateDag(Result, Generic[S]):
    """The states and moves that lie on cheapest paths; see `astar_dag`. It has no cycle, unless one costs nothing.

    Attributes:
        count: How many paths there are. It is an exact `int` below 2**128, and a rounded `float` from there on. It is
            infinity if a cycle on the way costs nothing.
        states: Those on any path, in order of their cost from the start.
        starts: The starts that paths leave from.
        goals: The goals that paths end at.
        moves: For each of `states`, its moves that lie on any path, as ``(state, cost, label)``.
    """

    count: float
    states: list[S]
    starts: list[S]
    goals: list[S]

    def __init__(self, raw: Raw, request: Request) -> None:
        self._raw = (raw[0], None, *raw[2:7])
        self._zero = request.zero
        self.count, self.states, self.starts, self.goals, moves = raw[1]
        self.moves: dict[S, list[tuple[S, Any, Any]]] = {state: [] for state in self.states}
        for state, following, cost, label in moves:
            self.moves[state].append((following, cost, label))
        self.cost = self._search(dijkstra).cost
        request.require_exact(self.cost)

    def paths(self) -> Iterator[StatePath[S]]:
        """The paths that repeat no state, lazily."""
        paths: Iterator[StatePath[S]] = self._search(optimal_solutions)
        return paths

    def _search(self, search: Callable[..., Any]) -> Any:
        is_goal = set(self.goals).__contains__
        return search(
            self.starts[0], self.moves.__getitem__, is_goal, also_from=self.starts[1:], zero=self._zero
        )

    def __repr__(self) -> str:
        return f"<StateDag of {self.count} paths that cost {self.cost}, through {len(self.states)} states>"


def astar_dag(
    start: S,
    successors: Successors[S],
    goal: S | Callable[[S], object],
    heuristic: Heuristic[S] | None = None,
    **options: Unpack[SearchOptions],
) -> StateDag[S]:
    """Every cheapest path, counted without being listed. The arguments are those of `astar`.

    >>> astar_dag((0, 0), lambda s: [((s[0] + 1, s[1]), 1), ((s[0], s[1] + 1), 1)], (30, 30)).count
    118264581564861424

    Raises:
        LimitReached: Its `best` has the cheapest paths found so far, if any.
    """
    request = Request(start, successors, goal, heuristic, **options)
    return answer(_native.optimal_dag(request), partial(StateDag, request=request))
