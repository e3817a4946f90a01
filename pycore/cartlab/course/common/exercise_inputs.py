"""Rows for exercises to show off on, and small seeded inputs to check them with."""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from typing import Any

from cartlab import Seeded, Table
from cartlab.arrays import Array
from cartlab.course.common import overgrown
from cartlab.course.datasets import mowers as households
from cartlab.textbook import Row

MOWER_FEATURES = ["income", "lot_size"]


def rows_of(X: Table, y: Array) -> list[Row]:
    """A table as the learner gets it."""
    columns = [column.values.tolist() for column in X.columns]
    names = [*X.names, "label"]
    return [dict(zip(names, row, strict=True)) for row in zip(*columns, y.tolist(), strict=True)]


def mowers() -> list[Row]:
    """The 24 households."""
    return rows_of(households.X, households.y)


def training() -> list[Row]:
    """The noisy points that the overgrown tree was grown on."""
    return rows_of(*overgrown.rows()[:2])


def validation() -> list[Row]:
    """More points from the same pattern."""
    return rows_of(*overgrown.rows()[2:])


def label_lists(longest: int = 5) -> Iterator[list[str]]:
    """Every mix of three labels, in no special order; then more labels, and the lessons'."""
    random = Seeded(1)
    for length in range(1, longest + 1):
        for mix in combinations_with_replacement("abc", length):
            yield [mix[place] for place in random.permutation(length).tolist()]
    yield from map(list, ("dabdcdbad", "abcdeff", "abcdefgg"))
    for words in (["blue", "orange"], ["repaid", "defaulted"], ["yes", "no", "maybe"]):
        for length in (6, 7, 9, 12):
            yield [words[place] for place in random.integers(len(words), length).tolist()]


def small_rows(
    seed: int, n: int, labels: Sequence[Any] = "ab", features: Sequence[str] = "xy"
) -> list[Row]:
    """Rows with small whole numbers for features, so that some values repeat."""
    random = Seeded(seed)
    columns = {name: (1 + random.integers(6, n)).tolist() for name in features}
    columns["label"] = [labels[place] for place in random.integers(len(labels), n).tolist()]
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def asks(feature: str, threshold: float, yes: Any, no: Any) -> dict[str, Any]:
    """A decision node."""
    return {"feature": feature, "threshold": threshold, "yes": yes, "no": no}


def small_trees() -> list[Any]:
    """From a lone leaf to depth 4 on both sides. Their thresholds are values of `small_rows`."""
    deep = asks("y", 4, asks("x", 1, "b", asks("x", 4, "a", "b")), "a")
    low = asks("y", 3, asks("x", 2, asks("y", 1, "a", "b"), "a"), "b")
    high = asks("y", 2, "b", asks("x", 4, "a", asks("y", 4, "b", "a")))
    return [
        "a",
        asks("x", 3, "a", "b"),
        asks("x", 3, "a", asks("y", 2, "b", "a")),
        deep,
        asks("x", 3, low, high),
    ]


def wide_rows(seed: int, n: int, labels: Sequence[Any] = "ab") -> tuple[list[Row], list[str]]:
    """Rows with five features, one of them constant; and some of their names, in any order."""
    names = ["age", "pay", "debt", "rooms", "kids"]
    rows = small_rows(seed, n, labels, names)
    for row in rows:
        row[names[seed % 5]], row["pay"] = 2, row["pay"] * 1.5 - 4
    order = Seeded(seed).permutation(5).tolist()
    return rows, [names[place] for place in order[: 5 - seed % 3]]
