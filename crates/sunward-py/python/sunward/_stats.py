"""The work that a search did, which answers and exceptions both carry."""

from __future__ import annotations

from typing import NamedTuple


class Stats(NamedTuple):
    """The work that a search did: states expanded, successors looked at, and wall-clock time."""

    expanded: int
    generated: int
    seconds: float
