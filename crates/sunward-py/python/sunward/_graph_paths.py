"""Paths through a graph."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

from . import _native
from ._arguments import masked, whole
from ._errors import LimitReached
from ._results import Listing, Path, stats_of, steps

if TYPE_CHECKING:
    from ._graph import Graph
    from ._native import _Raw as Raw


class GraphPath(Path[Any]):
    """A path through a `Graph`.

    Attributes:
        edge_ids: Each edge's place in the list, file or ``G.edges`` that the graph was made from, counting
            from 0. Edges that were left out are not counted.
    """

    def __init__(self, graph: Graph, raw: Raw) -> None:
        self._graph: Graph | None = graph
        self._raw = raw
        self.edge_ids: list[int]
        self.cost, numbers, self.edge_ids = raw[1]
        self.nodes = graph._numbering.named(numbers)
        keys = graph._keys
        self._keys = None if keys is None else [keys[edge] for edge in self.edge_ids]

    @property
    def edges(self) -> list[tuple[Any, ...]]:
        """Each edge in the direction travelled, as ``(u, v)``, or from a NetworkX multigraph ``(u, v, key)``."""
        return steps(self.nodes) if self._keys is None else steps(self.nodes, self._keys)

    def __getstate__(self) -> dict[str, Any]:
        # A path that is sent to another process must not drag its graph along.
        return {**self.__dict__, "_graph": None}


class Alternative(GraphPath):
    """One of `Graph.alternatives`.

    Attributes:
        overlap: The greatest share of its cost that it has in common with an earlier route.
        stretch: Its cost divided by the shortest route's.
    """

    overlap: float
    stretch: float


def alternatives(graph: Graph, raw: Raw) -> list[Alternative]:
    routes = []
    for rank, (path, overlap, stretch) in enumerate(raw[1]):
        route = Alternative(graph, (None, path, max(stretch, 1.0) if rank else 1.0, *raw[3:]))
        route.overlap, route.stretch = overlap, stretch
        routes.append(route)
    return routes


class GraphPaths(Listing[GraphPath]):
    """Paths or walks, cheapest first, found as they are asked for. It is empty if there is no path."""

    def __init__(self, graph: Graph, native: _native.Paths, most: int | None) -> None:
        super().__init__(native.advance, partial(GraphPath, graph))
        self._graph = graph
        self._native = native
        self._left = 2**63 if most is None else whole(most, "k", 2**63)

    def __next__(self) -> GraphPath:
        if not self._left:
            raise StopIteration
        path = super().__next__()
        self._left -= 1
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
