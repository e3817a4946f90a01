"""When each row is from, and whether that matters."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from cartlab.arrays import Array, Bools, Floats
from cartlab.data.reading.dates import MONTHS
from cartlab.study.profile import Profile, unevenness

_YEAR = "year|yr|yyyy|jahr|année|annee|año|ano|anno|jaar|rok"
_PARTS = (
    "month|mon|mnth|mm|mo|monat|mois|mes|mese|maand|quarter|qtr|week|wk",
    "day|dd|tag|jour|día|dia|day of month",
    "hour|hr",
)
_COUNTER = (
    r"t|(.* )?(date|datum|time|timestamp|epoch|day|week|month|period|step|tick)( (no|index))?"
)
_PERIOD = r"(?:(\d{4})[- ]?[QWM](\d\d?)|[QW](\d\d?)[- ](\d{4}))"
_QUARTERS = {f"q{number}": number for number in range(1, 5)}
FEWEST_TIMES, _FEWEST_YEARS = 8, 3


@dataclass(frozen=True)
class Timeline:
    """One way to tell when each row is from.

    Attributes:
        columns: Those that say so.
        when: A number per row that is larger for later ones; NaN where unknown.
        is_certain: Whether they are surely times. A column named `time` may be a loan's length.
        is_coarse: Whether they are just a few years. Those count only if they are asked for.
    """

    columns: tuple[str, ...]
    when: Floats
    is_certain: bool = True
    is_coarse: bool = False

    @property
    def is_in_order(self) -> bool:
        """Whether the rows run forwards or backwards, as a whole or in long stretches."""
        steps = np.sign(np.diff(self.when[~np.isnan(self.when)]))
        n_moves = int(np.count_nonzero(steps))
        return n_moves >= FEWEST_TIMES - 1 and bool(abs(steps.sum()) >= 0.8 * n_moves)

    def drifts(self, y: Array, *, is_class: bool) -> bool:
        """Whether rows that are next in time differ less than half as much as any two do."""
        y = y[np.argsort(self.when, kind="stable")[: np.count_nonzero(~np.isnan(self.when))]]
        return len(y) >= 30 and unevenness(y, is_class=is_class) < 0.5


def timelines(columns: Sequence[Profile]) -> Iterator[Timeline]:
    """Dates first, then years with their months, then columns that only have a likely name."""
    for column in columns:
        form = column.column.format
        if form and form.dates and form.dates != "time":
            yield Timeline((column.name,), column.column.values)
        elif column.dates.readings:
            yield from _dated(column)
        elif not column.is_numeric and column.n_values and (when := _periods(column)) is not None:
            yield Timeline((column.name,), when)
    for year in (c for c in columns if c.is_named(_YEAR) and c.is_whole):
        yield _calendar(year, columns)
    for column in columns:
        if column.is_numeric and column.n_values >= 20 and column.is_named(_COUNTER):
            are_days = 19000101 <= column.distinct[0] <= column.distinct[-1] <= 21001231
            yield Timeline((column.name,), column.column.values, is_certain=bool(are_days))


def unproven_seasons(
    features: Sequence[Profile], y: Array, time: Floats, is_training: Bools, *, is_class: bool
) -> list[str]:
    """Months or weeks that come round so seldom that a drift would be taken for a season."""
    if not Timeline((), time[is_training]).drifts(y[is_training], is_class=is_class):
        return []
    order = is_training.nonzero()[0][time[is_training].argsort(kind="stable")]
    parts = ((c.name, _calendar_part(c)) for c in features if c.is_named(_PARTS[0]))
    seldom = [
        name
        for name, values in parts
        if values is not None and (np.diff(values[order]) < 0).sum() < _FEWEST_YEARS
    ]
    return seldom if len(seldom) < len(features) else []


def _dated(column: Profile) -> Iterator[Timeline]:
    """If the day could be either part, there is a timeline for each."""
    orders = column.dates.orders
    for order in orders[:1] if orders and column.dates.agree(orders) else orders:
        numbers = column.dates_as_numbers(order)
        if numbers.format and numbers.format.dates != "time":
            yield Timeline((column.name,), numbers.values)


def _periods(column: Profile) -> Floats | None:
    """For cells such as 2024-Q1 or W07 2024."""
    numbers = []
    for value in column.distinct:
        if not (parts := re.fullmatch(_PERIOD, value)):
            return None
        numbers.append(100 * int(parts[1] or parts[4]) + int(parts[2] or parts[3]))
    when: Floats = np.array([*numbers, np.nan])[column.codes]
    return when


def _calendar(year: Profile, columns: Sequence[Profile]) -> Timeline:
    names, when = [year.name], year.column.values
    for pattern in _PARTS:
        parts = ((c.name, _calendar_part(c)) for c in columns if c.is_named(pattern))
        name, values = next((part for part in parts if part[1] is not None), ("", None))
        if values is None:
            break
        names, when = [*names, name], 100 * when + values
    return Timeline(tuple(names), when, is_coarse=len(names) == 1 and year.n_values < 20)


def _calendar_part(column: Profile) -> Floats | None:
    if column.is_numeric:
        return column.column.values if column.is_whole and (column.distinct < 54).all() else None
    words = (value.lower().removesuffix(".") for value in column.distinct)
    numbers = [MONTHS.get(word) or _QUARTERS.get(word) for word in words]
    return np.array([*numbers, np.nan])[column.codes] if all(numbers) else None
