"""The top of a table: any title, the header, and any row of units."""

from collections import Counter
from itertools import pairwise

from cartlab.data.reading.notes import filled
from cartlab.data.reading.shapes import SAMPLE, WORD, Line, beside_samples, shape_of


def first_row(lines: list[Line], *, is_ragged: bool) -> int:
    """A title is much emptier than the rows, or has fewer cells, or is set off from a header."""
    sample = lines[:SAMPLE]
    usual = Counter(len(cells) for _, cells in reversed(sample)).most_common(1)[0][0]
    full = sorted(len(filled(cells)) for _, cells in sample)[len(sample) * 3 // 4]
    for place, ((number, cells), (next_number, under)) in enumerate(pairwise(sample)):
        n_filled, rest = len(filled(cells)), sample[place + 1 :]
        is_lone = n_filled == 1 < full and (full > 2 or not cells[-1].strip() or len(cells) == 1)
        is_set_off = next_number > number + 1 and {WORD} == set(map(shape_of, filled(under)))
        is_short = 2 * n_filled <= full or (len(cells) < usual and not is_ragged)
        if not (
            is_lone
            or (is_set_off and _Evidence(rest).names_over_values)
            or (is_short and n_filled > 1 and is_header(rest))
        ):
            return place
    return max(0, len(sample) - 1) if full > 1 else 0


def is_header(lines: list[Line]) -> bool | None:
    """Whether the first row names the columns; `None` if it has signs of both."""
    if len(lines) == 1:
        return True
    seen = _Evidence(lines)
    if not seen.values:
        if seen.names_over_values or seen.new_words > seen.repeated_words:
            return True
        return 2 * seen.repeated_words <= seen.words
    if seen.names_over_values > len(seen.values) or seen.values_are_names:
        return True
    return None if seen.names_over_values or seen.new_words > seen.repeated_words else False


def units_in(body: list[Line]) -> list[str]:
    """The cells of the first row, if it gives the units: no value, and nothing that comes again."""
    row = beside_samples(body[0][1], body[1:]) if len(body) > 2 else []
    over_numbers = [cell for cell, column in row if column.is_numeric and shape_of(cell)]
    if not over_numbers or any(column.fits(cell) or column.holds(cell) for cell, column in row):
        return []
    could_be_a_name = any(
        cell and column.shape == WORD and not column.has_few_values for cell, column in row
    )
    is_plainly_a_unit = len(over_numbers[0]) < 3 or over_numbers[0][0] in "(["
    if len(over_numbers) == 1 and (could_be_a_name or len(row) == 1) and not is_plainly_a_unit:
        return []
    return [
        cell.strip("()[] ") if column.is_numeric and shape_of(cell) else "" for cell, column in row
    ]


class _Evidence:
    """How the cells of the first row compare with those under them.

    Attributes:
        values: Those that are numbers over numbers, or dates over dates.
        names_over_values: How many stand over numbers or dates, and are something else.
        words: How many stand over words.
        repeated_words: How many come again below.
        new_words: How many do not, in a column where words do come again.
    """

    def __init__(self, lines: list[Line]) -> None:
        first, below = lines[0][1], lines[1:SAMPLE]
        rest = [line for line in below if line[1] != first]
        row = beside_samples(first, rest)
        if not any(column.shape != WORD for _, column in row):
            row = beside_samples(first, below)  # among words alone, a repeat is no header
        row = [(cell, column) for cell, column in row if shape_of(cell)]
        self.values = [(cell, column) for cell, column in row if column.fits(cell)]
        others = [(column, column.holds(cell)) for cell, column in row if not column.fits(cell)]
        self.repeated_words = sum(is_repeated for _, is_repeated in others)
        new = [column for column, is_repeated in others if not is_repeated]
        self.names_over_values = sum(column.shape != WORD for column in new)
        self.new_words = sum(column.shape == WORD and column.has_few_values for column in new)
        self.words = len(others) - self.names_over_values

    @property
    def values_are_names(self) -> bool:
        """Years over other numbers, or 0, 1, 2 as pandas names columns."""
        tops = [cell for cell, _ in self.values]
        if self.repeated_words or all(column.holds(cell) for cell, column in self.values):
            return False
        has_names = bool(self.names_over_values or self.new_words)
        if all(map(_is_year, tops)) and (has_names or len(tops) > 1):
            return not all(_is_year(column.cells[0]) for _, column in self.values)
        start = 1 if has_names and tops[0] == "1" else 0
        return len(tops) > 2 and tops == [str(start + place) for place in range(len(tops))]


def _is_year(cell: str) -> bool:
    return len(cell) == 4 and cell.isdecimal() and "1900" <= cell <= "2100"
