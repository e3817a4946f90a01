"""What each column of a table is fit for: a feature, the target, or neither."""

from collections.abc import Collection, Sequence
from typing import Literal

import numpy as np

from cartlab.study.identifiers import has_id_name
from cartlab.study.profile import Profile

Task = Literal["classification", "regression"]

MOST_CLASSES, MOST_CATEGORIES = 50, 5_000
_NUMBERING = "it looks like a row number or an ID"
_DATES = "it holds dates; make it numeric to split on them"
UNPROVEN_SEASON = "the target drifts, and under three years cannot tell a season from a drift"
_FEW_VALUES = 10


def left_out(
    columns: Sequence[Profile],
    target: str,
    identifiers: Collection[str] = (),
    dropped: Collection[str] = (),
    kept: Collection[str] = (),
) -> dict[str, str]:
    """Why each column that is neither a feature nor the target is not used."""
    reasons = {}
    for place, column in enumerate(columns):
        name = column.name
        if name == target:
            continue
        if name in kept and name not in dropped:
            if reason := _past_the_limit(column):
                raise ValueError(f"{name!r} cannot be used: {reason}.")
        elif name in identifiers:
            reasons[name] = "it names a group of rows, and new rows will be from other groups"
        elif reason := _reason_to_leave_out(column, is_first=not place):
            reasons[name] = reason
        elif name in dropped:
            reasons[name] = "you left it out"
    if len(reasons) < len(columns) - 1:
        return reasons
    # A lone date, or a column that counts up, is more likely the x of a small example.
    if usable := [n for n in reasons if n not in dropped and reasons[n] in (_NUMBERING, _DATES)]:
        return {name: reason for name, reason in reasons.items() if name not in usable}
    reasons_given = "".join(f" {name!r}: {why}." for name, why in list(reasons.items())[:5])
    raise ValueError(f"There is no column left to predict {target!r} from.{reasons_given}")


def is_split_as_dates(feature: Profile, kept: Collection[str]) -> bool:
    """Whether a feature's categories are dates, and too many to be taken one by one."""
    return bool(feature.dates.readings) and (feature.name in kept or feature.n_values > _FEW_VALUES)


def usual_task(target: Profile) -> Task:
    """Two values are classes, and so are a few whole numbers that each come up several times."""
    if not target.is_numeric or target.n_values <= 2:
        return "classification"
    are_codes = target.n_values <= min(_FEW_VALUES, len(target.known) / 5) and target.is_whole
    return "classification" if are_codes else "regression"


def usual_target(columns: Sequence[Profile]) -> str:
    """A column whose name says so, or else the last that is mostly filled and is fit for it."""
    usable = [
        column.name
        for place, column in enumerate(columns)
        if not _reason_to_leave_out(column, is_first=not place)
        and 2 * len(column.known) > len(column.column)
        and 1 < column.n_values <= (np.inf if column.is_numeric else MOST_CLASSES)
    ]
    named = [name for name in usable if name.lower() in ("target", "label", "class", "outcome")]
    return (named or usable or [column.name for column in columns])[-1]


def _reason_to_leave_out(column: Profile, *, is_first: bool) -> str:
    """Why a column would not help with new rows, or nothing if it might."""
    n_values, n_known = column.n_values, len(column.known)
    if n_values < 2 and not (n_values and n_known < len(column.column)):
        return "every row has the same value" if n_values else "it is empty"
    if column.is_numeric:
        if n_values == n_known > 5 and column.is_whole:
            counts_up = is_first and np.ptp(column.distinct) == n_known - 1
            if counts_up or has_id_name(column) or column.name in ("column_1", "Unnamed: 0"):
                return _NUMBERING
        return ""
    if column.dates.readings and n_values > _FEW_VALUES:
        return _DATES
    if n_values == n_known > 5 or n_values > max(2 * _FEW_VALUES, n_known / 2):
        return f"it looks like a name or an ID, with {n_values:,} different values"
    return _past_the_limit(column)


def _past_the_limit(column: Profile) -> str:
    if column.is_numeric or column.n_values <= MOST_CATEGORIES or column.dates.readings:
        return ""
    return f"it has {column.n_values:,} categories, and the limit is {MOST_CATEGORIES:,}"
