"""Write a column of dates one way, 2024-03-31, however it came."""

import re
from collections.abc import Collection
from contextlib import suppress

ISO = r"\d{4}-\d\d-\d\d"
_MOST = 50_000
_FORMATS = (
    "%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %m %y", "%m %d %y",
    "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %b %y",
)  # fmt: skip


def iso_dates(cells: Collection[str]) -> dict[str, str] | None:
    """Each cell's date; `None` unless they are all dates, with no doubt which part is the day."""
    shape = r"(\d{1,4}|[A-Za-z]{3,9})[-/. ]+(\d{1,2}|[A-Za-z]{3,9})[-/., ]+\d{1,4}(.00:00(:00)?)?"
    if not 0 < len(cells) <= _MOST or not all(re.fullmatch(shape, cell) for cell in cells):
        return None
    if all(re.fullmatch(ISO, cell) for cell in cells):
        return {cell: cell for cell in cells}
    from datetime import datetime

    parts = [re.sub(r"[-/., ]+", " ", re.sub(r".00:00(:00)?$", "", cell)) for cell in cells]
    readings = set()
    for pattern in _FORMATS:
        with suppress(ValueError):
            readings.add(tuple(datetime.strptime(p, pattern).date().isoformat() for p in parts))
    return dict(zip(cells, readings.pop(), strict=True)) if len(readings) == 1 else None
