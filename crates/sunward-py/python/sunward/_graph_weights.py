"""A graph's edges, other weights for them, and further columns of weights."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _edges, _frames, _native
from ._arguments import has_wide_integer, note_rounding, signed, thread_count
from ._edges import Parts
from ._errors import InputError, note
from ._graph_base import GraphBase
from ._limits import Limits
from ._pickles import TiedToGraph

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

Edge = tuple[Any, Any, float]


class Edges(Sequence[Edge], TiedToGraph):
    """A graph's edges as ``(u, v, weight)``, and as read-only arrays; see `Graph.edges`.

    An edge's place here is its id. An undirected edge is listed once.
    """

    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        ends, weights = parts.native.edges()
        self._ends, self._weights = ends.reshape(-1, 2), _read_only(signed(weights))

    @cached_property
    def sources(self) -> NDArray[Any]:
        """The node that each edge starts at."""
        return _read_only(self._parts.numbering.array(self._ends[:, 0]))

    @cached_property
    def targets(self) -> NDArray[Any]:
        """The node that each edge ends at."""
        return _read_only(self._parts.numbering.array(self._ends[:, 1]))

    @property
    def weights(self) -> NDArray[Any]:
        """Each edge's weight."""
        return self._weights

    @cached_property
    def keys(self) -> tuple[Hashable, ...] | None:
        """Each edge's key, if the graph was a NetworkX multigraph."""
        return None if self._parts.keys is None else tuple(self._parts.keys)

    def table(self) -> dict[str, Any]:
        """The columns "source", "target" and "weight", any "key", and the graph's further ones, for a data frame."""
        native, keys = self._parts.native, {} if self.keys is None else {"key": list(self.keys)}
        ends = {"source": _frames.table_column(self.sources), "target": _frames.table_column(self.targets)}
        columns = {name: signed(_native.column(native, name)) for name in _native.column_names(native)}
        own = {**ends, **keys, "weight": self._weights}
        return own | {f"{name}_column" if name in own else name: column for name, column in columns.items()}

    def __len__(self) -> int:
        return len(self._weights)

    @overload
    def __getitem__(self, index: int) -> Edge: ...
    @overload
    def __getitem__(self, index: slice) -> list[Edge]: ...
    def __getitem__(self, index: int | slice) -> Edge | list[Edge]:
        if isinstance(index, slice):
            return list(self._rows(index))
        source, target = self._parts.numbering.named(self._ends[index].tolist())
        return source, target, self._weights[index].item()

    def __iter__(self) -> Iterator[Edge]:
        return self._rows(slice(None))

    def _rows(self, part: slice) -> Iterator[Edge]:
        sources, targets = map(self._parts.numbering.named, self._ends[part].T.tolist())
        return zip(sources, targets, self._weights[part].tolist(), strict=True)

    def __repr__(self) -> str:
        return f"<{len(self)} Edges>"


class WeightMethods(GraphBase):
    @cached_property
    def edges(self) -> Edges:
        """The edges, in the order that `with_weights` takes and a path's `edge_ids` count in.

        They are the graph's own: those that `avoid` closed are listed, and those that it raised have their old
        weights. Edges that `from_networkx` left out are not listed.
        """
        return Edges(Parts(self._native, self._numbering, self._keys))

    @cached_property
    def columns(self) -> Mapping[str, NDArray[Any]]:
        """The further columns of weights by name, each in the order of `edges`; see `with_column`."""
        names = _native.column_names(self._native)
        return MappingProxyType({it: _read_only(signed(_native.column(self._native, it))) for it in names})

    def with_column(self, name: str, weights: ArrayLike) -> Self:
        """Returns the graph with a further column, a weight for each of `edges`. It replaces any of that name.

        Queries go on using the graph's own weights; ``with_weights(name)`` makes a graph of the column.
        """
        if not isinstance(name, str):
            raise InputError(f"a column's name is text, not {name!r}")
        self._require_order(weights)
        parts = _edges.with_column(Parts(self._native, self._numbering), name, weights)
        return self._with(parts.native, self._changes)

    def with_weights(
        self,
        weights: ArrayLike | Mapping[Any, float] | str,
        *,
        threads: int | None = None,
        **limits: Unpack[Limits],
    ) -> Self:
        """Returns the graph with other weights, higher or lower. Costs are exact integers if the new weights are.

        Nodes, positions, columns and closures stay. A weight that `avoid` raised is replaced, with a note, if the
        edge gets a new one. A prepared graph stays prepared; `threads` and the limits are for that work.

        Args:
            weights: One for each of `edges`, in that order; or the name of one of `columns`; or a mapping from
                some edges, as `avoid` takes them, to their new weights.
        """
        changes, ids = self._changes, None
        if isinstance(weights, str):
            costs = _native.column(self._native, weights)
        elif isinstance(weights, Mapping):
            costs, ids = self._patched(weights)
        else:
            self._require_order(weights)
            costs = _edges.checked_weights(weights, self._native.size()[1], self._weight_name)
            note_rounding(costs, has_wide_integer(weights, costs))
        if changes is not None:
            kept = [] if ids is None else [it for it in changes.weights if it[0] not in ids]
            if replaced := len(dict(changes.weights)) - len(dict(kept)):
                note(
                    "raised_weights_replaced",
                    f"the new weights replace the {replaced} that avoid() raised; to keep those, raise them again",
                )
            changes = changes._replace(weights=kept) if changes.nodes or changes.edges or kept else None
        return self._with(_native.with_weights(self._native, costs, thread_count(threads), limits), changes)

    def _weight_name(self, edge: int) -> str:
        return "the weight of edge {}, from {!r} to {!r},".format(edge, *self.edges[edge])

    def _patched(self, weights: Mapping[Any, float]) -> tuple[NDArray[Any], Mapping[int, float]]:
        """All weights with these put in, and these by edge id."""
        edges, values = list(weights), list(weights.values())
        given = _edges.checked_weights(values, len(edges), lambda at: f"the weight of the edge {edges[at]!r}")
        by_id: dict[int, float] = {}
        for edge, weight in zip(edges, given.tolist(), strict=True):
            for number in self._edges_named(edge):
                if by_id.setdefault(number, weight) != weight:
                    raise InputError(f"the edge {edge!r} is given two weights, {by_id[number]} and {weight}")
        own = self._native.edges()[1]
        costs = own.astype(np.result_type(own, given))
        costs[list(by_id)] = np.array(list(by_id.values()), costs.dtype)
        note_rounding(costs, has_wide_integer(values, given) or has_wide_integer(own, costs))
        return costs, by_id

    def _require_order(self, weights: Any) -> None:
        """A series is read in order, which is likely a mistake if its index lists the edges in another."""
        index: Any = getattr(weights, "index", None)
        if getattr(index, "nlevels", 1) in (2, 3):
            listed = [index.get_level_values(level).tolist() for level in range(index.nlevels)]
            own = [self.edges.sources.tolist(), self.edges.targets.tolist(), self._keys]
            if any(ours is not None and ours != theirs for ours, theirs in zip(own, listed, strict=False)):
                raise InputError(
                    "the series' index does not list the edges in the graph's order; pass series.to_dict() to "
                    "with_weights to go by the index, or series.to_numpy() to go by the order"
                )


def _read_only(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array
