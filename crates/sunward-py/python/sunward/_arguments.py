"""Arrays, numbers and paths on their way to the engine, and arrays of costs on their way back."""

from __future__ import annotations

import operator
import os
from collections.abc import Callable
from numbers import Integral
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import CostOverflow, InputError, LimitReached, note

FilePath: TypeAlias = str | os.PathLike[str]
Costs: TypeAlias = "np.ma.MaskedArray[Any, Any]"

NO_INTEGER_PATH = np.iinfo(np.uint64).max
HIGHEST_SIGNED = np.iinfo(np.int64).max
# From here on, floats cannot hold every integer.
LEAST_ROUNDED = np.float64(2**53)


def whole(value: Any, what: str, below: int = 2**32) -> int:
    try:
        if 0 <= (number := operator.index(value)) < below:
            return number
    except TypeError:
        pass
    raise InputError(f"{what} is {value!r}, but must be a whole number from 0 to {below - 1}")


def thread_count(threads: int | None) -> int | None:
    return None if threads is None else whole(threads, "threads")


def existing(
    path: FilePath,
    encoding: str | None,
    delimiter: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    prefix: str = "",
) -> tuple[str, str | None, tuple[str | None, str | None, bool | None, str]]:
    """A missing file raises what it does everywhere in Python. `prefix` begins this file's keywords."""
    os.stat(path)
    # To pandas, header=0 means that there is one.
    if header is not None and not isinstance(header, bool):
        raise InputError(f"{prefix}header is {header!r}, but must be True or False")
    return os.fspath(path), encoding, (delimiter, decimal, header, prefix)


def numeric(values: ArrayLike, what: str) -> NDArray[Any]:
    """An array of booleans, integers or floats, in which no integer has been rounded."""
    try:
        array = np.asarray(values)
        # NumPy makes floats of a list that mixes signed and unsigned integers.
        if array.dtype.kind == "f" and isinstance(values, list | tuple) and (array == np.floor(array)).all():
            array = np.array(values, dtype=object)
        if array.dtype.kind == "O":
            if any(isinstance(value, str | bytes) for value in array.flat):
                raise TypeError("some are text")
            is_whole = all(isinstance(value, Integral) and int(value) >= 0 for value in array.flat)
            array = array.astype(np.uint64 if is_whole else np.float64)
    except OverflowError:
        raise CostOverflow(f"{what} hold an integer that does not fit in 64 bits") from None
    except (TypeError, ValueError) as error:
        raise InputError(f"{what} must be an array of numbers: {error}") from None
    if array.dtype.kind not in "biuf":
        raise InputError(f"{what} must be real numbers, not {array.dtype}")
    return array


def require(valid: NDArray[np.bool_], array: NDArray[Any], name: Callable[..., str], rule: str) -> None:
    """Refuses the first entry that is not valid. `name` describes it, given its indices."""
    if not valid.all():
        at = tuple(map(int, np.unravel_index(valid.argmin(), valid.shape)))
        raise InputError(f"{name(*at)} is {array[at]}, but must be {rule}")


def native_costs(array: NDArray[Any]) -> NDArray[Any]:
    return np.array(array, np.float64 if array.dtype.kind == "f" else np.uint64, order="C")


def note_rounding(costs: NDArray[Any], has_wide_integer: bool) -> None:
    """Notes costs that are summed as floats, where integers would give another answer."""
    if costs.dtype.kind != "f":
        return
    known = costs < np.inf
    are_large = costs.max(where=known, initial=0) < 2.0**64 and costs.sum(where=known) > LEAST_ROUNDED
    if has_wide_integer or (are_large and (costs == np.floor(costs)).all()):
        note(
            "rounded_costs",
            "some costs are floats, so all are summed as floats, which lose the last digits of whole numbers "
            "beyond 2**53; make them all ints for exact sums",
        )


def has_wide_integer(values: Any, array: NDArray[Any]) -> bool:
    """Whether `array` holds an integer of `values` only after rounding."""
    if array.dtype.kind != "f" or not (is_large := (array >= LEAST_ROUNDED) & (array < np.inf)).any():
        return False
    large = np.array(values, dtype=object)[is_large]
    return any(isinstance(value, Integral) and int(value) != float(value) for value in large)


def signed(costs: NDArray[Any]) -> NDArray[Any]:
    """Integers become signed where they fit, since unsigned differences wrap."""
    fits = costs.dtype.kind == "u" and int(costs.max(initial=0)) < HIGHEST_SIGNED
    return costs.view(np.int64) if fits else costs


def masked_at(costs: NDArray[Any], mask: NDArray[np.bool_], missing: float) -> Costs:
    """`masked` for costs whose mask is known, and which are `missing` beneath it and less elsewhere."""
    if missing == HIGHEST_SIGNED:
        costs = costs.view(np.int64)
    return np.ma.MaskedArray(costs, mask, fill_value=missing)


def masked(costs: NDArray[Any], limit: str | None = None) -> Costs:
    """Masks the pairs with no path. Integers become signed where they fit, since unsigned differences wrap."""
    is_float = costs.dtype.kind == "f"
    mask = costs == (np.inf if is_float else NO_INTEGER_PATH)
    if not is_float and costs.max(where=~mask, initial=0) < HIGHEST_SIGNED:
        costs = np.minimum(costs, np.uint64(HIGHEST_SIGNED), out=costs).view(np.int64)
    result: Costs = np.ma.MaskedArray(
        costs, mask, fill_value=np.inf if is_float else np.iinfo(costs.dtype).max
    )
    if limit is not None:
        raise LimitReached(limit, result)
    return result
