"""Sliding puzzles."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any, Literal

from numpy.typing import ArrayLike

from . import _native
from ._arguments import numeric, thread_count, whole
from ._drawing import strip
from ._errors import InputError
from ._limits import Limits
from ._results import Path, answer, steps

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._native import _Raw as Raw
    from ._native import _Tiles as Tiles

Board = tuple[tuple[int, ...], ...]


class PuzzlePath(Path[Board]):
    """A puzzle's solution. Its nodes are the boards, as rows of tiles with 0 for the blank.

    Attributes:
        moves: The ways that the blank moves, as a string of U, D, L and R.
    """

    def __init__(self, solver: _native.Puzzle, start: Tiles, raw: Raw) -> None:
        self._origin = solver, start
        self._raw = raw
        width = start[0]
        self.moves: str
        self.cost, boards, self.moves = raw[1]
        self.nodes = [
            tuple(tuple(tiles[at : at + width]) for at in range(0, len(tiles), width)) for tiles in boards
        ]

    @property
    def edges(self) -> list[tuple[Any, ...]]:
        """Each step as ``(board, next board, move)``."""
        return steps(self.nodes, self.moves)

    def _drawing(self, is_replay: bool) -> _native.Drawing:
        if self._origin is None:
            return strip("\n".join(" ".join(map(str, row)) for row in board) for board in self.nodes)
        solver: _native.Puzzle = self._origin[0]
        # A search that was stopped may never end.
        return solver.draw(self._origin[1], self.moves, is_replay and self._raw[0] is None)

    def __repr__(self) -> str:
        return f"PuzzlePath(cost={self.cost}, moves={self.moves!r}, guarantee={self.guarantee!r})"


class Puzzle:
    """A solver of sliding puzzles: optimal up to 25 cells, and quick up to 10 by 10. Keep one for many boards.

    A board is text such as "283 104 765", a list of rows or of tiles, or an array. The blank is 0.

    >>> Puzzle(goal="123 804 765").solve("283 104 765")
    PuzzlePath(cost=4, moves='ULDR', guarantee='optimal')

    Args:
        goal: By default 1, 2, ... with the blank last.
        shape: The numbers of rows and of columns, for boards that are given flat and are not square.
        algorithm: "quick" is immediate, and has no guarantee.
        heuristic: "auto" turns to pattern databases when a board proves hard.
        tables: The size of those databases, "small" by default. They are built on first need, and kept in the
            user's cache folder.
        max_cost: Ignores solutions of more moves.
        threads: For one hard board; all cores by default.
    """

    def __init__(
        self,
        goal: str | ArrayLike | None = None,
        *,
        shape: tuple[int, int] | None = None,
        algorithm: Literal["auto", "idastar", "astar", "quick"] = "auto",
        heuristic: Literal["auto", "misplaced", "manhattan", "linear-conflict", "patterns"] = "auto",
        tables: Literal["none", "small", "large"] | None = None,
        max_cost: int | None = None,
        threads: int | None = None,
    ) -> None:
        size = None if shape is None else (whole(shape[1], "the columns"), whole(shape[0], "the rows"))
        self._goal = None if goal is None else _parse(goal, size)
        self._size = size if self._goal is None else self._goal[:2]
        ceiling = None if max_cost is None else whole(max_cost, "max_cost")
        self._options = {
            "algorithm": algorithm,
            "heuristic": heuristic,
            "tables": tables,
            "max_cost": ceiling,
        }
        self._threads = thread_count(threads)
        self._solvers: dict[tuple[int, int], _native.Puzzle] = {}

    def solve(self, board: str | ArrayLike, **limits: Unpack[Limits]) -> PuzzlePath:
        """The fewest moves from a board to the goal.

        Raises:
            NoPath: The board cannot reach the goal, which is known at once.
            LimitReached: Its `best` is a quick solution, and its `lower_bound` is proved.
        """
        width, height, tiles = _parse(board, self._size)
        if (width, height) not in self._solvers:
            goal = self._goal or (width, height, bytes([*range(1, len(tiles)), 0]))
            self._solvers[width, height] = _native.Puzzle(goal, self._options, self._threads)
        solver, start = self._solvers[width, height], (width, height, tiles)
        lack = "the board cannot reach the goal: their parities differ"
        return answer(solver.solve(start, limits), partial(PuzzlePath, solver, start), lack)

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_solvers": {}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        # Pickles of the first release hold the options in a tuple.
        if "_settings" in state:
            *values, self._threads = vars(self).pop("_settings")
            self._options = dict(zip(("algorithm", "heuristic", "tables", "max_cost"), values, strict=True))


def _parse(board: str | ArrayLike, size: tuple[int, int] | None) -> Tiles:
    if isinstance(board, str):
        return _native.parse_board(board, size)
    tiles = numeric(board, "tiles")
    if tiles.ndim not in (1, 2):
        raise InputError(f"a board must be a list of rows or of tiles, not of the shape {tiles.shape}")
    if tiles.ndim == 2:
        if size not in (None, tiles.shape[::-1]):
            raise InputError(f"the board has the shape {tiles.shape}, unlike the puzzle")
        size = (tiles.shape[1], tiles.shape[0])
    return _native.parse_board(", ".join(f"{tile:g}" for tile in tiles.ravel().tolist()), size)
