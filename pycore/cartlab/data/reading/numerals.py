"""One number as people write it: 1234.5, 1.234,5, $1,234.50, (12), 12 %, 12 kg or 1.2k."""

import re
import unicodedata
from functools import cache
from math import isfinite
from typing import NamedTuple

from cartlab.data.cell_format import Mark

EXCEL_ERRORS = frozenset(
    {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"}
    | {"#NV", "#WERT!", "#BEZUG!", "#ZAHL!", "#VALEUR!", "#NOM?", "#NOMBRE!", "#¡DIV/0!", "#N/D"}
)
_NO_NUMBER = {"", "na", "n/a", "n.a.", "nan", "<na>", "?", "null", "-", "--", "–", "—", "−", "."}
_NO_NUMBER |= {error.lower() for error in EXCEL_ERRORS}

POWERS = {"k": 3, "K": 3, "M": 6, "m": 6, "mn": 6, "B": 9, "b": 9, "bn": 9}
"""Suffixes that multiply by a power of ten. All but the first two are also units."""

_SIGNS = {"USD": "$", "US$": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹"}
_MONEY = r"(?:(?:US|[ACR])?\$|[£¥\u20a0-\u20bf]|USD|EUR|GBP|CHF|JPY|INR|Rs\.?|kr\.?)"
_UNIT = rf"{_MONEY}|[%‰]|°[CF]?|[^\W\d_]{{1,8}}[23]?(?:/[^\W\d_]{{1,4}}[23]?)?"


class Stored(str):
    """A cell that a workbook holds as a number, so that its point is beyond doubt."""

    __slots__ = ()


class Numeral(NamedTuple):
    """A cell's value with a decimal point, and with a decimal comma; `None` where it has none."""

    by_point: float | None
    by_comma: float | None
    unit: str = ""
    is_multiplied: bool = False

    def by(self, mark: Mark) -> float | None:
        """The value with this decimal mark."""
        return self.by_point if mark == "." else self.by_comma

    @property
    def proves(self) -> Mark | None:
        """The decimal mark, if only one gives a value."""
        return "." if self.by_comma is None else "," if self.by_point is None else None

    @property
    def is_in_doubt(self) -> bool:
        """Whether the two marks give different values, as for 1,234."""
        return not self.proves and self.by_point != self.by_comma

    def times_ten_to(self, power: int, unit: str = "") -> "Numeral":
        """This number multiplied, without the stray digits that binary fractions leave."""
        point, comma = (value and float(f"{value * 10.0**power:.15g}") for value in self[:2])
        return Numeral(point, comma, unit, True)


def is_gap_among_numbers(cell: str) -> bool:
    """Whether a cell is one of the usual ways to say that there is no number."""
    return cell.strip().lower() in _NO_NUMBER


def is_money(unit: str) -> bool:
    """Whether a unit is a currency."""
    return re.fullmatch(_MONEY, unit) is not None


def unit_key(unit: str) -> str:
    """What `Kg` and `kgs`, or `EUR` and `€`, have in common. `mW` and `MW` stay apart."""
    unit = _SIGNS.get(unit.upper(), unit)
    if len(unit) < 3 and unit[:1] in "mM" and unit.lower() not in ("ml", "mm", "mg"):
        return unit
    return unit.lower().removesuffix("s") if len(unit) > 2 else unit.lower()


def numeral(cell: str) -> Numeral | None:
    """Both readings of a cell, or `None` if it is not a number either way."""
    text = unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-").strip()
    whole, nothing, *_ = _patterns()
    if len(text) > 60 or not (parts := whole.fullmatch(text)):
        zero = nothing.fullmatch(text)
        return zero and Numeral(0.0, 0.0, zero[1] or zero[2])
    before, digits, suffix, after, closes = parts.groups("")
    money = before.strip("(+- ")
    if before.count("(") != (closes == ")") or sum(map(before.count, "(+-")) > 1:
        return None
    if suffix and not (suffix in "kK" or money or is_money(after)):
        suffix, after = "", suffix + after
    if money and is_money(after):
        return None
    sign = -1 if closes or "-" in before else 1
    point, comma = _value(digits, ".", sign), _value(digits, ",", sign)
    if isinstance(cell, Stored):
        comma = point
    elif money in ("$", "£") and point is not None and comma != point:
        comma = None
    if point is None and comma is None:
        return None
    found = Numeral(point, comma, money + after)
    return found.times_ten_to(POWERS[suffix], found.unit) if suffix else found


def _value(digits: str, mark: Mark, sign: int) -> float | None:
    if not _patterns()[2 if mark == "." else 3].fullmatch(digits):
        return None
    value = sign * float(digits.translate(_TO_PLAIN[mark]))
    return value if isfinite(value) else None


_TO_PLAIN = {".": str.maketrans("", "", " '’,"), ",": str.maketrans(",", ".", " '’.")}


@cache
def _patterns() -> list[re.Pattern[str]]:
    """A whole cell; an accountant's zero; and digits with a decimal point, or a decimal comma."""
    digits = r"[.,]?\d(?:[\d.,'’ ]*\d)?\.?(?:[eE][-+]?\d+)?"
    suffix = rf"(?:{'|'.join(POWERS)})(?![^\W_]|/)"
    cell = rf"([-+(]?(?:{_MONEY} *[-+(]?)?)({digits})({suffix})? *({_UNIT})?([-)])?"
    written = [
        rf"(?:\d*|[1-9]\d{{0,2}}([{group}'’ ])(?:\d\d\1)*\d{{3}}(?:\1\d{{3}})*)"
        rf"(?:[{mark}]\d*)?(?:[eE][-+]?\d+)?"
        for mark, group in (".,", ",.")
    ]
    return [re.compile(one) for one in (cell, rf"({_MONEY}) *-|- *({_MONEY})", *written)]
