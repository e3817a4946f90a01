"""What each column of a table is fit for: a feature, the target, or neither."""

import difflib
import re
from typing import Literal

import numpy as np

from cartlab.arrays import distinct
from cartlab.data.dates import ISO
from cartlab.data.table import Column, Table

Task = Literal["classification", "regression"]

MOST_CLASSES, MOST_CATEGORIES = 50, 5_000
NUMBERING = "it looks like a row number or an ID"
_FEW_VALUES = 10
_ID_NAME = r"(?i:(.*[\W_])?(id|index|row|no|nr|number|key)\.?|#|column_1|unnamed: 0)|.*[a-z](Id|ID)"


def count_values(column: Column) -> int:
    """How many different values a column has, apart from gaps."""
    if column.kind == "numeric":
        return len(distinct(column.values[~column.is_missing]))
    return len(set(column.values.tolist()) - {None})


def reason_to_leave_out(column: Column, *, is_first: bool) -> str:
    """Why a column would not help with new rows, or nothing if it might."""
    n_values, known = count_values(column), column.values[~column.is_missing]
    if n_values < 2 and not (n_values and column.missing):
        return "every row has the same value" if n_values else "it is empty"
    if column.kind == "numeric":
        if n_values == len(known) > 5 and not (known % 1).any():
            counts_up = is_first and np.ptp(known) == len(known) - 1
            if counts_up or re.fullmatch(_ID_NAME, column.name):
                return NUMBERING
        return ""
    if n_values > 2 * _FEW_VALUES and all(re.match(ISO, cell) for cell in known[:20]):
        return "it holds dates; make it numeric to split on them"
    if n_values == len(known) > 5 or n_values > max(2 * _FEW_VALUES, len(known) / 2):
        return f"it looks like a name or an ID, with {n_values:,} different values"
    return past_the_limit(column)


def past_the_limit(column: Column) -> str:
    """Why a column cannot be a feature even if it is wanted, or nothing."""
    if column.kind == "numeric" or (n_values := count_values(column)) <= MOST_CATEGORIES:
        return ""
    return f"it has {n_values:,} categories, and the limit is {MOST_CATEGORIES:,}"


def usual_task(target: Column) -> Task:
    """Two values are classes, and so are a few whole numbers that each come up several times."""
    if target.kind == "categorical" or (n_values := count_values(target)) <= 2:
        return "classification"
    known = target.values[~target.is_missing]
    are_codes = n_values <= min(_FEW_VALUES, len(known) / 5) and not (known % 1).any()
    return "classification" if are_codes else "regression"


def usual_target(table: Table) -> str:
    """A column whose name says so, or else the last that could be predicted."""
    usable = [
        column.name
        for place, column in enumerate(table.columns)
        if not reason_to_leave_out(column, is_first=not place)
        and 1 < count_values(column) <= (len(table) if column.kind == "numeric" else MOST_CLASSES)
    ]
    named = [name for name in usable if name.lower() in ("target", "label", "class", "outcome")]
    return (named or usable or table.names)[-1]


def find_name(name: str, names: list[str]) -> str:
    """The column that was meant, whatever its case. For a mistyped one, the error suggests it."""
    folded = {known.casefold(): known for known in names}
    if name in names or name.strip().casefold() in folded:
        return name if name in names else folded[name.strip().casefold()]
    close = difflib.get_close_matches(name.casefold(), folded, 1)
    listed = ", ".join(map(repr, names[:30])) + ", …" * (len(names) > 30)
    hint = f"Did you mean {folded[close[0]]!r}?" if close else f"The columns are {listed}."
    raise ValueError(f"There is no column {name!r}. {hint}")
