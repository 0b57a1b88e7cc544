"""The way to the nearest goal from every cell of a grid."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native, _pickles
from ._arguments import whole
from ._errors import InputError
from ._grid_paths import Cell, CellLike, Editable

# Ctrl-C is heard between steps of this many cells.
_SLICE = 1 << 18


class Field:
    """The way to the nearest goal from every cell; see `Grid.field`.

    It describes the grid as that was when the field was made or last repaired. Until it is ready, it has no ways.
    """

    _source: tuple[Editable, _native.Field] | None = None

    def __init__(self, distances: NDArray[np.float64], steps: NDArray[np.int8]) -> None:
        self.distances = distances
        self.steps = steps

    @classmethod
    def _of(cls, grid: Editable, native: _native.Field) -> Field:
        field = cls.__new__(cls)
        field._source = grid, native
        return field

    @cached_property
    def distances(self) -> NDArray[np.float64]:
        """Each cell's cost to the nearest goal; infinity where there is no way."""
        grid, native = self._live()
        return native.distances(grid._native.size()[:2])

    @cached_property
    def steps(self) -> NDArray[np.signedinteger[Any]]:
        """For each cell, the change of row and of column that leads on; zeros at a goal and where there is no way.

        Its shape is (rows, columns, 2). It has 8 bits, or 32 if a link or an edge that wraps leads further.
        """
        grid, native = self._live()
        steps = native.steps(grid._native.size()[:2])
        return steps.astype(np.int8) if np.abs(steps).max() <= 1 else steps

    @property
    def is_ready(self) -> bool:
        """Whether the last `step` or `repair` has finished."""
        return self._source is None or self._source[1].is_ready()

    def distance(self, cell: CellLike) -> float:
        """A cell's cost to the nearest goal; infinity where there is no way."""
        place = self._place(cell)
        return float(self.distances[place]) if self._source is None else self._source[1].distance(place)

    def next(self, cell: CellLike) -> Cell | None:
        """The cell to move to; None at a goal and where there is no way."""
        row, column = self._place(cell)
        if self._source is not None and "steps" not in vars(self):
            return self._source[1].next((row, column))
        down, right = self.steps[row, column].tolist()
        return (row + down, column + right) if down or right else None

    def repair(self) -> None:
        """Catches up with the grid's edits, in the time of the cells whose way has changed.

        `distance` and `next` are then quick, but the arrays are made anew when they are next asked for.
        """
        while not self.step(_SLICE):
            pass

    def step(self, expansions: int) -> bool:
        """Spreads or repairs the field by at most this many cells. Returns whether it is now up to date."""
        grid, native = self._live()
        for name in ("distances", "steps"):
            vars(self).pop(name, None)
        return native.step(grid._native, whole(expansions, "expansions", 2**64))

    def _live(self) -> tuple[Editable, _native.Field]:
        if self._source is None:
            raise InputError("this field was copied without its grid, so it cannot follow it; make a new one")
        return self._source

    def _place(self, cell: CellLike) -> Cell:
        row, column = _native.cell_of(cell)
        shape = self.steps.shape if self._source is None else self._source[0]._native.size()
        if row >= shape[0] or column >= shape[1]:
            raise InputError(f"the cell ({row}, {column}) is off the map")
        return row, column

    def __getstate__(self) -> dict[str, Any]:
        if not self.is_ready:
            raise InputError("this field is not ready; repair it before it is pickled or copied")
        arrays = {"distances": _pickles.pack(self.distances), "steps": _pickles.pack(self.steps)}
        return {name: value for name, value in vars(self).items() if name != "_source"} | arrays

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        # Pickles of the first release hold the arrays themselves.
        if isinstance(state["steps"], tuple):
            self.distances, self.steps = _pickles.unpack(state["distances"]), _pickles.unpack(state["steps"])
