"""Kinds of terrain on one map, which each kind of unit crosses at costs of its own."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._errors import InputError
from ._grid import Area, Grid
from ._grid_paths import CellLike


class World(Mapping[str, Grid]):
    """A map of kinds of terrain, with a `Grid` for each kind of unit, by its name.

    >>> from math import inf
    >>> units = {"tank": {".": 1, "~": inf}, "hovercraft": {".": 2, "~": 0.5}}
    >>> world = World([list("..~..")], units)
    >>> world["hovercraft"].path((0, 0), (0, 4)).cost
    6.5
    >>> world.set_kind((0, 2), ".")
    >>> world["tank"].path((0, 0), (0, 4)).cost
    4.0

    Args:
        kinds: A two-dimensional array of numbers or strings, which is copied.
        units: For each unit, the cost of each kind, with infinity where it cannot go.
    """

    def __init__(self, kinds: ArrayLike, units: Mapping[str, Mapping[Any, float]]) -> None:
        if not units:
            raise InputError("a world needs at least one unit")
        array = np.array(kinds, dtype=object)
        if array.ndim != 2:
            raise InputError(f"a world needs a two-dimensional array, not one of the shape {array.shape}")
        self._tables = {name: dict(table) for name, table in units.items()}
        self._kinds = array
        numbers: dict[Hashable, int] = {}
        places = np.fromiter((numbers.setdefault(kind, len(numbers)) for kind in array.flat), np.intp)
        self._grids = {
            name: Grid(self._costs(name, *numbers)[places].reshape(array.shape), zero="cost")
            for name in units
        }

    def _costs(self, unit: str, *kinds: Hashable) -> NDArray[np.float64]:
        table = self._tables[unit]
        for kind in kinds:
            if kind not in table:
                raise InputError(
                    f"{unit!r} has no cost for {kind!r}; add one, or infinity if it cannot go there"
                )
            if not (0 <= table[kind] <= _native.MAX_CELL_COST or table[kind] == np.inf):
                raise InputError(
                    f"the cost of {kind!r} for {unit!r} is {table[kind]}, but must be zero or more"
                )
        return np.array([table[kind] for kind in kinds], np.float64)

    def __getitem__(self, unit: str) -> Grid:
        return self._grids[unit]

    def __iter__(self) -> Iterator[str]:
        return iter(self._grids)

    def __len__(self) -> int:
        return len(self._grids)

    def kind(self, cell: CellLike) -> Any:
        """A cell's kind of terrain."""
        return self._kinds[self._area(_native.cell_of(cell))].item()

    def set_kind(self, cells: Area, kind: Hashable) -> None:
        """Changes the kind of a cell or an area, for every unit."""
        area, costs = self._area(cells), {name: self._costs(name, kind)[0] for name in self}
        for name, grid in self.items():
            grid.set_cost(cells, costs[name], zero="cost")
        self._kinds[area] = kind

    def shut(self, cells: Area) -> None:
        """As `Grid.shut`, for every unit."""
        for grid in self.values():
            grid.shut(cells)

    def open(self, cells: Area) -> None:
        """As `Grid.open`, for every unit."""
        for grid in self.values():
            grid.open(cells)

    def _area(self, cells: Area) -> Any:
        return np.ix_(*next(iter(self.values()))._lines(cells))
