"""Showing how far long work has come."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = "Callable[[float], object] | bool | None"

WIDTH = 40


def reporter(progress: Progress) -> Callable[[float], object] | None:
    """The function to call with the share that is done. True stands for a bar on standard error."""
    if not isinstance(progress, bool):
        return progress
    shown = -1

    def show(share: float) -> None:
        nonlocal shown
        if (percent := int(100 * share)) > shown:
            shown, bar = percent, "#" * int(WIDTH * share)
            print(f"\r[{bar:{WIDTH}}] {percent:3}%", end="\n" * (percent == 100), file=sys.stderr, flush=True)

    return show if progress else None
