"""What pickles hold: built-in types and little-endian bytes, which every later release must open."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import InputError

Packed = tuple[str, tuple[int, ...], bytes]


def check_version(state: dict[str, Any]) -> None:
    if state["version"] != 1:
        raise InputError("this pickle is from a newer Sunward; upgrade to open it")


def pack(array: NDArray[Any]) -> Packed:
    kind = array.dtype.newbyteorder("<")
    return kind.str, array.shape, array.astype(kind, copy=False).tobytes()


def unpack(packed: Packed) -> NDArray[Any]:
    kind, shape, content = packed
    return np.frombuffer(content, kind).astype(np.dtype(kind).newbyteorder("=")).reshape(shape)


def pack_graph(graph: _native.Graph) -> bytes | tuple[Any, ...]:
    """A prepared graph is its file, and any other its edges."""
    count, _, directed, is_prepared = graph.size()
    if is_prepared:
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
            packed, (None, None, None), (False, False, False), (False, None, None), None
        )[0]
    count, ends, weights, directed, positions = packed
    graph = _native.Graph(count, unpack(ends), unpack(weights), directed)
    return graph if positions is None else graph.with_positions(unpack(positions[0]), positions[1])
