"""Dates and times as people write them, rewritten one way: 2024-03-31 16:05:00."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import date, datetime
from functools import cached_property, lru_cache
from itertools import islice

from cartlab.data.cell_format import DateOrder, Precision
from cartlab.data.reading.notes import Ambiguous, quoted

Readings = dict[DateOrder, str]
"""What a cell says under each order of day, month and year that it allows."""

ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy", "ymd")
ORDER_WORDS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}

_MONTH_NAMES = """
    january januar janvier janv enero gennaio janeiro januari
    february februar février févr febrero febbraio fevereiro februari
    march märz mrz mars marzo março maart mrt
    april avril abril aprile
    may mai mayo maggio maio mei
    june juni juin junio giugno junho
    july juli juillet juil julio luglio julho
    august août agosto augustus
    september sept septembre septiembre settembre setembro
    october oktober octobre octubre ottobre outubro
    november novembre noviembre novembro
    december dezember décembre diciembre dicembre dezembro
"""
MONTHS = {
    spelling: number
    for number, names in enumerate(_MONTH_NAMES.strip().splitlines(), 1)
    for name in names.split()
    for spelling in (name, name[:3])
    if spelling != "jui"
}

_CLOCK = r"(\d\d?):(\d\d)(?::(\d\d)([.,]\d+)?)? ?([AaPp]\.?[Mm]\.?)?"
_WITH_CLOCK = rf"(?:(.+?)(?:T|,? +))??({_CLOCK}) ?(?:Z|UTC|GMT|([-+]\d\d:?\d\d))?"
_WEEKDAY = r"(?i)^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? +"
_ISO = r"\d{4}-(?:0[1-9]|1[0-2])-[0-3]\d(?: \d\d:\d\d:\d\d)?"
_MOSTLY = 0.8


class Dates:
    """The different cells of one column, tried as dates.

    Attributes:
        readings: For each cell that is a date. Empty unless most are.
    """

    def __init__(self, cells: Collection[str]) -> None:
        self.readings: dict[str, Readings] = {}
        if not any(map(date_readings, islice(cells, 5))):
            return
        found = {cell: readings for cell in cells if (readings := date_readings(cell))}
        if len(found) >= _MOSTLY * len(cells):
            self.readings = found

    @cached_property
    def orders(self) -> list[DateOrder]:
        """Those in which every date can be read. There are none if the cells disagree."""
        every = self.readings.values()
        orders = [order for order in ORDERS if all(order in readings for readings in every)]
        if "ymd" in orders[1:] and not self.agree(orders):
            # 24/03/31 fits both ends. Days take more values than years do, or as many.
            years = {order: {one[order][:4] for one in every} for order in (orders[0], "ymd")}
            if len(years["ymd"]) >= len(years[orders[0]]):
                orders.remove("ymd")
        return orders

    @property
    def depend_on_order(self) -> bool:
        """Whether any cell is like 03/11/2024 or 31/03/2024, and not like 2024-03-31."""
        return any(len(one) < 3 or len(set(one.values())) > 1 for one in self.readings.values())

    def agree(self, orders: list[DateOrder]) -> bool:
        """Whether these orders all give the same dates."""
        first, *others = orders
        return all(one[order] == one[first] for order in others for one in self.readings.values())

    def doubt(self, place: Callable[[str], str]) -> ValueError:
        """The error for when the dates are needed, and nothing settles their order."""
        if not self.orders:
            day, month = (
                next((cell for cell, one in self.readings.items() if order not in one), "")
                for order in ("mdy", "dmy")
            )
            return ValueError(
                f"{place(day)}: {quoted(day)} and {quoted(month)} do not have the day and the "
                "month in the same order."
            )
        cell = next(cell for cell, one in self.readings.items() if len(set(one.values())) > 1)
        return Ambiguous(
            f"{place(cell)}: nothing shows which part of {quoted(cell)} is the day.",
            {f"read it {ORDER_WORDS[order]}": {"date_order": order} for order in self.orders},
        )

    def written(self, order: DateOrder) -> tuple[dict[str, str], Precision]:
        """Each date in this order, all to the same precision."""
        texts = {cell: readings[order] for cell, readings in self.readings.items()}
        lengths = set(map(len, texts.values()))
        if all(text[2] == ":" for text in texts.values()):
            return texts, "time"
        if lengths == {7}:
            return texts, "month"
        whole = {
            cell: text + "0000-01-01 00:00:00"[len(text) :]
            for cell, text in texts.items()
            if text[2] != ":"
        }
        if all(text.endswith(" 00:00:00") for text in whole.values()):
            return {cell: text[:10] for cell, text in whole.items()}, "day"
        return whole, "second"


def date_readings(cell: str) -> Readings:
    """What a cell could say, if it is a date or a time. One with a time zone is put in UTC."""
    if re.fullmatch(_ISO, cell):
        return dict.fromkeys(ORDERS, cell)
    text = " ".join(cell.split())
    if len(text) > 50:
        return {}
    if ":" not in text:
        return _day(text)
    if not (parts := re.fullmatch(_WITH_CLOCK, text)) or not (time := _time(parts[2])):
        return {}
    if parts[1] is None:
        return dict.fromkeys(ORDERS, time)
    days = _day(parts[1]).items()
    return {order: _in_utc(f"{day} {time}", parts[8]) for order, day in days if len(day) == 10}


@lru_cache(maxsize=4096)
def _day(text: str) -> Readings:
    if parts := re.fullmatch(r"([0-9]{1,4})([-/.]) ?([0-9]{1,2})\2 ?([0-9]{1,4})\.?", text):
        first, between, second, third = parts.groups()
        if len(first) == 4:
            return _certain(_iso(first, second, third))
        if between == ".":  # only day-first countries write it so, and 1.2.10 is a version
            is_date = len(third) == 4 or len(first + second) == 4
            return _certain(_iso(third, second, first)) if is_date else {}
        days = _iso(third, second, first), _iso(third, first, second), _iso(first, second, third)
        return {order: day for order, day in zip(ORDERS, days, strict=True) if day}
    if parts := re.fullmatch(r"([12][0-9]{3})[-/]([0-9]{2})|([0-9]{1,2})/([12][0-9]{3})", text):
        return _certain(_iso(parts[1] or parts[4], parts[2] or parts[3], "1")[:7])
    return _certain(_with_month_name(text))


def _with_month_name(text: str) -> str:
    bare = re.sub(r"(?<=\d)(st|nd|rd|th|er)\b| (de|of)(?= )", "", re.sub(_WEEKDAY, "", text))
    words, numbers = re.findall(r"[^\W\d_]+", bare), re.findall(r"[0-9]+", bare)
    if len(words) != 1 or not (month := MONTHS.get(words[0].lower())):
        return ""
    if len(numbers) == 2:
        day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        return _iso(year, str(month), day)
    is_month = len(numbers) == 1 and (len(numbers[0]) == 4 or bare.startswith(f"{words[0]}-"))
    return _iso(numbers[0], str(month), "1")[:7] if is_month else ""


def _iso(year: str, month: str, day: str) -> str:
    """Nothing if there is no such day. Years of two digits run from 1969 to 2068."""
    if len(year) == 2:
        year = ("19" if year >= "69" else "20") + year
    with suppress(ValueError):
        if len(year) == 4 and len(day) < 3 and year[0] in "12":
            return date(int(year), int(month), int(day)).isoformat()
    return ""


def _certain(day: str) -> Readings:
    return dict.fromkeys(ORDERS, day) if day else {}


@lru_cache(maxsize=4096)
def _time(text: str) -> str:
    (found,) = re.findall(_CLOCK, text)
    hour, minute, second = (int(part or 0) for part in found[:3])
    if found[4]:
        hour = hour % 12 + (12 if found[4][0] in "Pp" else 0)
    fraction = found[3].replace(",", ".").rstrip("0").rstrip(".")
    is_real = hour < 24 and minute < 60 and second < 60
    return f"{hour:02}:{minute:02}:{second:02}{fraction}" if is_real else ""


def _in_utc(text: str, offset: str | None) -> str:
    with suppress(ValueError):  # no zone is that far from Greenwich
        if offset and (ahead := (moment := datetime.fromisoformat(text + offset)).utcoffset()):
            return (moment.replace(tzinfo=None) - ahead).isoformat(" ")
    return text
