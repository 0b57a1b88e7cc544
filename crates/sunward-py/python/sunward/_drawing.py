"""Answers that draw themselves."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any

from . import _native, _pickles
from ._arguments import FilePath


class Drawable:
    """Shows itself as a picture in a notebook.

    Attributes:
        _origin: What drawing needs, such as the graph. It is left out of pickles, so that an answer that is sent
            to another process stays small.
    """

    _origin: Any = None

    def draw(self, path: FilePath) -> None:
        """Writes a picture to a .svg or .png file, or a replay to a .html file."""
        file = os.fspath(path)
        self._drawing(_native.Drawing.is_replay(file)).save(file, self._caption())

    def _repr_svg_(self) -> str:
        return self._drawing(False).svg(self._caption())

    def _drawing(self, is_replay: bool) -> _native.Drawing:
        raise NotImplementedError

    def _caption(self) -> str:
        return ""

    def __getstate__(self) -> dict[str, Any]:
        return {name: _pickles.plain(value) for name, value in vars(self).items() if name != "_origin"}


def strip(states: Iterable[Any], moves: Iterable[str] = ()) -> _native.Drawing:
    return _native.Drawing(list(map(label, states)), list(map(label, moves)))


def label(thing: Any) -> str:
    # A lone surrogate, as in a badly decoded file name, cannot be written.
    return str(thing).encode(errors="backslashreplace").decode()
