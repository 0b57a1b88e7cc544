"""Answers on a grid."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _native, _pickles
from ._arguments import whole
from ._results import Path, answer

if TYPE_CHECKING:
    from ._native import _Raw as Raw

Cell = tuple[int, int]
CellLike = Sequence[SupportsIndex] | NDArray[Any]


class Editable(Protocol):
    """What answers know of their `Grid`: its cells, and how often they were edited."""

    _native: _native.Grid
    _edits: int


class GridPath(Path[Cell]):
    """A path across a `Grid`. Its nodes are ``(row, column)``: every cell, or the waypoints, or the corners."""

    def __init__(self, grid: Editable, goals: Any, options: Mapping[str, Any], raw: Raw) -> None:
        self._origin = grid, grid._edits, goals, options
        self._raw = raw
        self.cost = raw[1][0]

    @property
    def array(self) -> NDArray[np.int64]:
        """The nodes as an array of the shape (n, 2), so that ``image[tuple(path.array.T)]`` picks the cells."""
        flat: NDArray[np.int64] = self._raw[1][1]
        return flat.reshape(-1, 2)

    @cached_property
    def nodes(self) -> list[Cell]:  # type: ignore[override]
        """From the start to the goal, both included."""
        numbers = iter(self._raw[1][1].tolist())
        return list(zip(numbers, numbers, strict=True))

    def _drawing(self, is_replay: bool) -> _native.Drawing:
        if self._origin is None:
            return super()._drawing(is_replay)
        grid: Editable = self._origin[0]
        goals = self.nodes[-1] if self._origin[2] is None else self._origin[2]
        return grid._native.draw((self.cost, self.nodes), goals, self._origin[3], not self._is_outdated())

    def _is_outdated(self) -> bool:
        # Keeping the grid as it was would make every edit copy it.
        return self._origin is not None and self._origin[0]._edits != self._origin[1]

    def _caption(self) -> str:
        return "found before the grid was last edited" if self._is_outdated() else super()._caption()

    def __getstate__(self) -> dict[str, Any]:
        # NumPy's own pickles do not open in its older releases.
        return {
            "cells": _pickles.pack(self._raw[1][1]),
            "cost": self.cost,
            "raw": (self._raw[0], *self._raw[2:]),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.cost, (status, factor, bound, expanded, generated, seconds) = state["cost"], state["raw"]
        found = self.cost, _pickles.unpack(state["cells"])
        self._raw = status, found, factor, bound, expanded, generated, seconds


class GridRun:
    """A search that is run a few expansions at a time; see `Grid.start`."""

    def __init__(self, grid: Editable, native: _native.Run, build: Callable[[Raw], GridPath]) -> None:
        self._grid = grid
        self._build = build
        self._native = native

    def step(self, expansions: int) -> GridPath | None:
        """Returns the path, or None if there is more to do. After an edit of the grid the search is repaired.

        Raises:
            NoPath: There is none.
        """
        raw = self._native.step(self._grid._native, whole(expansions, "expansions", 2**64))
        return None if raw is None else answer(raw, self._build)

    def partial(self) -> GridPath | None:
        """The path to the cell that is nearest to the goal so far, for a unit to set off along.

        None with several goals, after an edit until the search has caught up with it, and once it is over.
        """
        raw = self._native.partial(self._grid._native)
        return None if raw is None else self._build(raw)
