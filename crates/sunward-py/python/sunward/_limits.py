"""The keywords that limit a search."""

from __future__ import annotations

from typing import TypedDict

from ._native import Cancel


class Limits(TypedDict, total=False):
    """Keywords that every search takes. One that is reached raises `LimitReached`.

    Attributes:
        time: Seconds of wall-clock time. For an iterator they cover its whole life.
        expansions: How many states may be expanded.
        memory: About how many bytes the search may grow to. Your own objects are not counted.
        cancel: A switch that another thread can throw.
    """

    time: float | None
    expansions: int | None
    memory: int | None
    cancel: Cancel | None


class Budget(TypedDict, total=False):
    """Keywords of tours and optimisers. Using up the time or the steps is their normal end.

    Attributes:
        time: Seconds of wall-clock time, set-up included.
        steps: How many moves, genomes or ants may be tried. With steps alone, a seed fixes the answer.
        memory: About how many bytes a tour's population or table may take.
        cancel: A switch that another thread can throw, which raises `LimitReached` with the best so far.
        seed: Seeds the random choices; 0 by default.
    """

    time: float | None
    steps: int | None
    memory: int | None
    cancel: Cancel | None
    seed: int
