"""Find the table among a file's rows: under any title, and above any total."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from cartlab.data.delimited import Line
from cartlab.data.faults import quoted
from cartlab.data.numerals import NO_NUMBER, is_blank, looks_numeric

_SAMPLE = 200
_TOTAL = r"(?i)(grand )?(totals?|sum|summe|gesamt|average|mean)\b.{0,15}"


@dataclass
class Sheet:
    """A table's cells, still as they were typed.

    Attributes:
        columns: The cells, by column name.
        line_numbers: Where each row is in the file.
        separator: Nothing for a workbook.
        notes: What was left out or assumed, in sentences.
    """

    columns: dict[str, Sequence[str]]
    line_numbers: list[int]
    separator: str
    has_header: bool
    notes: list[str]
    sheet_name: str = ""
    sheet_names: Sequence[str] = ()


def find_table(lines: list[Line], separator: str, header: bool | None) -> Sheet:
    """The table in some rows, none of which is empty."""
    if not lines:
        raise ValueError("The file is empty.")
    first = _first_row(lines, is_ragged=not separator)
    notes = [f"Line {n} was left out as a title: {_shown(cells)}." for n, cells in lines[:first]]
    lines = lines[first:]
    notes += _drop_footer(lines)
    header_line, names = lines[0]
    has_header = _is_header(lines) if header is None else header
    if not has_header:
        notes.append("There is no header row, so the columns are named by their places.")
    body = lines[has_header:]
    if has_header and (repeats := [n for n, cells in body if cells == names and len(names) > 1]):
        notes.append(f"The header is repeated, first on line {repeats[0]}. Repeats were left out.")
        body = [line for line in body if line[1] != names]
    if has_header and _is_row_of_units(body):
        notes.append(f"Line {body[0][0]} was left out as a row of units: {_shown(body[0][1])}.")
        body = body[1:]
    if separator:
        _check_widths(body, names, header_line)

    columns: dict[str, Sequence[str]] = {}
    cells_by_column = zip_longest(*(cells for _, cells in body), fillvalue="")
    blank = ("",) * len(body)
    for place, (name, cells) in enumerate(zip_longest(names, cells_by_column), 1):
        name = " ".join((name or "").split()) if has_header else ""
        if name or any(map(str.strip, cells or ())):
            columns[_unused(name or f"column_{len(columns) + 1}", columns)] = cells or blank
            if name and name != next(reversed(columns)):
                notes.append(
                    f"Column {place} repeats a name, so it is {next(reversed(columns))!r}."
                )
    return Sheet(columns, [number for number, _ in body], separator, has_header, notes)


def _filled(cells: Sequence[str]) -> list[str]:
    return [cell.strip() for cell in cells if cell.strip()]


def _shown(cells: Sequence[str]) -> str:
    return quoted(" ".join(_filled(cells)))


def _first_row(lines: list[Line], *, is_ragged: bool) -> int:
    """A title is much emptier than the rows, or has fewer cells, or is set off from a header."""
    sample = lines[:_SAMPLE]
    usual = Counter(len(cells) for _, cells in reversed(sample)).most_common(1)[0][0]
    filled = sorted(len(_filled(cells)) for _, cells in sample)[len(sample) * 3 // 4]
    for place, ((number, cells), (next_number, under)) in enumerate(pairwise(sample)):
        n_filled = len(_filled(cells))
        is_lone = n_filled == 1 < filled and (
            filled > 2 or not cells[-1].strip() or len(cells) == 1
        )
        is_set_off = next_number > number + 1 and all(map(_is_word, _filled(under)))
        heads_a_table = is_set_off and _heads_numbers(sample[place + 1 :])
        is_short = 2 * n_filled <= filled or (len(cells) < usual and not is_ragged)
        if (
            is_lone
            or heads_a_table
            or (is_short and n_filled > 1 and _is_header(sample[place + 1 :]))
        ):
            continue
        return place
    return max(0, len(sample) - 1) if filled > 1 else 0


def _samples(lines: list[Line]) -> list[tuple[str, list[str]]]:
    """For each column, its first cell and the known cells under that."""
    columns = zip_longest(*(cells for _, cells in lines[:_SAMPLE]), fillvalue="")
    return [(top.strip(), [c.strip() for c in rest if not is_blank(c)]) for top, *rest in columns]


def _mostly_numbers(cells: list[str]) -> bool:
    return 2 * sum(map(looks_numeric, cells[:20])) > len(cells[:20])


def _heads_numbers(lines: list[Line]) -> bool:
    """Whether the first row has a word above a column of numbers."""
    return any(_mostly_numbers(rest) and _is_word(top) for top, rest in _samples(lines))


def _is_word(cell: str) -> bool:
    return not (is_blank(cell) or cell.lower() in NO_NUMBER or looks_numeric(cell))


def _is_header(lines: list[Line]) -> bool:
    if len(lines) == 1 or _heads_numbers(lines):
        return True
    columns = [(top.casefold(), [c.casefold() for c in rest]) for top, rest in _samples(lines)]
    numbers = [top for top, _ in columns if looks_numeric(top)]
    if len(numbers) > 2 and all(top.isdecimal() and len(top) < 5 for top in numbers):
        are_in_sequence = all(int(b) - int(a) == 1 for a, b in pairwise(numbers))
        if are_in_sequence and (numbers[0] == "0" or len(numbers[0]) == 4):
            return True  # years, or the names that pandas gives
    words = [(top, rest) for top, rest in columns if top and not looks_numeric(top)]
    as_data = sum(top in rest for top, rest in words)
    as_names = sum(top not in rest and 3 * len(set(rest)) <= len(rest) for top, rest in words)
    return as_names > as_data or not (numbers or 2 * as_data > len(words))


def _is_row_of_units(body: list[Line]) -> bool:
    """Whether the first row has no number, and words above several columns of them."""
    tops = [top for top, rest in _samples(body) if _mostly_numbers(rest)] if body else []
    return sum(map(_is_word, tops)) > 1 and not any(map(looks_numeric, tops))


def _drop_footer(lines: list[Line]) -> list[str]:
    """Take totals and remarks off the end."""
    notes: list[str] = []
    while len(lines) > 2 and len(notes) < 10:
        (before, above), (number, cells) = lines[-2:]
        label, place = _filled(cells)[0], cells.index(next(filter(str.strip, cells)))
        column = [row[place].strip() for _, row in lines[-_SAMPLE:-1] if place < len(row)]
        is_odd_one = label not in column and len(lines[0][1]) > 1
        is_set_off = number > before + 1 or len(_filled(above)) == 1 or _mostly_numbers(column)
        if is_odd_one and re.fullmatch(_TOTAL, label) and _is_summary(label, cells, column):
            notes.append(f"Line {number} was left out as a summary: {_shown(cells)}.")
        elif (
            is_odd_one
            and _filled(cells) == [label]
            and (is_set_off or not label[0].isalnum())
            and _is_remark(label)
        ):
            notes.append(f"Line {number} was left out as a remark: {_shown(cells)}.")
        else:
            break
        lines.pop()
    return notes[::-1]


def _is_summary(label: str, cells: list[str], column: list[str]) -> bool:
    """A company named Total is not one: the rest of a summary is numbers or nothing."""
    is_only_the_word = len(label.split()) == 1 or label.lower().startswith("grand")
    return all(map(looks_numeric, _filled(cells)[1:])) and (
        is_only_the_word or _mostly_numbers(column)
    )


def _is_remark(cell: str) -> bool:
    return not looks_numeric(cell) and (" " in cell or not cell[0].isalnum())


def _check_widths(body: list[Line], names: list[str], header_line: int) -> None:
    width = len(names)
    named = max((place for place, name in enumerate(names, 1) if name.strip()), default=0)
    for number, cells in body:
        if len(cells) != width and (len(cells) < named or _filled(cells[width:])):
            raise ValueError(
                f"Line {number} has {len(cells)} cells, but line {header_line} has {width}. "
                "Every row needs the same number, and a cell with a separator in it needs quotes."
            )


def _unused(name: str, taken: dict[str, Sequence[str]]) -> str:
    free = (f"{name}_{count}" if count > 1 else name for count in range(1, len(taken) + 2))
    return next(candidate for candidate in free if candidate not in taken)
