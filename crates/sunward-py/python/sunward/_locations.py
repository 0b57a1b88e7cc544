"""The ends of queries on roads: nodes, positions, and points that have been snapped."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from . import _frames, _native
from ._errors import InputError
from ._nodes import Numbering


@dataclass(frozen=True)
class Location:
    """The point on a road that a position was snapped to; see `Graph.locate`. It can be an end of any query.

    A graph of other roads snaps its position again.

    Attributes:
        position: Its longitude and latitude.
        distance: How far it is from the position that was given, in metres.
        node: The junction that it is, or else the nearer one on its edge.
        edge_id: That edge, or None if it is a junction.
        share: How much of that edge lies before it.
    """

    position: tuple[float, float]
    distance: float
    node: Hashable
    edge_id: int | None
    share: float
    # Tells whether the edge is one of the graph that is asked.
    _roads: Any = field(default=None, repr=False, compare=False)


def signature(native: _native.Graph) -> Any:
    """The same for all graphs that were read from one map with one profile."""
    return native.features()[0], *native.size()[:2]


def is_foreign(end: Any, native: _native.Graph) -> bool:
    return isinstance(end, Location) and end._roads is not None and end._roads != signature(native)


def position(item: Any) -> tuple[float, float]:
    try:
        x, y = item
        return float(x), float(y)
    except (TypeError, ValueError):
        raise InputError(f"a position is (longitude, latitude), not {item!r}") from None


def is_position(item: Any) -> bool:
    return isinstance(item, tuple | list | np.ndarray)


def is_end(item: Any) -> bool:
    """Whether it is an end that only roads have."""
    return is_position(item) or isinstance(item, Location)


def as_many(ends: Any) -> Any:
    """A list, where one end was given alone. Two floats are a position, and two integers two nodes."""
    is_pair = is_position(ends) and len(ends) == 2 and any(isinstance(it, float | np.floating) for it in ends)
    is_many = _frames.is_frame(ends) or (hasattr(ends, "__iter__") and not isinstance(ends, str))
    return ends if is_many and not is_pair else [ends]


def labelled(ends: Any) -> tuple[list[Any], list[Any]]:
    """What to call each of many ends, and the ends themselves. A mapping or a data frame gives its own names."""
    if isinstance(ends, Mapping):
        return list(ends), list(ends.values())
    names = None
    if _frames.is_frame(ends) or (isinstance(ends, np.ndarray) and ends.ndim == 2):
        names, array, _ = _frames.positions(ends)
        ends = array.tolist()
    elif isinstance(ends, str) or not hasattr(ends, "__iter__"):
        raise InputError(f"a list of positions or nodes is needed, not {ends!r}")
    items = [position(end) if is_position(end) else end for end in ends]
    if any(isinstance(item, float) and not item.is_integer() for item in items):
        raise InputError("a list of positions is needed, such as [(longitude, latitude)]")
    return items if names is None else names, items


def resolve(native: _native.Graph, numbering: Numbering, ends: list[Any]) -> tuple[_native.Graph, list[int]]:
    """The graph that knows these ends, and its number for each."""
    numbers, snapped, given, positions, on_edges = [0] * len(ends), [], [], [], []
    for at, end in enumerate(ends):
        if is_position(end):
            snapped.append(at)
            positions.append(position(end))
        elif is_foreign(end, native):
            snapped.append(at)
            positions.append(end.position)
        elif not isinstance(end, Location):
            numbers[at] = numbering[end]
        elif end.edge_id is None:
            numbers[at] = numbering[end.node]
        else:
            given.append(at)
            on_edges.append((end.edge_id, end.share))
    native, found = _native.with_points(native, positions, on_edges)
    for at, number in zip(snapped + given, found, strict=True):
        numbers[at] = number
    return native, numbers
