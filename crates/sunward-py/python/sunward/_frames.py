"""Data frames of pandas, polars or Arrow. None is imported, unless a table of another kind needs PyArrow."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import numeric
from ._errors import InputError, note


class Frame(Protocol):
    @property
    def columns(self) -> Any: ...


class Positions(NamedTuple):
    """`names` is None if the rows have none. `are_degrees` if the columns are called longitude and latitude."""

    names: list[Any] | None
    array: NDArray[np.float64]
    are_degrees: bool = False


def is_frame(table: Any) -> bool:
    return hasattr(table, "columns") and hasattr(table, "shape")


def collected(table: Any) -> Any:
    """A lazy frame's result, or any other table with Arrow's PyCapsule interface as a frame. All else as it is."""
    if hasattr(type(table), "collect_schema") and hasattr(type(table), "collect"):
        return table.collect()
    if (
        hasattr(type(table), "__arrow_c_stream__")
        and not hasattr(type(table), "shape")
        and not hasattr(table, "dtype")
    ):
        import pyarrow

        return pyarrow.table(table)
    return table


def with_levels(frame: Any, wanted: tuple[Hashable, ...]) -> Any:
    """The frame with those of these levels of its index as columns that it has no columns for."""
    levels = [it for it in wanted if has_index(frame) and it in frame.index.names and it not in labels(frame)]
    return frame.reset_index(levels) if levels else frame


def table_column(array: Any) -> Any:
    """What every frame library takes: a plain array of numbers, or else a list in which None is a missing value."""
    return array.tolist() if array.dtype == object or np.ma.isMA(array) else array


def has_index(table: Any) -> bool:
    return is_frame(table) and hasattr(table, "index")


def labels(frame: Any) -> list[Hashable]:
    # An Arrow table's `columns` are the data.
    return list(frame.column_names if hasattr(type(frame), "column_names") else frame.columns)


def require_values(frame: Any, label: Hashable) -> None:
    """Refuses a column in which a value is missing."""
    if labels(frame).count(label) > 1:
        raise InputError(f"the frame has several columns {label!r}")
    column = frame[label]
    missing = np.flatnonzero(np.asarray(column.isna() if has_index(frame) else column.is_null()))
    if len(missing):
        row = list(frame.index)[missing[0]] if has_index(frame) else int(missing[0])
        raise InputError(f"row {row!r} has no value in the column {label!r}")


def values(frame: Any, label: Hashable) -> list[Any]:
    """A whole column, as Python's own objects."""
    require_values(frame, label)
    column = frame[label]
    items: list[Any] = column.to_pylist() if hasattr(type(column), "to_pylist") else column.to_list()
    return items


def edge_columns(frame: Any) -> tuple[Hashable, Hashable, Hashable]:
    """The source, the target and the weight or None: by name if the ends have usual ones, or else in order."""
    columns = labels(frame)
    if len(columns) not in (2, 3):
        raise InputError(
            f"a frame of edges needs two or three columns, and has {columns}; choose some with from_pandas"
        )
    ends = _native.named_columns(list(map(str, columns)))[0] or (0, 1)
    weight = next((label for number, label in enumerate(columns) if number not in ends), None)
    return columns[ends[0]], columns[ends[1]], weight


def is_of_points(table: Any) -> bool:
    """Whether it is a GeoDataFrame or a GeoSeries of points."""
    has_geometry = (
        hasattr(type(table), "geometry") and getattr(table, "active_geometry_name", True) is not None
    )
    return has_geometry and set(table.geometry.geom_type) == {"Point"}


def with_axes(points: Any) -> Any:
    """Their geometry as the only columns of coordinates, since that is what their `crs` describes."""
    frame = points.geometry.get_coordinates()
    name = _native.named_columns(list(map(str, labels(points))))[3] if is_frame(points) else None
    return frame if name is None else frame.assign(name=points[labels(points)[name]])


def positions(points: Any) -> Positions:
    """From a mapping, a frame or an array. A frame's columns are taken by name if they have usual ones."""
    points = collected(points)
    names, are_degrees = list(points.index) if has_index(points) or is_of_points(points) else None, False
    if is_of_points(points):
        points = with_axes(points)
    if isinstance(points, Mapping):
        names, points = list(points), list(points.values())
    elif is_frame(points):
        columns = labels(points)
        _, axes, are_degrees, name = _native.named_columns(list(map(str, columns)))
        if axes is not None:
            if name is not None and not _is_indexed_by_name(points):
                names = values(points, columns[name])
            points = np.column_stack([numeric(points[columns[axis]], "positions") for axis in axes])
    array = numeric(points, "positions")
    if array.ndim != 2 or array.shape[1] != 2:
        raise InputError(f"positions must have the shape (n, 2), not {array.shape}")
    return Positions(names, np.array(array, np.float64, order="C"), are_degrees)


def map_positions(points: Any, degrees: bool) -> Positions:
    """`positions`, for making a map that is on the Earth if `degrees`."""
    found = positions(points)
    if found.are_degrees and not degrees:
        note(
            "degrees_on_plane",
            "the columns are longitude and latitude, but are taken as x and y on a plane; "
            "pass degrees=True for metres on the Earth",
        )
    return found


def _is_indexed_by_name(frame: Any) -> bool:
    """An index of integers that has no name only numbers the rows."""
    return has_index(frame) and (frame.index.name is not None or frame.index.dtype.kind not in "iu")
