"""Paths through a graph."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal

from numpy.typing import NDArray

from . import _native
from ._arguments import masked, whole
from ._course import Course
from ._drawing import Drawable, strip
from ._errors import InputError, LimitReached
from ._graph_base import GraphBase
from ._limits import Limits
from ._results import Listing, Path, failure, stats_of, steps

if TYPE_CHECKING:
    from ._native import _Raw as Raw


class RouteOptions(Limits, total=False):
    """Keywords of a graph's `path`, `paths`, `walks`, `pareto` and the like, beside those of `Limits`.

    Attributes:
        algorithm: Every one is optimal. For one path or alternatives, "astar" needs positions or an index.
        via: Waypoints to pass in this order. Each leg ends where the path first comes to its waypoint. In `paths`
            each leg is loopless, but may cross the others.
        limit: For some of `Graph.columns`, the most that a path may total. "hops" counts edges, and roads have
            "length" and "time".
        allow: For `paths` and `walks`, a test that every prefix must pass. Nothing that begins with a refused one is
            looked at. For a sum, `limit` is far faster.
    """

    algorithm: Literal["auto", "bidirectional", "dijkstra", "astar"]
    via: Iterable[Any] | None
    limit: Mapping[str, float] | None
    allow: Callable[[GraphPath], object] | None


class GraphPath(Path[Any], Course):
    """A path through a `Graph`.

    Attributes:
        edge_ids: Each edge's place in `Graph.edges`, and so in the list, file or ``G.edges`` that the graph was
            made from, counting from 0. Edges that were left out are not counted.
        totals: Its sum in each column that the query limited or traded.
    """

    totals: Mapping[str, float] = MappingProxyType({})

    def __init__(self, graph: GraphBase, raw: Raw, options: Mapping[str, Any] | None = None) -> None:
        self._origin = graph, options
        self._raw = raw
        self.edge_ids: list[int]
        path = raw[1]
        self.cost, self.nodes, self.edge_ids = path[0], graph._numbering.named(path[1]), path[2]
        keys = graph._keys
        self._keys = None if keys is None else [keys[edge] for edge in self.edge_ids]

    @property
    def edges(self) -> list[tuple[Any, ...]]:
        """Each edge in the direction travelled, as ``(u, v)``, or from a NetworkX multigraph ``(u, v, key)``."""
        return steps(self.nodes) if self._keys is None else steps(self.nodes, self._keys)

    def total(self, column: str) -> float:
        """Its sum in one of `Graph.columns`, or in "hops", or on roads in "length" or "time"."""
        if column in self.totals:
            return self.totals[column]
        if self._origin is None:
            raise InputError("a path that was pickled has left its graph behind, and has only its totals")
        return _native.total(self._origin[0]._native, self._raw[1], column)

    def _drawing(self, is_replay: bool) -> _native.Drawing:
        # In a plain picture of roads, the search would hide the streets.
        shows_search = self._origin and (
            is_replay or self._origin[0]._profile is None or len(self._origin) > 2
        )
        return draw([self], self._origin[1] if shows_search else None)


def table(paths: Iterable[GraphPath | None]) -> dict[str, list[Any]]:
    """Some paths as the columns of a data frame: "source", "target", "cost", "nodes", and any of their `totals`.

    None, as `Graph.batch` gives where there is no path, is a row of missing values.
    """
    rows = [
        {}
        if it is None
        else {"source": it.nodes[0], "target": it.nodes[-1], "cost": it.cost, "nodes": it.nodes}
        | {f"total_{name}": total for name, total in it.totals.items()}
        for it in paths
    ]
    names = dict.fromkeys(["source", "target", "cost", "nodes", *(name for row in rows for name in row)])
    return {name: [row.get(name) for row in rows] for name in names}


def with_totals(graph: GraphBase, raw: Raw, columns: Iterable[str]) -> GraphPath:
    path = GraphPath(graph, raw)
    path.totals = {column: path.total(column) for column in columns}
    return path


def draw(paths: Sequence[GraphPath], options: Mapping[str, Any] | None) -> _native.Drawing:
    if not paths or paths[0]._origin is None:
        return strip(paths[0].nodes if paths else ())
    # A query with waypoints leaves behind the native graph that knows their numbers.
    graph, _, *asked = paths[0]._origin
    native: _native.Graph = asked[0] if asked else graph._native
    figures = [(it.overlap, it.stretch) for it in paths] if isinstance(paths, Alternatives) else []
    return native.draw(graph._numbering.labels(), [path._raw[1] for path in paths], options, figures)


class Alternative(GraphPath):
    """One of `Graph.alternatives`.

    Attributes:
        overlap: The greatest share of its cost that it has in common with an earlier route.
        stretch: Its cost divided by the shortest route's.
    """

    overlap: float
    stretch: float


class Alternatives(list[Alternative], Drawable):
    """The list that `Graph.alternatives` returns. It draws its routes together."""

    def _drawing(self, is_replay: bool) -> _native.Drawing:
        return draw(self, None)


def alternatives(graph: GraphBase, raw: Raw) -> Alternatives:
    routes = Alternatives()
    for rank, (path, overlap, stretch) in enumerate(raw[1]):
        route = Alternative(graph, (None, path, max(stretch, 1.0) if rank else 1.0, *raw[3:]))
        route.overlap, route.stretch = overlap, stretch
        routes.append(route)
    return routes


def ranked(graph: GraphBase, raw: Raw) -> list[GraphPath]:
    paths = [GraphPath(graph, (None, path, 1.0, None, *raw[4:])) for path in raw[1]]
    for rank, path in enumerate(paths, 1):
        path._rank = rank
    return paths


class GraphPaths(Listing[GraphPath], Drawable):
    """Paths or walks, cheapest first, found as they are asked for. It is empty if there is no path.

    Drawing it shows the first `k`, or without one the first 5 or a whole front, and does not use them up.
    """

    def __init__(self, graph: GraphBase, query: tuple[Any, ...], most: int | None) -> None:
        self._asked, query = query[0], query[1:]
        self._native = self._asked.ranked(*query)
        is_front = isinstance(query[2], tuple)
        self._columns = [*query[2][: int(is_front)], *(query[4].get("limit") or ())]
        super().__init__(self._native.advance, partial(with_totals, graph, columns=self._columns))
        self._graph = graph
        self._origin: tuple[Any, int] = query, (2**63 if is_front else 5) if most is None else most
        self._most = self._left = 2**63 if most is None else whole(most, "k", 2**63)

    def __next__(self) -> GraphPath:
        if not self._left:
            raise StopIteration
        # The usual case is spelt out, since each call in Python costs as much as finding a path does.
        raw = self._attempt(self._advance)
        if raw is None or raw[0] == "unreachable":
            raise StopIteration
        if raw[0] is not None:
            self._failure = failure(raw, self._build)
            raise self._failure
        path = self._build(raw) if self._columns else GraphPath(self._graph, raw)
        self._left -= 1
        path._rank = self._most - self._left
        return path

    def costs(self, k: int) -> NDArray[Any]:
        """The costs of the next `k` paths, or of as many as there are, without building them.

        Raises:
            LimitReached: Its `best` has the costs that were found.
        """
        return self._attempt(partial(self._costs, min(whole(k, "k", 2**63), self._left)))

    def _costs(self, k: int) -> NDArray[Any]:
        found, stop = self._native.costs(k)
        costs: NDArray[Any] = masked(found).data
        self._left -= len(costs)
        if stop is not None:
            raise LimitReached(str(stop[0]), costs, stop[3], stats_of(stop))
        return costs

    def _drawing(self, is_replay: bool) -> _native.Drawing:
        asked: _native.Graph = self._asked
        return asked.draw_ranked(self._graph._numbering.labels(), *self._origin, is_replay)
