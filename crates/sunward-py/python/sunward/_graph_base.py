"""What a graph holds, which is all that its answers and its groups of methods know of it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _locations, _native
from ._arguments import whole
from ._edges import Parts
from ._errors import InputError

if TYPE_CHECKING:
    from typing_extensions import Self


class Changes(NamedTuple):
    """What `avoid` has closed and raised, by number."""

    nodes: list[int]
    edges: list[int]
    weights: list[tuple[int, float]]


class GraphBase:
    _crs: str | None = None

    def __init__(self, parts: Parts, changes: Changes | None = None) -> None:
        if not isinstance(parts, Parts):
            raise TypeError("make a Graph with from_networkx, from_scipy, from_edges, from_pandas or read")
        native, self._numbering, self._keys = parts
        self._native: _native.Graph = native if changes is None else native.changed(*changes)
        self._changes = changes
        self._profile = native.features()[0]

    def _pair(self, source: Any, target: Any) -> tuple[_native.Graph, int, int]:
        """The graph to ask about two ends, and its numbers for them."""
        if self._profile is None:
            return self._native, self._numbering[source], self._numbering[target]
        native, (first, second) = _locations.resolve(self._native, self._numbering, [source, target])
        return native, first, second

    def _lists(self, *lists: Any) -> tuple[_native.Graph, list[NDArray[np.uint32]]]:
        """Likewise for lists of ends."""
        if self._profile is None:
            return self._native, [self._numbering.numbers(nodes) for nodes in lists]
        ends = [_locations.labelled(items)[1] for items in lists]
        native, numbers = _locations.resolve(
            self._native, self._numbering, [it for each in ends for it in each]
        )
        return native, np.split(
            np.array(numbers, np.uint32), np.cumsum([len(each) for each in ends[:-1]], dtype=int)
        )

    def _pairs(self, sources: Any, targets: Any) -> tuple[_native.Graph, NDArray[np.uint32]]:
        native, ends = self._lists(sources, targets)
        if len(ends[0]) != len(ends[1]):
            raise InputError(
                f"there are {len(ends[0])} sources but {len(ends[1])} targets; matrix() pairs all"
            )
        return native, np.column_stack(ends)

    def _with(self, native: _native.Graph, changes: Changes | None) -> Self:
        """A graph with the same nodes and keys."""
        raise NotImplementedError

    def _edges_named(self, edge: Any) -> list[int]:
        """The edges that a mapping's key stands for: a tuple of ends, or an id."""
        return self._edge_ids(edge) if isinstance(edge, tuple) else [self._edge_id(edge)]

    def _edge_id(self, number: Any) -> int:
        if isinstance(number, bool):
            raise InputError(
                "an edge's id is a number, not a boolean; for a mask, pass numpy.flatnonzero(mask)"
            )
        return whole(number, "an edge's id", self._native.size()[1])

    def _edge_ids(self, edge: Any) -> list[int]:
        if not isinstance(edge, tuple | list | np.ndarray) or len(edge) not in (
            2,
            2 if self._keys is None else 3,
        ):
            raise InputError(
                f"an edge is {edge!r}, but must be (u, v) or a multigraph's (u, v, key), in a list"
            )
        found = self._native.edges_between(self._numbering[edge[0]], self._numbering[edge[1]])
        if self._keys is not None and len(edge) == 3:
            found = [number for number in found if self._keys[number] == edge[2]]
        if not found:
            raise InputError(f"there is no edge {edge!r}")
        return found
