"""All that some sources reach, and all shortest paths to it."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _frames, _locations, _native
from ._arguments import Costs, FilePath, masked_at, numeric, require, signed
from ._drawing import Drawable
from ._errors import InputError, LimitReached, NoPath
from ._geography import Features
from ._graph_base import GraphBase
from ._graph_paths import GraphPath
from ._limits import Limits
from ._pickles import TiedToGraph
from ._results import answer, stats_of
from ._stats import Stats

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._native import _Raw as Raw

MaskedNodes: TypeAlias = "np.ma.MaskedArray[Any, Any]"


class Reach(TiedToGraph, Drawable):
    """The nodes that some sources reach; see `Graph.reach`. It has a length, and `in` tells if a node is among them.

    `nodes`, `costs`, `sources` and `parents` are aligned arrays, cheapest first. Those that end in ``_by_node`` have
    a place for each of `Graph.nodes`, as SciPy's do. Each is made when first asked for. An array of nodes holds
    integers if all the graph's nodes are, and otherwise the objects themselves.

    >>> town = Graph.from_edges([("depot", "a", 4), ("a", "b", 5), ("b", "far", 30)])
    >>> near = town.reach("depot", max_cost=10)
    >>> near.nodes.tolist(), near.costs.tolist(), near.path("b").nodes
    (['depot', 'a', 'b'], [0, 4, 9], ['depot', 'a', 'b'])

    Attributes:
        max_cost: The query's ceiling, or None.
        is_backward: Whether the costs are those of going to the sources.
    """

    def __init__(
        self, graph: GraphBase, max_cost: float | None, is_backward: bool, labels: list[Any] | None, raw: Raw
    ) -> None:
        self._graph = graph
        self._labels = labels
        self._raw = raw
        self._native: _native.Reach = raw[1]
        self.max_cost = max_cost
        self.is_backward = is_backward

    @cached_property
    def nodes(self) -> NDArray[Any]:
        """The nodes reached, cheapest first, and among equals in the graph's order."""
        return self._graph._numbering.array(self._native.nodes())

    @cached_property
    def costs(self) -> NDArray[Any]:
        """The cost of each of `nodes`, with its source's offset."""
        return signed(self._native.costs())

    @cached_property
    def sources(self) -> NDArray[Any]:
        """The nearest source of each of `nodes`. On roads, it is as it was given, or the name that it had."""
        if self._labels is not None:
            return self._labelled(False).data
        return self._graph._numbering.array(self._native.sources(False))

    @cached_property
    def parents(self) -> MaskedNodes:
        """For each of `nodes`, the next node towards its source; masked for a node that is its own source."""
        return self._masked(self._native.parents(False))

    @cached_property
    def costs_by_node(self) -> Costs:
        """The cost of each of `Graph.nodes`, masked where it is not reached."""
        return masked_at(*self._native.costs_by_node())

    @cached_property
    def sources_by_node(self) -> MaskedNodes:
        """The nearest source of each of `Graph.nodes`, masked where it is not reached."""
        return self._masked(self._native.sources(True)) if self._labels is None else self._labelled(True)

    @cached_property
    def parents_by_node(self) -> MaskedNodes:
        """The parent of each of `Graph.nodes`, masked where there is none."""
        return self._masked(self._native.parents(True))

    @property
    def stats(self) -> Stats:
        """The work done."""
        return stats_of(self._raw)

    def table(self) -> dict[str, Any]:
        """The columns "node", "cost", "source" and "parent", for a data frame."""
        columns = {"node": self.nodes, "cost": self.costs, "source": self.sources, "parent": self.parents}
        return {name: _frames.table_column(column) for name, column in columns.items()}

    def cost(self, node: Hashable) -> float | None:
        """A node's cost, or on roads a position's. None if it is not reached."""
        if self._graph._profile is not None and _locations.is_end(node):
            path = self._native.path(*self._graph._pair(node, node)[:2])
            return None if path is None else path[0]
        return self._native.cost(self._graph._numbering[node])

    def path(self, node: Hashable) -> GraphPath:
        """A shortest path from the nearest source to a node, or backward from the node. Its cost has the offset.

        On roads, it may lead to a position too.

        Raises:
            NoPath: There is none.
            LimitReached: The search ended, at `max_cost` or a limit, before it came to the node.
        """
        native, end, _ = self._graph._pair(node, node)
        path = self._native.path(native, end)
        if path is not None:
            return GraphPath(self._graph, (None, path, 1.0, None, *self._raw[4:]))
        if self._raw[0] is not None:
            raise LimitReached(self._raw[0], None, self._raw[3], self.stats)
        if self.max_cost is not None and self.max_cost != np.inf:
            raise LimitReached("cost", None, self.max_cost, self.stats)
        ends = f"{node!r} to a source" if self.is_backward else f"a source to {node!r}"
        raise NoPath(f"no path leads from {ends}", self.stats)

    def dag(self, targets: Hashable | Iterable[Hashable] | None = None) -> Dag:
        """All shortest paths at once: to every node reached, or to one or many targets."""
        numbers = None if targets is None else self._graph._numbering.one_or_many(targets)
        return Dag(self._graph, self._native.dag(numbers))

    def isochrones(self, bands: float | Iterable[float], **limits: Unpack[Limits]) -> dict[str, Any]:
        """The area that is reached within each cost, as a GeoJSON FeatureCollection. The graph needs positions.

        Each band is a MultiPolygon with the property "cost", in the order given. Edges are cut where the cost runs
        out. No band may be above `max_cost`.
        """
        costs = self._bands(bands)
        with suppress(InputError):
            return Features(json.loads(self._native.isochrones(costs, limits)))
        # Naming the nodes takes time in the whole graph, so it is left until a refusal may mention one.
        return Features(json.loads(self._named().isochrones(costs, limits)))

    def draw(self, path: FilePath, *, bands: float | Iterable[float] = ()) -> None:
        """Writes a picture to a .svg, .png or .html file.

        Args:
            bands: The costs at which the colour changes. A map shows their `isochrones` too.
        """
        self._named().draw(self._bands(bands)).save(os.fspath(path), self._caption())

    def _drawing(self, is_replay: bool) -> _native.Drawing:
        return self._named().draw([])

    def _caption(self) -> str:
        return "" if self._raw[0] is None else str(LimitReached(self._raw[0]))

    def _named(self) -> _native.Reach:
        return self._native.named(self._graph._numbering.labels())

    def _bands(self, bands: float | Iterable[float]) -> list[float]:
        listed = list(bands) if isinstance(bands, Iterable) else [bands]
        return _checked_costs(self._graph, listed, "bands", lambda at: "a band")

    def _labelled(self, by_node: bool) -> MaskedNodes:
        positions = self._native.source_positions(by_node)
        return np.ma.MaskedArray(
            np.fromiter([*(self._labels or ()), None], object).take(positions), positions < 0
        )

    def _masked(self, numbers: NDArray[np.int64]) -> MaskedNodes:
        return np.ma.MaskedArray(self._graph._numbering.array(numbers), numbers < 0)

    def __contains__(self, node: Hashable) -> bool:
        number = self._graph._numbering.find(node)
        return number is not None and self._native.cost(number) is not None

    def __iter__(self) -> Iterator[Any]:
        nodes: list[Any] = self.nodes.tolist()
        return iter(nodes)

    def __len__(self) -> int:
        return self._native.count()

    def __repr__(self) -> str:
        ceiling = "" if self.max_cost is None else f" within {self.max_cost}"
        return f"<Reach of {len(self)} nodes{ceiling}{', backward' if self.is_backward else ''}>"


class Dag(TiedToGraph):
    """The edges that lie on shortest paths, and how many paths they make; see `Reach.dag`.

    Float costs that differ only by rounding count as equal. It has no cycle, unless one costs nothing.
    """

    def __init__(self, graph: GraphBase, native: _native.Dag) -> None:
        self._graph = graph
        self._native = native

    @cached_property
    def nodes(self) -> NDArray[Any]:
        """The nodes on the paths, cheapest first."""
        return self._graph._numbering.array(self._native.nodes())

    @cached_property
    def edges(self) -> list[tuple[Any, ...]]:
        """Each edge in the direction travelled, as ``(u, v)``, or from a NetworkX multigraph ``(u, v, key)``."""
        tails, heads, ids = self._native.edges().reshape(-1, 3).T
        columns = [self._graph._numbering.array(ends).tolist() for ends in (tails, heads)]
        if self._graph._keys is not None:
            columns.append([self._graph._keys[edge] for edge in ids.tolist()])
        return list(zip(*columns, strict=True))

    @cached_property
    def edge_ids(self) -> NDArray[np.int64]:
        """The place of each of `edges` in `Graph.edges`."""
        return self._native.edges()[2::3].copy()

    def count(self, node: Hashable) -> float:
        """How many shortest paths join the sources and a node; 0 if it is not among `nodes`.

        Parallel edges make different paths. It is an exact `int` below 2**128, and a rounded `float` from there on.
        It is infinity if a cycle on the way costs nothing, as a two-way edge of weight 0 does.
        """
        return self._native.count(self._graph._numbering[node])

    def __repr__(self) -> str:
        return "<Dag of {} nodes and {} edges>".format(*self._native.size())


class ReachMethods(GraphBase):
    def reach(
        self,
        sources: Hashable | Iterable[Hashable] | Mapping[Any, float],
        *,
        max_cost: float | None = None,
        backward: bool = False,
        **limits: Unpack[Limits],
    ) -> Reach:
        """All that some sources reach, in one search: each node's cost, parent and nearest source.

        Args:
            sources: One node, many, or a mapping from nodes to the costs of starting there. A tuple that is a
                node is that one node. A closed source reaches nothing. On roads, a source may be a position, and
                a mapping from names to positions, or a data frame, gives them names.
            max_cost: Leaves out the nodes that cost more. Reaching it is the search's normal end.
            backward: Follows edges backwards, to find the nodes that reach the sources.

        Raises:
            LimitReached: Its `best` has the nodes whose costs are final, which include all that cost less than its
                `lower_bound`. It is None if the index was at work, since that finishes no node before the end.
        """
        native, labels, offsets = self._native, None, []
        if isinstance(sources, Mapping) and not (
            self._profile and any(map(_locations.is_end, sources.values()))
        ):
            given = list(sources.values())
            sources = starts = list(sources)
            offsets = _checked_costs(self, given, "offsets", lambda at: f"the offset of {starts[at]!r}")
        if self._profile is None:
            numbers = self._numbering.numbers(starts) if offsets else self._numbering.one_or_many(sources)
        else:
            labels, ends = _locations.labelled(_locations.as_many(sources))
            native, (numbers,) = self._lists(ends)
            labels = labels if any(map(_locations.is_end, ends)) else None
        raw = _native.Reach.solve(native, numbers, offsets, max_cost, backward, limits)
        return answer(raw, partial(Reach, self, max_cost, backward, labels))


def _checked_costs(
    graph: GraphBase, costs: list[float], what: str, name: Callable[[int], str]
) -> list[float]:
    """Refuses any that is not of the kind that the graph's costs are. `name` describes one, given its place."""
    array = numeric(costs, what)
    if array.ndim != 1:
        raise InputError(f"each of the {what} must be one number")
    require((array >= 0) & (array < np.inf), array, name, "a finite number, 0 or more")
    if array.dtype.kind == "f" and graph._native.has_integer_weights():
        rule = "whole, as the weights are; with_weights(graph.edges.weights * 1.0) makes them floats"
        require(array == np.floor(array), array, name, rule)
    return costs
