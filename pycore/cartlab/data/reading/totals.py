"""Rows that sum up other rows. Arithmetic proves one; a label alone does not."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from cartlab.arrays import Bools, Floats
from cartlab.data.reading.numerals import numeral
from cartlab.data.reading.shapes import NUMBER, SAMPLE, WORD, Sample, shape_of

_SUM_WORDS = """
    total totals totale totaal totalt subtotal subtotals sum summe suma soma gesamt insgesamt
    gesamtsumme zwischensumme ergebnis gesamtergebnis razem итого всего 合计 合計 总计 小计
"""
_OTHER_WORDS = "average avg mean median minimum maximum min max count overall mittelwert moyenne"
_SUMS = frozenset(_SUM_WORDS.split())
_SUMMARIES = _SUMS.union(_OTHER_WORDS.split())
_AT_THE_FOOT = 8


def is_total_label(cell: str, words: frozenset[str] = _SUMMARIES) -> bool:
    """Whether a cell begins or ends with a word such as "total" or "average"."""
    own = _words(cell) if len(cell) < 50 else []
    return bool(own) and (own[0] in words or own[-1] in words)


def find_totals(columns: list[Sequence[str]]) -> tuple[list[int], list[int]]:
    """The rows that are totals, and those that may be. Both count from 0."""
    if not columns or len(columns[0]) < 3:
        return [], []
    table = _Table(columns)
    certain, doubtful = set(table.proven_sums()), []
    for row in range(table.n_rows - 1, max(1, table.n_rows - _AT_THE_FOOT), -1):
        if row in certain:
            continue
        if (is_total := table.is_summary(row)) is False:
            break
        certain.add(row) if is_total else doubtful.append(row)
    return sorted(certain), doubtful[::-1]


def _words(cell: str) -> list[str]:
    return [
        word for word in re.findall(r"\w+", cell.lower()) if word not in ("grand", "sub", "sous")
    ]


class _Table:
    def __init__(self, columns: list[Sequence[str]]) -> None:
        self.columns, self.n_rows = columns, len(columns[0])
        self.samples = [Sample.of(cells[: min(SAMPLE, self.n_rows - 1)]) for cells in columns]

    @cached_property
    def sum_rows(self) -> list[int]:
        """Those with a label such as "Total" or "East subtotal"."""
        rows: set[int] = set()
        for place, (cells, sample) in enumerate(zip(self.columns, self.samples, strict=True)):
            if sample.shape != WORD and place:
                continue
            text = "\n".join(different := set(cells)).lower()
            present = [word for word in _SUMS if word in text]
            found = (cell for cell in different if any(map(cell.lower().__contains__, present)))
            labels = {cell for cell in (found if present else ()) if is_total_label(cell, _SUMS)}
            rows.update(row for row, cell in enumerate(cells if labels else ()) if cell in labels)
        return sorted(rows)

    @cached_property
    def values(self) -> Floats:
        """The numeric columns, read with each decimal mark (marks, columns, rows)."""
        values = []
        for cells, sample in zip(self.columns, self.samples, strict=True):
            if sample.is_numeric:
                read = {cell: (numeral(cell) or (None, None))[:2] for cell in set(cells)}
                values.append(list(map(read.__getitem__, cells)))
        return np.array(values, np.float64).reshape(-1, self.n_rows, 2).transpose(2, 0, 1)

    def proven_sums(self) -> list[int]:
        """Labelled rows that add up the rows above them, those below them, or all."""
        if not self.sum_rows:
            return []
        rows = np.array(self.sum_rows)
        addends = np.nan_to_num(self.values)
        addends[:, :, rows] = 0
        running, ends = addends.cumsum(axis=2), np.concatenate([[0], rows, [self.n_rows - 1]])
        blocks = np.diff(running[:, :, ends[1:]], axis=2, prepend=0)
        sums = blocks[:, :, :-1], blocks[:, :, 1:], running[:, :, -1:]
        adds_up = np.any([_agree(self.values[:, :, rows], one) for one in sums], axis=0)
        # A category that is named "total loss" will add up now and then by chance.
        is_the_rule = adds_up.mean() >= 0.8 and self.n_rows >= 3 * len(rows)
        return rows[adds_up].tolist() if is_the_rule else []

    def is_summary(self, row: int) -> bool | None:
        """Whether a row at the foot sums up those above; `None` if that is in doubt."""
        cells = [column[row].strip() for column in self.columns]
        place = next((i for i, cell in enumerate(cells) if is_total_label(cell)), None)
        if place is None:
            return self._towers(row) and self._equals(row, np.nansum, tolerance=1e-6)
        label = cells[place]
        others = [c for c in cells if shape_of(c) and not is_total_label(c)]
        if self.columns[place].count(self.columns[place][row]) > 1 or len(self.columns) == 1:
            return len(self.columns) == 1 and self.samples[0].is_numeric
        if not all(shape_of(cell).startswith(NUMBER) for cell in others):
            return False
        if self.samples[place].shape != WORD or self._equals(row, np.nansum, _mean):
            return True
        has_gaps = any(
            not cell and all(column[: min(row, SAMPLE)]) and not sample.is_numeric
            for cell, column, sample in zip(cells, self.columns, self.samples, strict=True)
        )
        if _SUMMARIES.issuperset(_words(label)):
            return has_gaps or None
        return None if has_gaps or self._towers(row) else False

    def _towers(self, row: int) -> bool:
        """Whether one of a row's numbers is far larger than those just above it."""
        for cells, sample in zip(self.columns, self.samples, strict=True):
            if sample.is_numeric and (own := _size(cells[row])) and row > 3:
                above = reversed(cells[max(0, row - SAMPLE) : row])
                if all(2.5 * _size(cell) < own for cell in above):
                    return True
        return False

    def _equals(self, row: int, *summaries: Callable[..., Floats], tolerance: float = 2e-3) -> bool:
        is_data = np.arange(self.n_rows) < row
        is_data[self.sum_rows] = False
        own, above = self.values[:, :, row, None], self.values[:, :, is_data]
        return any(
            _agree(own, summary(above, axis=2)[:, :, None], tolerance).item()
            for summary in summaries
        )


def _agree(given: Floats, computed: Floats, tolerance: float = 2e-3) -> Bools:
    """For each row, whether at least half its numbers are as computed, with one decimal mark."""
    is_given = np.abs(given) > 0
    n_right = (is_given & (np.abs(given - computed) <= tolerance * np.abs(given))).sum(axis=1)
    agrees: Bools = ((n_right > 0) & (2 * n_right >= is_given.sum(axis=1))).any(axis=0)
    return agrees


def _mean(values: Floats, axis: int) -> Floats:
    means: Floats = np.nansum(values, axis=axis) / np.maximum((values == values).sum(axis=axis), 1)
    return means


def _size(cell: str) -> float:
    found = numeral(cell)
    return min(abs(value) for value in found[:2] if value is not None) if found else 0.0
