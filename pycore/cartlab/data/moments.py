"""Dates and times as numbers that keep their order and can still be read.

2024-03-31 is 20240331, 2024-03-31 16:05:00 is 20240331.1605, and 16:05:00 alone is 160500.
"""

from datetime import datetime, timedelta
from typing import Self

from cartlab.data.cell_format import Precision

_DIGITS_ONLY = str.maketrans({"-": None, ":": None, ".": None, " ": "."})
_TEXT_LENGTH = {"month": 7, "day": 10, "second": 19}


class Moment(float):
    """A number that stands for a date or a time, with the text to show for it."""

    text: str

    def __new__(cls, number: float, precision: Precision = "second") -> Self:
        moment = super().__new__(cls, number)
        moment.text = moment_text(number, precision)
        return moment


def moment_number(text: str) -> float:
    """The number for a month, a day or a time that is written as in this module's examples."""
    if text[2] == ":":
        return float(text.replace(":", ""))
    return float(text.translate(_DIGITS_ONLY) + ("01" if len(text) == 7 else ""))


def moment_text(number: float, precision: Precision) -> str:
    """The latest real moment whose number is at most this one.

    A threshold such as 20240366 lies between two dates. As 2024-03-31 it parts them alike.

    Examples:
        >>> moment_text(20240366, "day"), moment_text(20240331.1675, "second")
        ('2024-03-31', '2024-03-31 16:59:59')
    """
    if precision == "time":
        return _latest(20000101_000000 + int(min(max(number, 0), 235959))).time().isoformat()
    digits = int(min(max(number, 10000101), 99981231) * 1e6 + 0.01)
    return _latest(digits).isoformat(" ")[: _TEXT_LENGTH[precision]]


def _latest(digits: int) -> datetime:
    """From YYYYMMDDhhmmss, in which a field may be out of its range."""
    month, day, hour, minute, second = (digits // 100**power % 100 for power in (4, 3, 2, 1, 0))
    year, tick = digits // 100**5, timedelta(seconds=1)
    if not 1 <= month <= 12:
        return datetime(year + (month > 12), 1, 1) - tick
    start, end = datetime(year, month, 1), datetime(year + month // 12, month % 12 + 1, 1)
    for amount, unit in ((day - 1, 86_400), (hour, 3_600), (minute, 60), (second, 1)):
        moved = start + amount * unit * tick
        if not start <= moved < end:
            return (start if amount < 0 else end) - tick
        start, end = moved, moved + unit * tick
    return start
