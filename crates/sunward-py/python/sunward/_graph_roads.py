"""A graph's roads, shapes, turn rules and traffic."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import pairwise
from numbers import Integral
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _edges, _frames, _geography, _locations, _native
from ._arguments import FilePath, existing, has_wide_integer, note_rounding, numeric, thread_count
from ._errors import InputError, note
from ._graph_base import GraphBase
from ._limits import Limits
from ._locations import Location

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack


class Load(NamedTuple):
    """Trips as they load a graph's edges; see `Graph.load`.

    Attributes:
        flows: The amount that crosses each of `Graph.edges`. An undirected edge has both ways together.
        cost: The sum of each trip's amount times its cost.
        unreachable: The positions of the trips that have an amount but no path. They load nothing.
    """

    flows: NDArray[np.float64]
    cost: float
    unreachable: list[int]


class Trips(NamedTuple):
    """What `Graph.read_trips` returns. ``graph.load(*trips)`` loads them."""

    sources: list[Any]
    targets: list[Any]
    amounts: NDArray[np.float64]


class RoadMethods(GraphBase):
    @property
    def profile(self) -> str | None:
        """The profile that an OpenStreetMap file was read with, or None for any other graph."""
        return self._profile

    @property
    def attribution(self) -> str | None:
        """What the licence of the graph's data asks you to show with its results, if it is OpenStreetMap's."""
        return None if self._profile is None else _native.ATTRIBUTION

    @property
    def has_turns(self) -> bool:
        """Whether the graph has turn rules, from `with_turns` or from its file."""
        return self._native.features()[1]

    def locate(self, x: float, y: float, *, max_distance: float | None = None) -> Location:
        """The nearest point on an open road to a longitude and latitude. Queries snap a position in the same way.

        It passes over ferries, and over a fragment that is cut off from the main network unless that is more than
        1 km further.

        Args:
            max_distance: How far the road may be, in metres. By default the position must lie on the map or near it.

        Raises:
            InputError: The position is too far away, or the graph is not from OpenStreetMap.
        """
        return self.locate_all([(x, y)], max_distance=max_distance)[0]

    def locate_all(
        self, positions: Mapping[Any, Sequence[float]] | ArrayLike, *, max_distance: float | None = None
    ) -> list[Location]:
        """`locate` for each of many positions, in any form that `with_positions` takes."""
        if self._profile is None:
            raise InputError(
                "only roads from OpenStreetMap have points between their nodes; use nearest() or snap()"
            )
        found = _native.locate(self._native, _frames.positions(positions).array.tolist(), max_distance)
        nodes, roads = self._numbering.nodes, _locations.signature(self._native)
        return [
            Location((x, y), distance, nodes[node], edge, share, roads)
            for node, along, (x, y), distance in found
            for edge, share in [along or (None, 0.0)]
        ]

    def with_shapes(self, lines: Iterable[Any]) -> Self:
        """Returns the graph with a line for each of `edges`, which pictures, isochrones and a path's `geometry` follow.

        Args:
            lines: Each is a Shapely LineString, as in OSMnx's ``geometry``, or rows of x and y from one end of the
                edge to the other, or None for a straight edge. The graph needs positions first.
        """
        rows = []
        for line in lines:
            array = np.empty((0, 2)) if line is None else numeric(getattr(line, "coords", line), "lines")
            if array.ndim != 2 or array.shape[1] not in (2, 3):
                raise InputError(f"a line must have the shape (n, 2), not {array.shape}")
            rows.append(array[:, :2].tolist())
        return self._with(_native.with_shapes(self._native, rows), self._changes)

    @property
    def crs(self) -> str | None:
        """The coordinate system of its positions, if OSMnx or GeoPandas named one. `save` does not keep it."""
        return self._crs if self._profile is None else "EPSG:4326"

    def _placed(self, geography: _geography.Geography | None) -> Self:
        """For a graph that has just been made. Positions that do not fit their system must not keep it from use."""
        if geography is not None:
            try:
                self._native = self._native.with_positions(
                    geography.positions, _geography.is_in_degrees(geography.crs)
                )
                self._crs = _geography.name_of(geography.crs)
                if any(line is not None for line in geography.lines):
                    self._native = self.with_shapes(geography.lines)._native
            except InputError as error:
                note("unread_geometry", f"the graph's geometry is left out: {error}")
        return self

    def with_turns(
        self,
        banned: Iterable[Sequence[Hashable]] = (),
        costs: Mapping[Any, float] | None = None,
        *,
        no_through: Iterable[Hashable] = (),
        u_turns: bool = True,
    ) -> Self:
        """Returns the graph under turn rules, beside any that it has. Every query obeys them. Prepare it afterwards.

        Args:
            banned: Each is three or more nodes, such as ``(from, via, to)``, which no path may pass in a row.
            costs: From such tuples to what passing them adds to a path's cost. A fraction makes all costs floats.
            no_through: Nodes at which a path may start or end, but which it may not pass through.
            u_turns: False allows going straight back only at a dead end.
        """
        if not (costs is None or isinstance(costs, Mapping)):
            raise InputError("costs must map turns to what they cost, as in {(u, v, w): 5}")
        prices = {turn: cost for turn, cost in (costs or {}).items() if cost != np.inf}
        turns = [*prices, *banned, *(turn for turn in costs or {} if turn not in prices)]
        amounts = _edges.checked_weights(
            list(prices.values()), len(prices), lambda at: f"the cost of {turns[at]!r}"
        )
        native = self._native
        if prices and amounts.dtype.kind == "f" and native.has_integer_weights():
            own = native.edges()[1]
            floats = own.astype(np.float64)
            note_rounding(floats, has_wide_integer(own, floats))
            native = _native.with_weights(native, floats, None, {})
        numbers = [self._numbering.numbers(turn).tolist() for turn in turns]
        for turn, nodes in zip(turns, numbers, strict=True):
            if len(nodes) < 3 or not all(native.edges_between(*step) for step in pairwise(nodes)):
                raise InputError(
                    f"the turn {turn!r} must be three or more nodes, each with an edge to the next"
                )
        rules = list(zip(numbers, amounts.tolist() + [None] * (len(turns) - len(prices)), strict=True))
        ruled = _native.with_turns(native, rules, self._numbering.numbers(no_through).tolist(), u_turns)
        return self._with(ruled, self._changes)

    def load(
        self,
        sources: Iterable[Hashable],
        targets: Iterable[Hashable],
        amounts: ArrayLike = 1.0,
        *,
        threads: int | None = None,
        **limits: Unpack[Limits],
    ) -> Load:
        """Sends each amount along one shortest path from its source to its target, and adds up what crosses each edge.

        This all-or-nothing assignment takes one search for each distinct source, on all cores.
        """
        (native, pairs), array = self._pairs(sources, targets), numeric(amounts, "amounts")
        if array.shape not in ((), (len(pairs),)):
            raise InputError(
                f"{len(pairs)} trips need as many amounts, not an array of the shape {array.shape}"
            )
        each = np.array(np.broadcast_to(array, len(pairs)), np.float64)
        return Load(*_native.load(native, pairs, each, thread_count(threads), limits))

    def read_trips(
        self,
        path: FilePath,
        *,
        encoding: str | None = None,
        delimiter: str | None = None,
        decimal: str | None = None,
        header: bool | None = None,
    ) -> Trips:
        """Reads a TNTP trips file, or a table of source, target and amount. The keywords are as for `read`."""
        file = existing(path, encoding, delimiter, decimal, header)
        rows, nodes = _native.trips(self._native, self._numbering.labels(), file), self._numbering.nodes

        def end(node: int, along: tuple[int, float] | None) -> Any:
            # How far it was snapped is in the file's note.
            roads = _locations.signature(self._native)
            return (
                nodes[node]
                if along is None
                else Location((np.nan, np.nan), np.nan, nodes[node], *along, roads)
            )

        return Trips(
            [end(*row[0]) for row in rows],
            [end(*row[1]) for row in rows],
            np.array([row[2] for row in rows], np.float64),
        )

    def _road_closures(self, ways: Iterable[int], positions: Any) -> tuple[list[int], list[int]]:
        """The nodes and edges that `avoid` closes for these."""
        places = _locations.labelled(positions)[1]
        places = [it.position if _locations.is_foreign(it, self._native) else it for it in places]
        ids = list(ways) if isinstance(ways, Iterable) else [ways]
        if not all(isinstance(way, Integral) for way in ids):
            raise InputError(f"ways is {ways!r}, but must list the ways' ids as integers")
        found = [it if isinstance(it, Location) else self.locate(*_locations.position(it)) for it in places]
        nodes = [self._numbering[it.node] for it in found if it.edge_id is None]
        edges = [it.edge_id for it in found if it.edge_id is not None]
        return nodes, _native.road_edges(self._native, ids, edges)
