"""Names for the kinds of array that the package passes around."""

from typing import Any, TypeAlias

import numpy as np

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]
Floats: TypeAlias = np.ndarray[Any, np.dtype[np.float64]]
Bools: TypeAlias = np.ndarray[Any, np.dtype[np.bool_]]

Indexes: TypeAlias = np.ndarray[Any, np.dtype[np.intp]]
"""Positions in other arrays. In the browser these have only 32 bits, so never multiply them."""

Wholes: TypeAlias = np.ndarray[Any, np.dtype[np.int64]]
"""Whole numbers that need 64 bits on every platform."""


def distinct(values: Array) -> Array:
    """The different values in order, NaN last.

    For few of them `np.unique` is far slower, and it would add `numpy.ma` to every page's download.
    """
    ordered = np.sort(values)
    before = ordered[:-1]
    is_new = (ordered[1:] != before) & (before == before)  # only NaN differs from itself
    return np.concatenate([ordered[:1], ordered[1:][is_new]])


SHORT, LONG = 1 << 10, 1 << 16


def sort_rows(values: Array) -> tuple[Indexes, Array]:
    """The order that sorts each row of a matrix, NaN last, and the sorted rows."""
    length = values.shape[1]
    row_starts = np.arange(0, values.size, length)[:, None]
    if length >= LONG:
        order = _nearly_sorting_order(values)
    else:  # a single NaN makes NumPy leave its fast sort, and no value here is infinite
        has_gaps = length > SHORT and np.isnan(values).any()
        order = (np.fmin(values, np.inf) if has_gaps else values).argsort(axis=1)
    values = values.take(order + row_starts, mode="clip")
    if length >= LONG and not (values[:, :-1] <= values[:, 1:]).all():
        last_touch = values.argsort(axis=1, kind="stable") + row_starts  # quick if nearly sorted
        return order.take(last_touch), values.take(last_touch)
    return order, values


def _nearly_sorting_order(values: Array) -> Indexes:
    """Write each value's position over its last few bits, and sort the values themselves.

    On a long row this beats `argsort`, which jumps about in memory to look its values up.
    """
    position_bits = (1 << values.shape[1].bit_length()) - 1
    keys = np.fmin(values, np.finfo(np.float64).max, dtype=np.float64)  # NaN would lose its bits
    bits = keys.view(np.int64)
    bits &= ~position_bits
    bits |= np.arange(values.shape[1])
    keys.sort(axis=1)
    order: Indexes = (bits & position_bits).astype(np.intp, copy=False)
    return order
