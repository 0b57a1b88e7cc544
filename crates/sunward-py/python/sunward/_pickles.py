"""What pickles hold: built-in types and little-endian bytes, which every later release must open."""

from __future__ import annotations

import operator
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from . import _native

# Deeper in than this, a node or a state is left as it is.
DEEPEST = 8

Packed = tuple[str, tuple[int, ...], bytes]


class TiedToGraph:
    """Is worked out from its graph as it is asked for, so a pickle would have to hold the whole graph."""

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            f"sunward.{type(self).__name__} does not pickle, since it refers to its graph; pickle the arrays or "
            "paths that you need, or the graph"
        )


def pack(array: NDArray[Any]) -> Packed:
    kind = array.dtype.newbyteorder("<")
    return kind.str, array.shape, array.astype(kind, copy=False).tobytes()


def unpack(packed: Packed) -> NDArray[Any]:
    kind, shape, content = packed
    return np.frombuffer(content, kind).astype(np.dtype(kind).newbyteorder("=")).reshape(shape)


def plain(value: Any, depth: int = 0) -> Any:
    """The value with NumPy's numbers and strings replaced by Python's equal ones, within lists and tuples too."""
    if isinstance(value, np.generic):
        if isinstance(value, np.longdouble):
            return float(value) if float(value) == value else value
        return value.item() if value.dtype.kind in "biufcSU" else value
    if type(value) not in (list, tuple) or depth > DEEPEST or set(map(type, value)) <= {int, float, str}:
        return value
    items = [plain(item, depth + 1) for item in value]
    return value if all(map(operator.is_, items, value)) else type(value)(items)


def pack_best(state: dict[str, Any]) -> dict[str, Any]:
    """The attributes of a `LimitReached`, whose `best` may be an array of costs, masked or not."""
    best = state["best"]
    if isinstance(best, TiedToGraph):
        return {**state, "best": None}
    if not isinstance(best, np.ndarray) or best.dtype.kind not in "iuf":
        return state
    masking = (
        (pack(np.ma.getmaskarray(best)), best.fill_value.item())
        if isinstance(best, np.ma.MaskedArray)
        else None
    )
    return {**state, "best": None, "packed_best": (pack(np.asarray(best)), masking)}


def unpack_best(state: dict[str, Any]) -> dict[str, Any]:
    state = dict(state)
    if "packed_best" in state:
        costs, masking = state.pop("packed_best")
        state["best"] = unpack(costs)
        if masking is not None:
            state["best"] = np.ma.MaskedArray(state["best"], unpack(masking[0]), fill_value=masking[1])
    return state


def pack_columns(graph: _native.Graph) -> list[tuple[str, Packed]]:
    return [(name, pack(_native.column(graph, name))) for name in _native.column_names(graph)]


def with_columns(graph: _native.Graph, columns: list[tuple[str, Packed]]) -> _native.Graph:
    for name, packed in columns:
        graph = _native.with_column(graph, name, unpack(packed))
    return graph


def pack_graph(graph: _native.Graph) -> bytes | tuple[Any, ...]:
    """A graph with an index, turn rules or shapes is its file, and any other its edges."""
    count, _, directed, is_prepared = graph.size()
    if is_prepared or any(graph.features()):
        return graph.write(None, 0)
    (ends, weights), positions = graph.edges(), graph.positions()
    return (
        count,
        pack(ends.reshape(-1, 2)),
        pack(weights),
        directed,
        positions and (pack(positions[0]), positions[1]),
    )


def unpack_graph(packed: bytes | tuple[Any, ...]) -> _native.Graph:
    if isinstance(packed, bytes):
        return _native.Graph.read(
            packed,
            (None, None, None, None),
            (False, False, False),
            (False, None, None),
            (None, None, None, None),
            (),
        )[0]
    count, ends, weights, directed, positions = packed
    graph = _native.Graph(count, unpack(ends), unpack(weights), directed)
    return graph if positions is None else graph.with_positions(unpack(positions[0]), positions[1])
