"""The parts of a graph, from each library's way of listing edges."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from numbers import Number
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _frames, _native
from ._arguments import has_wide_integer, native_costs, note_rounding, numeric, require
from ._errors import CostOverflow, InputError, note
from ._nodes import Numbering

MOST_LONE_NODES = 100_000_000


class Parts(NamedTuple):
    native: _native.Graph
    numbering: Numbering
    keys: list[Hashable] | None = None


class _Unchosen(str):
    """A name that the caller did not ask for, so that its absence is no mistake."""


DEFAULT_WEIGHT: str = _Unchosen("weight")


def checked_weights(
    weights: ArrayLike, count: int, name: Callable[[int], str], what: str = "weights"
) -> NDArray[Any]:
    """A copy as the engine takes it. `name` describes an edge's weight, and `what` all of them."""
    if np.ma.is_masked(weights):
        raise InputError(f"some {what} are masked; leave those edges out")
    array = numeric(weights, what)
    if array.shape != (count,):
        raise InputError(f"{count} edges need as many {what}, not an array of the shape {array.shape}")
    require((array >= 0) & (array < np.inf), array, name, "a finite number, 0 or more")
    return native_costs(array)


def with_column(parts: Parts, label: Hashable, weights: ArrayLike) -> Parts:
    def name(edge: int) -> str:
        ends = parts.numbering.named(parts.native.edges()[0].reshape(-1, 2)[edge].tolist())
        return "the {!r} of edge {}, from {!r} to {!r},".format(label, edge, *ends)

    costs = checked_weights(weights, parts.native.size()[1], name, f"values of {label!r}")
    note_rounding(costs, has_wide_integer(weights, costs))
    return parts._replace(native=_native.with_column(parts.native, str(label), costs))


def kept_labels(keep: str | Iterable[Hashable]) -> list[Hashable]:
    return [keep] if isinstance(keep, str) else list(keep)


def assemble(numbering: Numbering, ends: NDArray[Any], weights: ArrayLike | None, directed: bool) -> Parts:
    def name(edge: int) -> str:
        return "the weight of the edge from {!r} to {!r}".format(*numbering.named(ends[edge].tolist()))

    ends = np.array(ends, np.uint32, order="C")
    costs = np.ones(len(ends), np.uint64) if weights is None else checked_weights(weights, len(ends), name)
    note_rounding(costs, has_wide_integer(weights, costs))
    return Parts(_native.Graph(len(numbering.nodes), ends, costs, directed), numbering)


def number_ends(
    ends: Sequence[Hashable] | NDArray[Any], first: Iterable[Hashable]
) -> tuple[Numbering, NDArray[Any]]:
    """`ends` has sources and targets by turns."""
    index = {node: number for number, node in enumerate(dict.fromkeys(first))}
    if isinstance(ends, np.ndarray):
        if (
            ends.dtype.kind == "f"
            and (np.abs(ends, dtype=np.longdouble) <= 2**53).all()
            and (ends == np.floor(ends)).all()
        ):
            ends = ends.astype(np.int64)
        if ends.dtype.kind in "iu" and not index:
            nodes, numbers = np.unique(ends, return_inverse=True)
            return Numbering(nodes.tolist()), numbers.reshape(-1, 2)
        ends = ends.tolist()
    numbers = np.array([index.setdefault(node, len(index)) for node in ends], np.uint32)
    if any(isinstance(node, float) and node != node for node in index):
        raise InputError("an edge has NaN for a node")
    return Numbering(list(index)), numbers.reshape(-1, 2)


def from_edges(edges: Any, weights: ArrayLike | None, directed: bool, nodes: Iterable[Hashable]) -> Parts:
    ends: Any
    own: Any
    edges = _frames.collected(edges)
    if np.ma.is_masked(edges):
        raise InputError("some edges are masked; leave them out")
    if isinstance(edges, Mapping):
        if not all(
            isinstance(edge, tuple) and len(edge) == 2 and isinstance(it, Number)
            for edge, it in edges.items()
        ):
            raise InputError(
                "a mapping must lead from (u, v) to a weight; for a NetworkX graph, use from_networkx"
            )
        edges = [(*edge, weight) for edge, weight in edges.items()]
    if _frames.is_frame(edges):
        ends, own = _from_columns(edges, *_frames.edge_columns(edges))
    elif isinstance(edges, np.ndarray) and edges.ndim == 2 and edges.shape[1] in (2, 3):
        edges = np.asarray(edges)
        ends, own = edges[:, :2].ravel(), edges[:, 2] if edges.shape[1] == 3 else None
    else:
        rows = list(edges)
        for row in rows:
            if isinstance(row, str) or not hasattr(row, "__len__") or len(row) not in (2, 3):
                raise InputError(f"an edge is {row!r}, but must be (u, v) or (u, v, weight)")
        ends, own = [end for row in rows for end in (row[0], row[1])], None
        if any(len(row) == 3 for row in rows):
            own = [row[2] if len(row) == 3 else 1 for row in rows]
            note_missing_weights(sum(len(row) == 2 for row in rows), len(rows), "weight")
    if own is not None and weights is not None:
        raise InputError("the edges have weights of their own; leave out weights=")
    return assemble(*number_ends(ends, nodes), weights if own is None else own, directed)


def note_missing_weights(lacking: int, count: int, what: str) -> None:
    if lacking:
        note("missing_weights", f"{lacking} of {count} edges have no {what}, and count 1 each")


def _from_columns(
    frame: Any, source: Hashable, target: Hashable, weight: Hashable
) -> tuple[list[Hashable], ArrayLike | None]:
    """Sources and targets by turns, and the weights."""
    ends: list[Hashable] = [None] * (2 * len(frame))
    ends[0::2], ends[1::2] = _frames.values(frame, source), _frames.values(frame, target)
    if weight is None:
        return ends, None
    _frames.require_values(frame, weight)
    return ends, np.asarray(frame[weight])


def from_pandas(frame: Any, source: Hashable, target: Hashable, weight: Hashable, directed: bool) -> Parts:
    columns = _frames.labels(frame)
    if weight is DEFAULT_WEIGHT and len(columns) == 2:
        weight = None
    for keyword, column in (("source", source), ("target", target), ("weight", weight)):
        if columns.count(column) != 1 and not (column is None and keyword == "weight"):
            raise InputError(
                f"the frame needs one column {column!r}, and has {columns}; choose with {keyword}="
            )
    ends, weights = _from_columns(frame, source, target, weight)
    return assemble(*number_ends(ends, ()), weights, directed)


def with_frame_columns(parts: Parts, frame: Any, keep: str | Iterable[Hashable]) -> Parts:
    for label in kept_labels(keep):
        if label not in (columns := _frames.labels(frame)):
            raise InputError(f"the frame has no column {label!r} to keep; it has {columns}")
        _frames.require_values(frame, label)
        parts = with_column(parts, label, np.asarray(frame[label]))
    return parts


def from_scipy(matrix: Any, directed: bool) -> Parts:
    if not hasattr(matrix, "tocoo"):
        raise InputError(
            "a sparse matrix is needed; if zero means no edge, pass scipy.sparse.csr_array(dense)"
        )
    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise InputError(f"the matrix must be square, not of the shape {matrix.shape}")
    entries = matrix.tocoo(copy=True)
    if matrix.shape[0] > 2 * entries.nnz + MOST_LONE_NODES:
        raise InputError(f"the matrix has over {MOST_LONE_NODES} empty rows; pass its entries to from_edges")
    # Narrow numbers would wrap as they are added.
    entries.data = entries.data.astype(
        {"i": np.int64, "u": np.uint64, "f": np.float64}.get(entries.dtype.kind, entries.dtype)
    )
    total = entries.data.sum(dtype=np.float64) if entries.dtype.kind in "iu" else 0
    entries.sum_duplicates()
    if total > 2**62 and entries.data.sum(dtype=np.float64) < total - 2**62:
        raise CostOverflow("repeated entries add up to more than the matrix's integers hold")
    ends, weights = np.column_stack([entries.row, entries.col]), entries.data
    if not directed:
        # An entry and its equal mirror image are one edge.
        low, high = ends.min(axis=1), ends.max(axis=1)
        order = np.lexsort((high, low))
        is_twin = np.all([part[order][1:] == part[order][:-1] for part in (low, high, weights)], axis=0)
        twins = order[1:][is_twin]
        ends, weights = np.delete(ends, twins, axis=0), np.delete(weights, twins)
    return assemble(Numbering(range(matrix.shape[0])), ends, weights, directed)
