"""Positions, lines and coordinate systems of OSMnx's graphs and of GeoPandas' frames, none of which is imported."""

from __future__ import annotations

from collections import Counter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._edges import Parts


class Geography(NamedTuple):
    """A position for each node, which is NaN if it has none; a line or None for each edge; and their system."""

    positions: NDArray[np.float64]
    lines: list[Any]
    crs: Any


def crs_of(thing: Any) -> Any:
    # A pandas frame would give its column of that name.
    return thing.crs if hasattr(type(thing), "crs") else None


def name_of(crs: Any) -> str | None:
    """Text that pyproj and GeoPandas take."""
    return None if crs is None else str(crs.to_string() if hasattr(crs, "to_string") else crs)


def is_in_degrees(crs: Any) -> bool:
    if hasattr(crs, "is_geographic"):
        return bool(crs.is_geographic)
    return any(mark in str(crs).lower() for mark in ("epsg:4326", "longlat", "crs84"))


def _line(shape: Any) -> Any:
    return shape if getattr(shape, "geom_type", None) == "LineString" and not shape.is_empty else None


def of_networkx(graph: Any, parts: Parts) -> Geography | None:
    """None unless the graph has a `crs`, and its nodes `x` and `y`, as OSMnx's do."""
    if graph.graph.get("crs") is None:
        return None
    try:
        positions = np.array(
            [(it.get("x", np.nan), it.get("y", np.nan)) for it in graph._node.values()], np.float64
        )
    except (TypeError, ValueError):
        return None
    if not np.isfinite(positions).any():
        return None
    ends = parts.numbering.named(parts.native.edges()[0].tolist())
    edges = zip(ends[0::2], ends[1::2], *([] if parts.keys is None else [parts.keys]), strict=True)
    return Geography(
        positions, [_line(graph.get_edge_data(*edge).get("geometry")) for edge in edges], graph.graph["crs"]
    )


def of_frame(frame: Any, parts: Parts) -> Geography | None:
    """None unless it is a GeoDataFrame. A node lies where its edges' lines begin or end."""
    if not hasattr(type(frame), "geometry") or frame.active_geometry_name is None:
        return None
    lines, ends = [_line(it) for it in frame.geometry], parts.native.edges()[0].reshape(-1, 2).tolist()
    tips = {at: (it.coords[0][:2], it.coords[-1][:2]) for at, it in enumerate(lines) if it is not None}
    # A line may be drawn from its target. A node lies at the tip that most of its lines share.
    votes = Counter((node, tip) for at, both in tips.items() for node in ends[at] for tip in both)
    positions = np.full((len(parts.numbering.nodes), 2), np.nan)
    for at, (first, last) in tips.items():
        start, end = ends[at]
        if votes[start, last] + votes[end, first] > votes[start, first] + votes[end, last]:
            lines[at], first, last = lines[at].reverse(), last, first
        positions[start], positions[end] = first, last
    return Geography(positions, lines, frame.crs) if any(line is not None for line in lines) else None


class Features(dict[str, Any]):
    """A GeoJSON FeatureCollection, which Shapely, GeoPandas and Folium take as it is."""

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return dict(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)
