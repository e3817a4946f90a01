"""Names for the kinds of array that the package passes around, and a few small operations."""

import sys
from collections.abc import Sequence
from functools import cache
from typing import Any, TypeAlias

import numpy as np

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]
Floats: TypeAlias = np.ndarray[Any, np.dtype[np.float64]]
Bools: TypeAlias = np.ndarray[Any, np.dtype[np.bool_]]

Indexes: TypeAlias = np.ndarray[Any, np.dtype[np.intp]]
"""Positions in other arrays. In the browser these have only 32 bits."""

Int64s: TypeAlias = np.ndarray[Any, np.dtype[np.int64]]

BLOCK = 1 << 17
"""About how many numbers to work on at a time: enough to make each call worth its cost."""


def blocks(n_items: int, item_size: int) -> list[slice]:
    """Cut some items into groups of about `BLOCK` numbers."""
    step = BLOCK // item_size or 1
    return [slice(first, first + step) for first in range(0, n_items, step)]


@cache
def keep_freed_memory() -> None:
    """Linux's allocator hands memory back eagerly until it has once freed a large block. Taking
    scratch arrays back from the system doubles the time to fit 10,000 rows, so free one now."""
    if sys.platform == "linux":
        np.empty(4_000_000)


def distinct(values: Array) -> Array:
    """The different values in order, NaN last.

    For few of them `np.unique` is far slower, and it would add `numpy.ma` to every page's download.
    """
    ordered = np.sort(values)
    before = ordered[:-1]
    is_new = (ordered[1:] != before) & (before == before)  # only NaN differs from itself
    return np.concatenate([ordered[:1], ordered[1:][is_new]])


def concatenate_each(parts: Sequence[Sequence[Array]], axis: int = 0) -> Sequence[Array]:
    """Join the parts' first arrays, then their second ones, and so on."""
    if len(parts) == 1:
        return parts[0]
    return [np.concatenate(arrays, axis) for arrays in zip(*parts, strict=True)]


def starts_of(lengths: Indexes) -> Indexes:
    """Where each of some runs begins, when they are laid end to end."""
    return np.add.accumulate(lengths) - lengths


def places_within(lengths: Indexes) -> Indexes:
    """Count from 0 in each run.

    Examples:
        >>> places_within(np.array([2, 3])).tolist()
        [0, 1, 0, 1, 2]
    """
    starts = starts_of(lengths).repeat(lengths)
    return np.arange(len(starts)) - starts


def take_by_line(table: Array, places: Indexes) -> Array:
    """From each line of a matrix, its own `places`: `np.take_along_axis`, but twice as fast."""
    return table.take(places + np.arange(0, table.size, table.shape[1])[:, None])
