"""The exceptions, and the warning that carries a note."""

from __future__ import annotations

import inspect
import warnings
from collections.abc import Hashable, Sequence
from typing import Any

from ._pickles import pack_best, plain, unpack_best
from ._stats import Stats

_CAUSES = {
    "time": "the time limit",
    "expansions": "the limit on expansions or steps",
    "memory": "the memory limit",
    "cost": "the cost ceiling: nothing costs as little as max_cost",
    "width": "the beam's width",
    "gave_up": "an inexact method, which found nothing within max_cost",
    "cancelled": "cancellation",
}


class SunwardError(Exception):
    """The base of Sunward's own exceptions."""


class NoPath(SunwardError):
    """It is proved that there is no answer.

    Attributes:
        stats: The work done.
        stops: For a tour, the stops that cannot be reached or left.
        least_totals: If no path fits a route's `limit`, the least that any can total in each of its columns.
    """

    least_totals: dict[str, float] | None = None

    def __init__(self, message: str, stats: Stats | None = None, stops: Sequence[Hashable] = ()) -> None:
        super().__init__(message)
        self.stats = stats
        self.stops = list(stops)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.args, {**vars(self), "stops": plain(self.stops)}


class LimitReached(SunwardError):
    """A limit came first. An answer may or may not exist.

    Attributes:
        reason: "time", "expansions", "memory", "cost", "width", "gave_up" or "cancelled".
        best: The best answer so far, in the form that the call returns, or None.
        partial: If there is none, and a search over your own states has a heuristic: the path to the state with the
            least estimate. Otherwise None.
        lower_bound: No answer costs less than this, or None if that is not known.
        stats: The work done, where it was counted.
    """

    partial: Any = None

    def __init__(
        self, reason: str, best: Any = None, lower_bound: float | None = None, stats: Stats | None = None
    ) -> None:
        super().__init__(reason)
        self.reason = reason
        self.best = best
        self.lower_bound = lower_bound
        self.stats = stats

    def __str__(self) -> str:
        best = "" if self.best is None else "; .best has the best so far"
        return f"stopped by {_CAUSES.get(self.reason, self.reason)}{best}"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.args, pack_best(vars(self))

    def __setstate__(self, state: dict[str, Any] | None) -> None:
        super().__setstate__(unpack_best(state or {}))


class InputError(SunwardError, ValueError):
    """An argument or a file is not valid. The message says why."""


class UnknownNode(InputError, LookupError):
    """A graph has no such node, or a tour no such stop."""


class CostOverflow(InputError, OverflowError):
    """An integer cost is too large to be kept exact."""


class InputWarning(UserWarning):
    """Input was read one way, and another reading would change the answer.

    Attributes:
        code: The kind of note, for programs to test.
    """

    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(message)
        self.code = code


def check_version(state: dict[str, Any]) -> None:
    """Refuses a pickle that this release cannot open."""
    if state["version"] != 1:
        raise InputError("this pickle is from a newer Sunward; upgrade to open it")


def note(code: str, text: str) -> None:
    """Issues an `InputWarning` that points at the caller's own line."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__package__") == "sunward":
        frame, level = frame.f_back, level + 1
    warnings.warn(InputWarning(text, code), stacklevel=level)
