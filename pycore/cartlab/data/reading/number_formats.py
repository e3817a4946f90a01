"""A workbook's number as the CSV file saved from it would have it, but not rounded."""

import re
from functools import lru_cache
from typing import NamedTuple

from cartlab.data.reading.numerals import Stored, numeral
from cartlab.data.table import category_name

_TOKEN = r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|(?i:general)|(.)'


class _Format(NamedTuple):
    before: str  # such as a currency's sign
    digits: str  # the placeholders, with whatever stands among them
    after: str  # such as a unit
    power: int  # of ten, by which the number is multiplied for showing


def shown_number(value: float, code: str) -> str:
    """With its unit, per cent sign or leading zeros.

    Examples:
        >>> [shown_number(*cell) for cell in [(0.354, "0%"), (1067, "00000"), (72, '0.0 "kg"')]]
        ['35.4%', '01067', '72 kg']
    """
    before, digits, after, power = _parse(code)
    if len(digits) > 2 and not digits.strip("0- ") and value >= 0 and value % 1 == 0:
        padded = iter(f"{int(value):0{digits.count('0')}}")
        return before + re.sub("0", lambda _: next(padded), digits) + "".join(padded) + after
    number = category_name(float(f"{value * 10.0**power:.15g}") if power else value)
    if not (before or after):
        return Stored(number)
    text = Stored(f"{before}{number}{after}".strip())
    return text if numeral(text) or before[-1:].isalpha() or power else Stored(number)


@lru_cache(maxsize=256)
def _parse(code: str) -> _Format:
    """The first section of a format code, which is that for positive numbers."""
    parts, power = ["", "", ""], 0
    for token in re.finditer(_TOKEN, code):
        symbol, literal = token[4], "".join(filter(None, token.groups()))
        if symbol == ";":
            break
        if token[0].lower() == "general" or symbol in ("0", "#", "?", "@", ".", ","):
            parts = [parts[0], parts[1] + parts[2] + (symbol or "#"), ""]
        else:
            parts[2 if parts[1] else 0] += literal
            power += 2 if symbol == "%" else 0
    before, digits, after = parts
    thousands = len(digits) - len(digits.rstrip(","))
    if not digits or not (after.strip() or power):  # scaled with no suffix to say so
        return _Format(before if digits else "", digits, "", 0)
    return _Format(before, digits, after, power - 3 * thousands)
