"""Graphs."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _edges, _frames, _geography, _graph_paths, _locations, _native, _networkx, _pickles, _tour
from ._arguments import FilePath, existing, thread_count, whole
from ._edges import DEFAULT_WEIGHT, Parts
from ._errors import InputError, check_version
from ._graph_base import Changes
from ._graph_batches import BatchMethods
from ._graph_centrality import CentralityMethods
from ._graph_conditions import CONDITIONS, ConditionMethods, no_path
from ._graph_paths import Alternatives, GraphPath, GraphPaths, RouteOptions
from ._graph_roads import RoadMethods
from ._graph_weights import WeightMethods
from ._limits import Limits
from ._nodes import Numbering
from ._progress import Progress, reporter
from ._results import answer, failure
from ._tour import Tour, TourOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Graph(WeightMethods, CentralityMethods, BatchMethods, RoadMethods, ConditionMethods):
    """An immutable multigraph, made by `from_networkx`, `from_scipy`, `from_edges`, `from_pandas` or `read`.

    Nodes are any hashable objects. Weights are 0 or more; if all are integers, costs are exact integers. Any number
    of threads may query a graph at once, and it pickles, index and all.

    >>> town = Graph.from_edges([("a", "b", 1), ("b", "c", 1), ("a", "c", 5)])
    >>> town.path("a", "c")
    GraphPath(cost=2, nodes=['a', 'b', 'c'], guarantee='optimal')
    >>> [path.cost for path in town.paths("a", "c")]
    [2, 5]
    """

    @classmethod
    def from_networkx(
        cls,
        graph: Any,
        weight: Hashable | Callable[[Any, Any, Any], float | None] = DEFAULT_WEIGHT,
        *,
        keep: str | Iterable[Hashable] = (),
    ) -> Graph:
        """A copy of any of NetworkX's four kinds of graph. One from OSMnx keeps its positions, lines and `crs`.

        Args:
            weight: The attribute to use; an edge without it counts 1, but a name that you give and no edge has is
                an error. None counts every edge 1. A weight of None or infinity leaves its edge out.

                A function is called as ``weight(u, v, data)`` for each edge, and both ways for an undirected one.
                If the two ways differ anywhere, the copy is directed, with an edge for each. In a multigraph
                `data` is one edge's, unless the function works only on the dict of keys that NetworkX passes.
            keep: Numeric attributes to keep as `columns`. Every edge that is copied must have them.
        """
        parts = _networkx.with_attributes(_networkx.convert(graph, weight), graph, keep)
        return cls(parts)._placed(_geography.of_networkx(graph, parts))

    @classmethod
    def from_scipy(cls, matrix: Any, *, directed: bool = True) -> Graph:
        """From a square sparse matrix, whose rows are the nodes 0, 1, ... Stored zeros are edges.

        Repeated entries add up, as they do in SciPy.
        """
        return cls(_edges.from_scipy(matrix, directed))

    @classmethod
    def from_edges(
        cls,
        edges: Iterable[Sequence[Any]] | Mapping[Any, float] | NDArray[Any] | _frames.Frame,
        weights: ArrayLike | None = None,
        *,
        directed: bool = True,
        nodes: Iterable[Hashable] = (),
    ) -> Graph:
        """From rows of ``(u, v)`` or ``(u, v, weight)``, or a mapping from ``(u, v)`` to weights.

        An edge without a weight counts 1. The rows may be a data frame's, of pandas, polars or Arrow; columns
        with names such as "source" and "target" are found in any order.

        Args:
            weights: One for each edge, if the rows have none.
            nodes: Nodes to include even if no edge touches them.
        """
        return cls(_edges.from_edges(edges, weights, directed, nodes))

    @classmethod
    def from_pandas(
        cls,
        frame: Any,
        source: Hashable = "source",
        target: Hashable = "target",
        weight: Hashable = DEFAULT_WEIGHT,
        *,
        directed: bool = True,
        keep: str | Iterable[Hashable] = (),
    ) -> Graph:
        """From a data frame with a row for each edge. With ``weight=None``, or only two columns, each counts 1.

        The ends may be levels of its index. A GeoDataFrame gives the edges their lines, and the nodes their positions.

        Args:
            keep: Numeric columns to keep as `columns`.
        """
        frame = _frames.with_levels(_frames.collected(frame), (source, target))
        parts = _edges.from_pandas(frame, source, target, weight, directed)
        return cls(_edges.with_frame_columns(parts, frame, keep))._placed(_geography.of_frame(frame, parts))

    @classmethod
    def read(
        cls,
        path: FilePath,
        *,
        profile: FilePath | None = None,
        weight: str | None = DEFAULT_WEIGHT,
        keep: str | Iterable[str] = (),
        turns: FilePath | None = None,
        no_through: FilePath | None = None,
        source: str | None = None,
        target: str | None = None,
        names: str | None = None,
        directed: bool = True,
        nodetype: Callable[[Any], Hashable] | None = None,
        coords: FilePath | None = None,
        degrees: bool = False,
        encoding: str | None = None,
        delimiter: str | None = None,
        decimal: str | None = None,
        header: bool | None = None,
        coords_delimiter: str | None = None,
        coords_decimal: str | None = None,
        coords_header: bool | None = None,
        adjacency: bool = False,
        zero_edges: bool | None = None,
        sum_duplicates: bool | None = None,
    ) -> Graph:
        """Reads an edge list, CSV, matrix, DIMACS, GraphML, Matrix Market, TNTP, OpenStreetMap or saved graph.

        It may be gzipped. Nodes are integers in formats that number them (such as DIMACS and matrices), and otherwise
        strings. A query finds the node "7" as 7 too, and the other way round. On OpenStreetMap's roads, an end of any
        query may also be a position, as ``(longitude, latitude)``, or a `Location`.

        Args:
            profile: Who travels on an OpenStreetMap file: "car", "bike", "foot", or the path of a TOML file.
            weight: The column or attribute of the weights, if it is not plain; None counts every edge 1. On roads
                it is "time" or "length".
            turns: A table of banned and priced turns; see `with_turns`.
            no_through: A list of nodes that paths may start or end at, but not pass through.
            keep: Other columns or attributes to keep, for `with_weights`.
            source: The column of the edges' starts, if it has no usual name. `target` likewise.
            names: The GraphML attribute that names the nodes in place of their ids, such as "name" or "label".
            directed: False makes every edge two-way. Edges that the file calls so always are.
            nodetype: Converts each name, as `int` does.
            coords: A file of the nodes' positions.
            degrees: Whether x and y are longitude and latitude.
            encoding: Such as "windows-1252", for a file that is not Unicode.
            delimiter: What separates a table's fields, if the guess is wrong: a mark, "tab" or "space".
            decimal: Its decimal mark, "." or ",". The other may then separate thousands.
            header: Whether it has a row of column names.
            coords_delimiter: As `delimiter`, for `coords`. `coords_decimal` and `coords_header` likewise.
            adjacency: Reads a table as an adjacency matrix, even if it could be an edge list.
            zero_edges: Whether 0 in such a matrix is an edge; by default, only beside inf.
            sum_duplicates: Whether repeated Matrix Market entries add up; by default they are parallel edges.
        """
        columns = (source, target, None if weight is DEFAULT_WEIGHT else weight, names)
        file = existing(path, encoding, delimiter, decimal, header)
        coords_dialect = (coords_delimiter, coords_decimal, coords_header)
        positions = None if coords is None else existing(coords, encoding, *coords_dialect, "coords_")
        matrix = (adjacency, zero_edges, sum_duplicates)
        kept = [keep] if isinstance(keep, str) else list(keep)
        flags = (not directed, weight is None, degrees)
        rules = [None if it is None else existing(it, encoding) for it in (turns, no_through)]
        others = (positions, rules[0], rules[1], None if profile is None else os.fspath(profile))
        native, found = _native.Graph.read(file, columns, flags, matrix, others, kept)
        return cls(Parts(native, Numbering(found if nodetype is None else list(map(nodetype, found)), True)))

    def save(self, path: FilePath) -> None:
        """Writes a prepared graph that `read` and the command open. It is prepared first if need be.

        Nodes are stored as their `str`, and keys not at all; pickle a graph to keep those as they are.
        """
        if self._changes is not None:
            raise InputError("a file does not hold closures; save the graph that avoid() was called on")
        nodes = self._numbering.nodes
        names = nodes.start if isinstance(nodes, range) else Numbering(list(map(str, nodes))).nodes
        self.prepare()._native.write(os.fspath(path), names)

    @property
    def nodes(self) -> Sequence[Any]:
        """The nodes, in the order that `components` and `positions` use."""
        nodes = self._numbering.nodes
        return nodes if isinstance(nodes, range) else tuple(nodes)

    @property
    def node_count(self) -> int:
        """How many nodes there are."""
        return self._native.size()[0]

    @property
    def edge_count(self) -> int:
        """How many edges there are."""
        return self._native.size()[1]

    @property
    def is_directed(self) -> bool:
        """Whether edges are one-way."""
        return self._native.size()[2]

    @property
    def is_prepared(self) -> bool:
        """Whether the graph has an index; see `prepare`."""
        return self._native.size()[3]

    @property
    def positions(self) -> NDArray[np.float64] | None:
        """Each node's x and y, or NaN; None if the graph has no positions."""
        positions = self._native.positions()
        return None if positions is None else positions[0]

    def __contains__(self, node: Hashable) -> bool:
        return self._numbering.find(node) is not None

    def __repr__(self) -> str:
        kind = ("directed" if self.is_directed else "undirected") + (", prepared" if self.is_prepared else "")
        return f"<Graph of {self.node_count} nodes and {self.edge_count} edges, {kind}>"

    def components(self, *, strong: bool = True) -> NDArray[np.int64]:
        """A number for each node, the same for nodes that reach each other. Closures are not considered.

        Args:
            strong: False ignores the edges' directions.
        """
        return np.array(self._native.components(strong), np.int64)

    def prepare(
        self,
        *,
        threads: int | None = None,
        progress: Progress = None,
        **limits: Unpack[Limits],
    ) -> Graph:
        """Returns the graph with an index, which makes every query on a road network far faster.

        Args:
            threads: All cores by default.
            progress: Called now and then with the share that is done. True shows a bar.
        """
        if self.is_prepared:
            return self
        return self._with(
            self._native.prepare(thread_count(threads), reporter(progress), limits), self._changes
        )

    def avoid(
        self,
        nodes: Iterable[Hashable] = (),
        edges: Iterable[Sequence[Any]] = (),
        *,
        edge_ids: Iterable[int] = (),
        weights: Mapping[Any, float] | None = None,
        ways: Iterable[int] = (),
        positions: Iterable[Any] = (),
    ) -> Graph:
        """Returns the graph with nodes and edges closed, and weights raised. It shares the graph and its index.

        Args:
            edges: Each is ``(u, v)`` for all that lead from u to v, or a multigraph's ``(u, v, key)``.
            edge_ids: Edges by their numbers, as a path's `edge_ids` gives them.
            weights: From edges, in either form, to weights no lower than their own; `with_weights` takes any.
            ways: On roads, OpenStreetMap's ways, by their ids.
            positions: On roads, each closes the nearest one between its junctions, in both directions.
        """
        closed = [number for edge in edges for number in self._edge_ids(edge)] + list(
            map(self._edge_id, edge_ids)
        )
        raised = [
            (number, weight) for edge, weight in (weights or {}).items() for number in self._edges_named(edge)
        ]
        before = self._changes or Changes([], [], [])
        numbers = self._numbering.numbers(nodes).tolist()
        junctions, roads = self._road_closures(ways, positions)
        changes = Changes(
            before.nodes + numbers + junctions, before.edges + closed + roads, before.weights + raised
        )
        return self._with(self._native, changes)

    def with_positions(
        self, positions: Mapping[Any, Sequence[float]] | ArrayLike, *, degrees: bool = False
    ) -> Graph:
        """Returns the graph with positions, for `nearest` and ``algorithm="astar"``.

        Args:
            positions: A mapping from nodes to ``(x, y)``, a data frame, or an array in the order of `nodes`.
                A frame's columns are found by names such as "x" and "y" or "lat" and "lon", and its nodes in
                its index or in a column such as "id". A GeoDataFrame of points gives its `crs` too.
            degrees: Whether x and y are longitude and latitude.
        """
        crs = _geography.crs_of(positions)
        degrees = degrees or _geography.is_in_degrees(crs)
        nodes, array, _ = _frames.map_positions(positions, degrees)
        if nodes is not None:
            known, array = array, np.full((self.node_count, 2), np.nan)
            array[self._numbering.numbers(nodes)] = known
        placed = self._with(self._native.with_positions(array, degrees), self._changes)
        placed._crs = _geography.name_of(crs)
        return placed

    def nearest(self, x: float, y: float, *, max_distance: float | None = None) -> Any:
        """The open node nearest to a position; on the Earth, x is the longitude.

        Args:
            max_distance: How far the node may be, in metres on the Earth. By default the position must lie on
                the map or near it, and must not be in degrees if the map is projected. Infinity allows any.

        Raises:
            InputError: The position is too far away.
        """
        return self._numbering.nodes[self._native.snap([(x, y)], max_distance)[0]]

    def snap(
        self, positions: Mapping[Any, Sequence[float]] | ArrayLike, *, max_distance: float | None = None
    ) -> list[Any]:
        """`nearest` for each of many positions, in any form that `with_positions` takes."""
        rows = _frames.positions(positions).array.tolist()
        return self._numbering.named(self._native.snap(rows, max_distance))

    def path(
        self,
        source: Hashable,
        target: Hashable,
        *,
        max_cost: float | None = None,
        **options: Unpack[RouteOptions],
    ) -> GraphPath:
        """A shortest path; see `RouteOptions`.

        Raises:
            NoPath: There is none, or none fits `limit`.
            LimitReached: A limit came first, or every path costs more than `max_cost`.
            UnknownNode: An end is not in the graph.
        """
        if options and not CONDITIONS.isdisjoint(options):
            return self._conditioned_path(source, target, max_cost, options)
        native, start, end = self._pair(source, target)
        raw = native.path(start, end, max_cost, options)
        if raw[0] is None:
            return GraphPath(self, raw, options)
        raise failure(raw, partial(GraphPath, self), no_path(source, target))

    def cost(
        self,
        source: Hashable,
        target: Hashable,
        *,
        max_cost: float | None = None,
        **options: Unpack[RouteOptions],
    ) -> float:
        """The cost of `path`, which on a prepared graph is several times faster to find. It raises as `path` does."""
        if options and not CONDITIONS.isdisjoint(options):
            return self._conditioned_path(source, target, max_cost, options).cost
        native, start, end = self._pair(source, target)
        raw = native.cost(start, end, max_cost, options)
        if raw[0] is None:
            cost: float = raw[1]
            return cost
        raise failure(raw, lambda stopped: stopped[1], no_path(source, target))

    def paths(
        self,
        source: Hashable,
        target: Hashable,
        k: int | None = None,
        *,
        parallel_edges: bool = False,
        max_cost: float | None = None,
        **options: Unpack[RouteOptions],
    ) -> GraphPaths:
        """The paths that visit no node twice, cheapest first, lazily: all of them, or the first `k`.

        Under turn rules, a path may come back to a node, but only for a way on that it could not have taken as
        cheaply before.

        Args:
            parallel_edges: Whether paths with the same nodes and different edges count as different.
        """
        return self._listing(source, target, "edges" if parallel_edges else "nodes", max_cost, options, k)

    def walks(
        self,
        source: Hashable,
        target: Hashable,
        k: int | None = None,
        *,
        max_cost: float | None = None,
        **options: Unpack[RouteOptions],
    ) -> GraphPaths:
        """As `paths`, but nodes and edges may repeat, so there are often infinitely many."""
        return self._listing(source, target, "walks", max_cost, options, k)

    def alternatives(
        self,
        source: Hashable,
        target: Hashable,
        k: int = 3,
        *,
        max_overlap: float | None = None,
        max_stretch: float | None = None,
        max_cost: float | None = None,
        **options: Unpack[RouteOptions],
    ) -> Alternatives:
        """Up to `k` routes that really differ and make no pointless detours, the shortest first.

        Args:
            max_overlap: The most of any earlier route that one may share; 0.6 by default.
            max_stretch: The most that one may cost, as a multiple of the shortest; 1.3 by default.
            max_cost: Leaves out routes that cost more. If the shortest does, it raises `LimitReached`.
        """
        native, start, end, keywords = self._query(source, target, options)
        raw = native.alternatives(start, end, (whole(k, "k"), max_overlap, max_stretch), max_cost, keywords)
        return answer(raw, partial(_graph_paths.alternatives, self), no_path(source, target))

    def tour(self, stops: Iterable[Hashable], **options: Unpack[TourOptions]) -> Tour:
        """A short order in which to visit some nodes, with the whole way as its `path`; see `TourOptions`.

        A start or an end that is not among the stops is added to them. On roads the stops may be positions, and a
        mapping or a data frame gives them names.
        """
        if self._profile is not None:
            return _tour.on_roads(self, *_locations.labelled(stops), dict(options))
        ends = [self._numbering[node] for end in ("start", "end") if (node := options.get(end)) is not None]
        listed = self._numbering.numbers(stops).tolist()
        numbers = _native.Stops.distinct(listed, ends, lambda number: repr(self._numbering.nodes[number]))
        names = Numbering(self._numbering.named(numbers), self._numbering.from_file)
        return _tour.solve(
            partial(self._native.tour, numbers), names, _tour.OnGraph(self, self._native, numbers), **options
        )

    def _with(self, native: _native.Graph, changes: Changes | None) -> Graph:
        graph = Graph(Parts(native, self._numbering, self._keys), changes)
        graph._crs = self._crs
        return graph

    def __getstate__(self) -> dict[str, Any]:
        changes = None if self._changes is None else _pickles.plain(tuple(self._changes))
        nodes = (_pickles.plain(self._numbering.nodes), self._numbering.from_file)
        return {
            "version": 1,
            "graph": _pickles.pack_graph(self._native),
            "nodes": nodes,
            "keys": _pickles.plain(self._keys),
            "changes": changes,
            "columns": _pickles.pack_columns(self._native),
            "crs": self._crs,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        check_version(state)
        # Pickles of the first release have no columns.
        native = _pickles.with_columns(_pickles.unpack_graph(state["graph"]), state.get("columns", []))
        parts = Parts(native, Numbering(*state["nodes"]), state["keys"])
        Graph.__init__(self, parts, None if state["changes"] is None else Changes(*state["changes"]))
        self._crs = state.get("crs")
