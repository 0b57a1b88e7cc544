"""Grids."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import Costs, FilePath, existing, masked, numeric, require, thread_count, whole
from ._errors import InputError, check_version
from ._grid_field import Field
from ._grid_paths import Cell, CellLike, GridPath, GridRun
from ._limits import Limits
from ._progress import Progress, reporter
from ._results import answers, failure

if TYPE_CHECKING:
    from typing_extensions import Unpack

Area = CellLike | tuple[SupportsIndex | slice, SupportsIndex | slice]
Moves = Literal[4, 8, "any", "hex", "hex-even-r", "hex-odd-q", "hex-even-q"]
Wrap = Literal["none", "x", "y", "both"]
Corners = Literal["avoid", "cut", "squeeze"]
Zero = Literal["wall", "floor", "cost"]


class FieldOptions(Limits, total=False):
    """Keywords of `Grid.field` and of a grid's searches, beside those of `Limits`.

    Attributes:
        moves: 4, 8 (the default), or "any" for the truly shortest path in any direction. That runs between
            cells' top-left corners, and lists the corners where it turns. A field cannot be "any".
            "hex" is hexagons with the odd rows shifted; the others shift the even rows (r) or some columns (q).
        corners: With 8 moves, a diagonal step may "avoid" walls (the default), "cut" past one, or "squeeze"
            between two.
        agent_size: Moves a square of this many cells a side, whose place is its top-left cell.
        max_cost: Ignores paths that cost more. In a field, cells that are further away count as having no way.
    """

    moves: Moves
    corners: Corners
    agent_size: int
    max_cost: float | None


class GridOptions(FieldOptions, total=False):
    """Keywords of a grid's searches, beside those of `FieldOptions`.

    Attributes:
        algorithm: "auto" is the fastest optimal one for the map.
        weight: The factor on the heuristic; 1.5 for "weighted". It makes "auto" and "astar" weighted too.
        heuristic: "auto" suits the moves. One that may overestimate drops the guarantee.
        waypoints: Lists only the ends and the cells where the path turns.
        closest: If no goal can be reached, goes to the reachable cell that is closest to one.
        fewest_turns: Among the cheapest paths, finds one with the fewest turns.
    """

    algorithm: Literal["auto", "bfs", "dfs", "dijkstra", "greedy", "astar", "weighted", "jps"]
    weight: float
    heuristic: Literal["auto", "manhattan", "octile", "euclidean", "chebyshev", "zero"]
    waypoints: bool
    closest: bool
    fewest_turns: bool


class Grid:
    """A rectangle of cells, each a wall or open at a cost. Cells are ``(row, column)``, as in NumPy.

    A step costs its length times the cost of the cell that it enters. Threads may query and edit a grid at once;
    a query sees it as it was when the query began. It pickles, index and all.

    >>> grid = Grid([[1, 1, 1], [1, 0, 1]])
    >>> grid.path((1, 0), (1, 2))
    GridPath(cost=4.0, nodes=[(1, 0), (0, 0), (0, 1), (0, 2), (1, 2)], guarantee='optimal')

    Args:
        cells: A two-dimensional array of costs, which is copied. Infinity and masked cells are walls.
        zero: What 0 or False is. By default a "wall", so that True is open. With "floor" it is open, and anything
            else is a wall, as in an occupancy map. With "cost" it is a cell that costs nothing.
    """

    _edits = 0

    def __init__(self, cells: ArrayLike, *, zero: Zero = "wall") -> None:
        array = numeric(cells, "cells")
        if array.ndim != 2:
            raise InputError(f"a grid needs a two-dimensional array, not one of the shape {array.shape}")
        _native.check_grid_size(*array.shape)
        self._native = _native.Grid(_costs(array, np.ma.getmask(cells), zero))

    @classmethod
    def read(
        cls,
        path: FilePath,
        *,
        format: Literal["maze", "table"] | None = None,
        zero: Zero | None = None,
        unknown: Literal["wall", "floor"] | None = None,
        encoding: str | None = None,
        delimiter: str | None = None,
        decimal: str | None = None,
        header: bool | None = None,
    ) -> Grid:
        """Reads a Moving AI map, text maze, CSV of costs, PNG, PGM, ROS map or saved grid.

        Args:
            format: Which it is, if the content leaves that open.
            zero: What 0 is, if the content leaves that open.
            unknown: What a ROS map's unknown cells are; walls by default.
            encoding: Such as "windows-1252", for a file that is not Unicode.
            delimiter: What separates a table's fields, if the guess is wrong: a mark, "tab" or "space".
            decimal: Its decimal mark, "." or ",". The other may then separate thousands.
            header: Whether it has a row of column names.
        """
        file = existing(path, encoding, delimiter, decimal, header)
        return cls._of(_native.Grid.read(file, format, zero, unknown))

    @classmethod
    def _of(cls, native: _native.Grid) -> Grid:
        grid = cls.__new__(cls)
        grid._native = native
        return grid

    def save(self, path: FilePath) -> None:
        """Writes a file that `read` and the command open, with the index if there is one."""
        self._native.write(os.fspath(path))

    def prepare(
        self,
        *,
        moves: Literal[4, 8] = 8,
        threads: int | None = None,
        progress: Progress = None,
        **limits: Unpack[Limits],
    ) -> Grid:
        """Returns a copy with an index, for a map that does not change. An edit drops the index.

        Args:
            moves: Those of the paths that the index is for.
            threads: All cores by default.
            progress: Called now and then with the share that is done. True shows a bar.
        """
        return self._of(self._native.prepare(moves, thread_count(threads), reporter(progress), limits))

    def copy(self) -> Grid:
        """A grid that is edited apart from this one. The cells are copied at the first edit."""
        return self._of(self._native.copy())

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and of columns."""
        return self._native.size()[:2]

    @property
    def is_prepared(self) -> bool:
        """Whether the grid has an index; see `prepare`."""
        return self._native.size()[2]

    def __repr__(self) -> str:
        return "<Grid of {} rows and {} columns{}>".format(
            *self.shape, ", prepared" if self.is_prepared else ""
        )

    def to_array(self) -> NDArray[np.float64]:
        """Every cell's cost, with infinity for a wall."""
        return self._native.costs(*self._lines((slice(None), slice(None))))

    def cost(self, cell: CellLike) -> float:
        """What it costs to enter a cell; infinity for a wall."""
        return float(self._native.costs(*self._lines(_native.cell_of(cell)))[0, 0])

    def block(self, cells: Area) -> None:
        """Makes a wall of a cell, or of an area such as ``numpy.s_[2:5, 3]``."""
        self.set_cost(cells, np.inf)

    def unblock(self, cells: Area) -> None:
        """Opens a cell or an area at a cost of 1."""
        self.set_cost(cells, 1.0)

    def set_cost(self, cells: Area, cost: ArrayLike, *, zero: Zero | None = None) -> None:
        """Gives a cell or an area a cost, or an array of costs. Infinity is a wall.

        Args:
            zero: What 0 is, as for `Grid`. Without it, 0 is refused, since it might mean a wall.
        """
        rows, columns = self._lines(cells)
        costs = _costs(numeric(cost, "costs"), np.ma.getmask(cost), zero or "cost")
        if zero is None and not costs.all():
            raise InputError("a cost is 0; say what that is with zero='wall', 'floor' or 'cost'")
        shape = [
            len(line) for line, index in zip((rows, columns), cells, strict=True) if isinstance(index, slice)
        ]
        try:
            costs = np.broadcast_to(costs, shape).reshape(len(rows), len(columns))
        except ValueError:
            raise InputError(
                f"costs of the shape {costs.shape} do not fit an area of {tuple(shape)}"
            ) from None
        self._edited().set_costs(rows, columns, costs)

    def shut(self, cells: Area) -> None:
        """Shuts a door on a cell or an area, which is a wall until it is opened."""
        self._edited().set_doors(*self._lines(cells), True)

    def open(self, cells: Area) -> None:
        """Opens doors, which leaves the terrain beneath them."""
        self._edited().set_doors(*self._lines(cells), False)

    def is_shut(self, cell: CellLike) -> bool:
        """Whether a door is shut on a cell."""
        return self._native.is_shut(cell)

    def link(self, start: CellLike, end: CellLike, cost: float) -> None:
        """Adds a one-way link, such as a ledge, or changes its cost. That is the whole cost of taking it."""
        self._edited().set_link(start, end, float(cost))

    def portal(self, one: CellLike, other: CellLike, cost: float) -> None:
        """Links two cells both ways."""
        self.link(one, other, cost)
        self.link(other, one, cost)

    def unlink(self, start: CellLike, end: CellLike) -> None:
        """Removes the link from one cell to another, if there is one."""
        self._edited().set_link(start, end, None)

    def read_links(
        self,
        path: FilePath,
        *,
        encoding: str | None = None,
        delimiter: str | None = None,
        decimal: str | None = None,
        header: bool | None = None,
    ) -> None:
        """Adds the links in a table of from_x, from_y, to_x, to_y, cost and perhaps two-way, where x is the column.

        The keywords are as for `read`.
        """
        self._edited().read_links(existing(path, encoding, delimiter, decimal, header))

    @property
    def links(self) -> list[tuple[Cell, Cell, float]]:
        """Each link's start, end and cost."""
        return self._native.links()

    @property
    def wrap(self) -> Wrap:
        """Which edges are joined: "x" for the left and the right, "y" for the top and the bottom, "both" or "none"."""
        wrap: Wrap = self._native.wrap()
        return wrap

    @wrap.setter
    def wrap(self, wrap: Wrap) -> None:
        self._edited().set_wrap(str(wrap))

    def is_leap(self, start: CellLike, end: CellLike, **options: Unpack[FieldOptions]) -> bool:
        """Whether a cheapest path goes from the one cell straight to the other by a link, or across an edge."""
        return self._native.is_leap(start, end, options)

    def inflated(
        self,
        radius: float,
        *,
        inflation_radius: float | None = None,
        cost_scaling: float | None = None,
        inflation_cost: float | None = None,
        resolution: float | None = None,
        **limits: Unpack[Limits],
    ) -> Grid:
        """The grid as the centre of a round robot sees it. An edit to that is inflated at once.

        Args:
            radius: How far the centre keeps from walls and from the map's edge.
            inflation_radius: Nearer to a wall than this, at a distance d, a cell's cost is multiplied by
                ``1 + inflation_cost * exp(-cost_scaling * (d - radius))``.
            cost_scaling: 3 by default.
            inflation_cost: 2 by default.
            resolution: The side of a cell: by default a ROS map's, in metres, and otherwise 1.
        """
        inflation = inflation_radius, cost_scaling, inflation_cost, resolution
        return self._of(self._native.inflated(radius, inflation, limits))

    def warm_up(self, **options: Unpack[FieldOptions]) -> None:
        """Builds now the landmarks that searches on terrain would build a little at a time. They outlast doors."""
        self._native.warm_up(options)

    def cell_at(self, x: float, y: float) -> Cell:
        """The cell of a ROS map at a position in metres."""
        cell = self._native.cell_at((x, y))
        if cell is None or cell[0] >= self.shape[0] or cell[1] >= self.shape[1]:
            raise InputError(f"the position ({x}, {y}) is off the map")
        return cell

    def position_of(self, cell: CellLike) -> tuple[float, float]:
        """The middle of a ROS map's cell, in metres."""
        row, column = _native.cell_of(cell)
        x, y = self._native.position_of(row + 0.5, column + 0.5)
        return x, y

    def path(
        self,
        start: CellLike | None = None,
        goal: CellLike | Iterable[CellLike] | None = None,
        **options: Unpack[GridOptions],
    ) -> GridPath:
        """A shortest path to a goal, or to the nearest of several; see `GridOptions`.

        The ends may be left out if the grid was read from a maze that marks them.

        Raises:
            NoPath: There is none, which is known at once.
            LimitReached: A limit came first, or every path costs more than `max_cost`. After a limit, with one goal,
                its `partial` is the path to the cell that was nearest to it.
            InputError: An end is off the map, the start or every goal is a wall, or the options do not go together.
        """
        if start is None or type(goal) is not tuple:
            start, goal = self._ends(start, goal)
        raw = self._native.path(start, goal, options)
        if raw[0] is None:
            return GridPath(self, goal, options, raw)
        lack = f"no path leads from {_native.cell_of(start)} to a goal"
        raise failure(raw, partial(GridPath, self, goal, options), lack)

    def start(
        self,
        start: CellLike | None = None,
        goal: CellLike | Iterable[CellLike] | None = None,
        **options: Unpack[GridOptions],
    ) -> GridRun:
        """As `path`, but returns a search whose `step` does a few expansions at a time, such as one frame's."""
        start, goal = self._ends(start, goal)
        return GridRun(self, self._native.start(start, goal, options), partial(GridPath, self, goal, options))

    def batch(
        self,
        starts: ArrayLike,
        goals: ArrayLike,
        *,
        threads: int | None = None,
        **options: Unpack[GridOptions],
    ) -> list[GridPath | None]:
        """A path from each start to the goal in the same place, or None, on all cores.

        Args:
            starts: An array of the shape (n, 2), or one cell for all. `goals` likewise.

        Raises:
            LimitReached: As for `Graph.batch`.
        """
        batch = self._native.batch(_trips(starts, goals), True, thread_count(threads), options)
        return answers(batch, partial(GridPath, self, None, options))

    def costs(
        self,
        starts: ArrayLike,
        goals: ArrayLike,
        *,
        threads: int | None = None,
        **options: Unpack[GridOptions],
    ) -> Costs:
        """As `batch`, but just the costs, in an array that is masked where there is no path."""
        return masked(*self._native.batch(_trips(starts, goals), False, thread_count(threads), options))

    def field(self, goal: CellLike | Iterable[CellLike], **options: Unpack[FieldOptions]) -> Field:
        """The distance and the next step from every cell to the nearest goal, for crowds; see `FieldOptions`."""
        field = self.start_field(goal, **options)
        field.repair()
        return field

    def start_field(self, goal: CellLike | Iterable[CellLike], **options: Unpack[FieldOptions]) -> Field:
        """As `field`, but the field is spread a few cells at a time, by its `step`."""
        return Field._of(self, self._native.field(goal, options))

    def movement_range(self, start: CellLike, **options: Unpack[FieldOptions]) -> dict[Cell, float]:
        """The cells that can be reached from `start` within `max_cost`, with their costs, cheapest first.

        >>> Grid([[3, 3, 1, 1, 1]]).movement_range((0, 1), max_cost=2)
        {(0, 1): 0.0, (0, 2): 1.0, (0, 3): 2.0}
        """
        return dict(self._native.movement_range(start, options))

    def _edited(self) -> _native.Grid:
        self._edits += 1
        return self._native

    def _ends(self, start: Any, goal: Any) -> tuple[Any, Any]:
        if start is None or goal is None:
            marked_start, marked_goals = self._native.marks()
            start, goal = (
                marked_start if start is None else start,
                (marked_goals or None) if goal is None else goal,
            )
            if start is None or goal is None:
                raise InputError("give a start and a goal; the map does not mark them")
        return start, _kept(goal)

    def _lines(self, cells: Any) -> tuple[range, range]:
        if not hasattr(cells, "__len__") or len(cells) != 2:
            raise InputError(f"cells are {cells!r}, but must be (row, column), where either may be a slice")

        def line(index: Any, what: str, count: int) -> range:
            if isinstance(index, slice):
                return range(count)[index]
            return range(number := whole(index, what, count), number + 1)

        rows, columns = self.shape
        return line(cells[0], "the row", rows), line(cells[1], "the column", columns)

    def __copy__(self) -> Grid:
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        return {"version": 1, "map": self._native.write(None)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        check_version(state)
        self._native = _native.Grid.read(state["map"], None, None, None)


def _kept(goal: Any) -> Any:
    """Goals in a form that is still the same when their path is drawn."""
    if isinstance(goal, np.ndarray):
        return goal.tolist()
    return tuple(goal) if isinstance(goal, Iterable) else goal


def _costs(array: NDArray[Any], mask: Any, zero: Zero) -> NDArray[np.float64]:
    """Costs with infinity for walls."""
    meaning = _native.Grid.zero_name(str(zero))
    costs = array.astype(np.float64, order="C")
    costs[mask] = np.inf
    valid = (costs >= 0) & ((costs <= _native.MAX_CELL_COST) | (costs == np.inf))
    rule = f"from 0 to {_native.MAX_CELL_COST:g}, or infinity for a wall"
    require(valid, costs, lambda *at: f"the cost at {at}" if at else "the cost", rule)
    if meaning == "wall":
        costs[costs == 0] = np.inf
    return np.where(costs == 0, 1.0, np.inf) if meaning == "floor" else costs


def _trips(starts: ArrayLike, goals: ArrayLike) -> NDArray[np.uint32]:
    ends = [numeric(cells, "cells") for cells in (starts, goals)]
    ends = [cells if cells.size else np.empty((0, 2), int) for cells in ends]
    if any(cells.shape[-1:] != (2,) or cells.ndim > 2 for cells in ends) or (
        ends[0].ndim == ends[1].ndim and ends[0].shape != ends[1].shape
    ):
        raise InputError(
            f"starts and goals must both have the shape (n, 2), not {ends[0].shape} and {ends[1].shape}"
        )
    trips = np.hstack(np.broadcast_arrays(*map(np.atleast_2d, ends))).astype(np.float64)
    valid = (trips >= 0) & (trips < 2**32) & (trips == np.floor(trips))
    require(valid, trips, lambda query, _: f"in query {query}, a row or column", "a whole number on the map")
    return trips.astype(np.uint32, order="C")
