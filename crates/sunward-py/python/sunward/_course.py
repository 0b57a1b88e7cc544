"""Where a path runs, and on roads how far and for how long."""

from __future__ import annotations

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native, _pickles
from ._drawing import Drawable
from ._graph_base import GraphBase


class Street(NamedTuple):
    """A stretch of a path under one name, which is empty for a road without one."""

    name: str
    metres: float


class Course(Drawable):
    """The attributes of a path that are worked out when first asked for."""

    _raw: Any
    # The paths that a tour's is made of.
    _legs: list[Any] | None = None
    _packed_geometry: _pickles.Packed | None = None

    @cached_property
    def geometry(self) -> NDArray[np.float64] | None:
        """A row of x and y for each position along the path, bends included. None unless its nodes have positions."""
        if self._origin is None:
            return self._packed_geometry and _pickles.unpack(self._packed_geometry)
        return _native.line_along(self._origin[0]._native, self._legs or [self._raw[1]])

    @cached_property
    def _itinerary(self) -> tuple[Any, ...]:
        found = self._origin and _native.itinerary(self._origin[0]._native, self._legs or [self._raw[1]])
        return found or (None, None, None, None)

    @property
    def metres(self) -> float | None:
        """Its length along the roads. This, `seconds`, `ways` and `streets` are None off OpenStreetMap's roads."""
        metres: float | None = self._itinerary[0]
        return metres

    @property
    def seconds(self) -> float | None:
        """What it takes by the profile, turns included, whatever the graph's weights are."""
        seconds: float | None = self._itinerary[1]
        return seconds

    @property
    def ways(self) -> list[int] | None:
        """The ids of its OpenStreetMap ways, in order."""
        ways: list[int] | None = self._itinerary[2]
        return ways

    @property
    def streets(self) -> list[Street] | None:
        """Its streets in order, each with how far it is followed."""
        streets = self._itinerary[3]
        return None if streets is None else [Street(*street) for street in streets]

    @property
    def skipped(self) -> tuple[float, float]:
        """The shares of its first and last edge that it leaves out, where it starts or ends between junctions."""
        shares: tuple[float, float] = self._raw[1][3] if len(self._raw[1]) > 3 else (0.0, 0.0)
        return shares

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """A GeoJSON feature, as Shapely, GeoPandas and Folium take it."""
        line = None if self.geometry is None else self.geometry.tolist()
        properties = {"cost": self._raw[1][0]}
        if self.metres is not None:
            properties |= {"metres": self.metres, "seconds": self.seconds, "ways": self.ways}
            properties["attribution"] = _native.ATTRIBUTION
        geometry = line and {"type": "LineString", "coordinates": line if len(line) > 1 else line * 2}
        return {"type": "Feature", "geometry": geometry, "properties": properties}

    def __getstate__(self) -> dict[str, Any]:
        # The graph stays behind, so what only it knows is worked out now.
        graph: GraphBase | None = self._origin and self._origin[0]
        if graph is not None and graph._profile is not None:
            self._itinerary  # noqa: B018
        state = super().__getstate__()
        state.pop("geometry", None)
        if self.geometry is not None:
            state["_packed_geometry"] = _pickles.pack(self.geometry)
        return state
