"""Tours."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _frames, _locations, _native, _pickles
from ._arguments import (
    LEAST_ROUNDED,
    NO_INTEGER_PATH,
    FilePath,
    existing,
    has_wide_integer,
    native_costs,
    note_rounding,
    numeric,
    require,
    thread_count,
)
from ._drawing import Drawable, strip
from ._errors import CostOverflow, InputError, NoPath, check_version
from ._graph_base import GraphBase
from ._graph_paths import GraphPath
from ._limits import Budget
from ._nodes import Numbering
from ._results import Improvement, Result, abridged, answer, stats_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._native import _Raw as Raw


class TourOptions(Budget, total=False):
    """Keywords of `Stops.tour` and `Graph.tour`, beside those of `Budget`. Without a budget, a tour takes 2 seconds.

    Attributes:
        start: The stop to leave from; by default the first, or for an open tour whichever is best.
        end: The stop to end at, which makes the tour open unless it is the start too.
        open: Leaves out the leg back to the start.
        method: "auto" is exact up to 16 stops, and beyond that chooses by size and budget.
        threads: All cores by default.
        progress: Called now and then with the best cost so far.
    """

    start: Hashable
    end: Hashable
    open: bool
    method: Literal["auto", "exact", "anneal", "ants", "genetic"]
    threads: int | None
    progress: Callable[[float], object] | None


class OnGraph(NamedTuple):
    """A graph, the native one that knows the stops, and its numbers for them."""

    graph: GraphBase
    native: _native.Graph
    stops: list[int]


class Tour(Result, Drawable):
    """An order in which to visit stops.

    Attributes:
        order: Each stop once.
        is_closed: Whether a last leg leads back to the first stop.
        method: The method that was used.
        history: The improvements of the best cost.
        path: On a graph, the whole way, unless a limit stopped its routing; otherwise None.
        legs: With `path`, the path from each stop to the next.
    """

    # Pickles of the first release have none.
    legs: Sequence[GraphPath] = ()

    def __init__(self, names: Numbering, place: OnGraph | Stops, raw: Raw) -> None:
        self._raw = (raw[0], None, *raw[2:])
        self.is_closed: bool
        self.method: str
        self.cost, order, self.is_closed, self.method, history, (path, legs), native = raw[1]
        self._origin = place, names, native
        self.order = names.named(order)
        self.history = [Improvement(*moment) for moment in history]
        self.path: GraphPath | None = None
        if isinstance(place, OnGraph) and path is not None:
            self.path = GraphPath(place.graph, (None, path, *raw[2:]))
            self.path._legs = legs if place.graph._profile is not None else None
            self.legs = [GraphPath(place.graph, (None, leg, 1.0, *raw[3:])) for leg in legs]

    def _drawing(self, is_replay: bool) -> _native.Drawing:
        if self._origin is None:
            return strip(self.order)
        place: OnGraph | Stops = self._origin[0]
        names: Numbering = self._origin[1]
        native: _native.Tour = self._origin[2]
        if isinstance(place, Stops):
            return native.draw(names.labels(), len(place), place._positions)
        return place.native.draw_tour(place.graph._numbering.labels(), place.stops, native)

    def __repr__(self) -> str:
        return f"Tour(cost={self.cost}, order={abridged(self.order)}, guarantee={self.guarantee!r})"


class Stops:
    """Places to visit, with straight-line costs between them. `from_matrix` and `read` take other costs.

    >>> Stops({"a": (0, 0), "b": (4, 3), "c": (4, 0), "d": (0, 3)}).tour(start="a", open=True)
    Tour(cost=10.0, order=['a', 'd', 'b', 'c'], guarantee='optimal')

    Args:
        points: A mapping from names to ``(x, y)``, an array, whose rows are the stops 0, 1, ..., or a data
            frame as for `Graph.with_positions`.
        degrees: Whether x and y are longitude and latitude. Costs are then great-circle metres.
    """

    _positions: tuple[NDArray[np.float64], bool] | None

    def __init__(self, points: Mapping[Any, ArrayLike] | ArrayLike, *, degrees: bool = False) -> None:
        names, array, _ = _frames.map_positions(points, degrees)
        self._native = _native.Stops(array, degrees)
        self._names = Numbering(range(len(array)) if names is None else names)
        self._positions = (array, degrees)

    @classmethod
    def from_matrix(cls, costs: ArrayLike, names: Iterable[Hashable] | None = None) -> Stops:
        """From a square array of the costs from each row's stop to each column's, which may differ by direction.

        Infinity or a mask marks a leg that cannot be taken, and the diagonal is ignored. A data frame's index
        gives the names.
        """
        if _frames.has_index(costs):
            costs, labels = _aligned(costs)
            names = labels if names is None else names
        array = numeric(costs, "costs")
        if array.ndim != 2 or array.shape[0] != array.shape[1]:
            raise InputError(f"the costs must be a square array, not of the shape {array.shape}")
        ignored = np.eye(len(array), dtype=bool) | np.ma.getmask(costs)
        require((array >= 0) | ignored, array, "the cost from {} to {}".format, "0 or more")
        array = native_costs(array)
        if array.dtype.kind == "u" and array.max(where=~ignored, initial=0) == NO_INTEGER_PATH:
            raise CostOverflow("a cost is too large; mask a leg that cannot be taken")
        array[ignored] = np.inf if array.dtype.kind == "f" else NO_INTEGER_PATH
        note_rounding(array, has_wide_integer(costs, array))
        numbering = Numbering(range(len(array)) if names is None else list(names))
        if len(numbering.nodes) != len(array):
            raise InputError(f"{len(array)} stops need as many names, not {len(numbering.nodes)}")
        return cls._of(_native.Stops.from_matrix(array), numbering, None)

    @classmethod
    def read(
        cls,
        path: FilePath,
        *,
        format: Literal["tsplib", "points", "matrix"] | None = None,
        names: str | None = None,
        weight: str | None = None,
        degrees: bool = False,
        encoding: str | None = None,
        delimiter: str | None = None,
        decimal: str | None = None,
        header: bool | None = None,
    ) -> Stops:
        """Reads a TSPLIB file, a table of points or a distance matrix.

        Args:
            format: Which it is, if the content leaves that open.
            names: The column of a table of points that has their names.
            weight: The field of a JSON file that has the matrix, such as "distances".
            degrees: Whether x and y are longitude and latitude.
            encoding: Such as "windows-1252", for a file that is not Unicode.
            delimiter: What separates a table's fields, if the guess is wrong: a mark, "tab" or "space".
            decimal: Its decimal mark, "." or ",". The other may then separate thousands.
            header: Whether it has a row of column names.
        """
        file = existing(path, encoding, delimiter, decimal, header)
        native, found, positions = _native.Stops.read(file, format, names, weight, degrees)
        return cls._of(native, Numbering(found, True), positions)

    @classmethod
    def _of(
        cls, native: _native.Stops, names: Numbering, positions: tuple[NDArray[np.float64], bool] | None
    ) -> Stops:
        stops = cls.__new__(cls)
        stops._native, stops._names, stops._positions = native, names, positions
        return stops

    @property
    def names(self) -> list[Any]:
        """The stops' names."""
        return list(self._names.nodes)

    def __len__(self) -> int:
        return len(self._names.nodes)

    def __repr__(self) -> str:
        return f"<{len(self)} Stops>"

    def __getstate__(self) -> dict[str, Any]:
        measure, numbers = self._native.parts()
        return {
            "version": 1,
            "measure": measure,
            "numbers": _pickles.pack(numbers.reshape(len(self), -1)),
            "names": (_pickles.plain(self._names.nodes), self._names.from_file),
            "positions": self._positions and (_pickles.pack(self._positions[0]), self._positions[1]),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        check_version(state)
        measure, numbers, positions = state["measure"], _pickles.unpack(state["numbers"]), state["positions"]
        self._native = (
            _native.Stops.from_matrix(numbers)
            if measure == "matrix"
            else _native.Stops.measured(measure, numbers)
        )
        self._names = Numbering(*state["names"])
        self._positions = positions and (_pickles.unpack(positions[0]), positions[1])

    def tour(self, **options: Unpack[TourOptions]) -> Tour:
        """A short order in which to visit all stops; see `TourOptions`.

        Raises:
            NoPath: There is no tour. Its `stops` are those that cannot be reached or left.
            LimitReached: It was cancelled, or the budget ended before any tour was known.
        """
        return solve(self._native.tour, self._names, self, **options)


def _aligned(frame: Any) -> tuple[NDArray[Any], list[Hashable]]:
    """A frame's values with its columns in the order of its rows, and their labels."""
    rows, columns = list(frame.index), list(frame.columns)
    if set(rows) == set(columns):
        return _cells(frame[rows]), rows
    unlabelled = list(range(len(rows)))
    if unlabelled not in (rows, columns):
        raise InputError("the frame's rows and columns must have the same labels")
    return _cells(frame), columns if rows == unlabelled else rows


def _cells(frame: Any) -> NDArray[Any]:
    cells: NDArray[Any] = frame.to_numpy()
    # Columns of several types become floats, which may round their integers.
    is_rounded = cells.dtype.kind == "f" and ((cells >= LEAST_ROUNDED) & (cells < np.inf)).any()
    return frame.to_numpy(object) if is_rounded else cells


def on_roads(graph: GraphBase, labels: list[Any], stops: list[Any], options: dict[str, Any]) -> Tour:
    listed, ends = len(stops), {}
    for key in ("start", "end"):
        if (end := options.get(key)) is not None:
            end = _locations.position(end) if _locations.is_position(end) else end
            if end not in labels:
                labels, stops = [*labels, end], [*stops, end]
            ends[key] = labels.index(end)
    native, numbers = _locations.resolve(graph._native, graph._numbering, stops)
    called = dict(zip(reversed(numbers), reversed(labels), strict=True))
    distinct = _native.Stops.distinct(numbers[:listed], numbers[listed:], lambda number: repr(called[number]))
    options |= {key: called[numbers[at]] for key, at in ends.items()}
    names = Numbering([called[number] for number in distinct])
    return solve(partial(native.tour, distinct), names, OnGraph(graph, native, distinct), **options)


def solve(
    native: Callable[[tuple[Any, ...]], tuple[Raw, list[int]]],
    names: Numbering,
    place: OnGraph | Stops,
    /,
    *,
    start: Hashable = None,
    end: Hashable = None,
    threads: int | None = None,
    progress: Callable[[float], object] | None = None,
    **options: Any,
) -> Tour:
    ends = {key: names[stop] for key, stop in (("start", start), ("end", end)) if stop is not None}
    raw, stranded = native((thread_count(threads), progress, ends | options))
    if raw[0] == "unreachable":
        stops = names.named(stranded)
        cause = (
            f"there is no way to or on from {abridged(stops)}" if stops else "too many legs cannot be taken"
        )
        raise NoPath(f"no tour exists: {cause}", stats_of(raw), stops)
    return answer(raw, lambda raw: Tour(names, place, raw))
