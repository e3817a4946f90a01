"""Decide what each column of a sheet holds, and turn its cells into values."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from cartlab.arrays import Floats
from cartlab.data.cell_format import CellFormat, Mark
from cartlab.data.moments import moment_number
from cartlab.data.reading.amounts import Amounts
from cartlab.data.reading.categories import categories_of
from cartlab.data.reading.cells import Cells
from cartlab.data.reading.conventions import Conventions
from cartlab.data.reading.dates import ORDER_WORDS
from cartlab.data.reading.notes import Ambiguous, Notes, listed, quoted
from cartlab.data.reading.options import Options
from cartlab.data.reading.sheet import Sheet
from cartlab.data.reading.units import Units
from cartlab.data.table import Column, Kind, Table

_MOST_WORDS_REMEMBERED = 20


def table_of(
    sheet: Sheet, options: Options | None = None, progress: Callable[[float], object] = float
) -> Table:
    """Type every column. `progress` hears the share of them that is done."""
    reader = ColumnReader(sheet, options or Options(), {})
    columns: list[Column] = []
    for name in sheet.columns:
        progress(len(columns) / len(sheet.columns))
        columns.append(reader.column(name))
    return Table(columns, reader.notes.all())


class ColumnReader:
    """Reads the columns of one sheet. `before` says how any of them was read in a first file."""

    def __init__(self, sheet: Sheet, options: Options, before: Mapping[str, CellFormat]) -> None:
        self.sheet, self.before, self.notes = sheet, before, Notes(sheet.notes)
        self.options = options = options.naming(list(sheet.columns))
        missing = {name: form.missing for name, form in before.items()} | dict(options.missing)
        self._amounts = {
            name: Amounts(Cells(sheet, name, missing.get(name))) for name in sheet.columns
        }
        self._conventions = Conventions(self._amounts.values, options)

    def column(self, name: str, kind: Kind | None = None) -> Column:
        """One column, of this kind, or of the kind that the options or its cells give."""
        amounts, kind = self._amounts[name], kind or self.options.kinds.get(name)
        if kind is None:
            kind = "numeric" if amounts.verdict == "numbers" else "categorical"
            self._note_near_numbers(amounts)
        if kind == "categorical":
            return self._categories(amounts.cells)
        before = self.before.get(name)
        if (before and before.dates) or (
            amounts.verdict == "words" and amounts.cells.dates.readings
        ):
            return self._dates_as_numbers(amounts.cells)
        return self._numbers(amounts)

    def _format(self, name: str) -> CellFormat:
        """What is true of the whole file."""
        form = CellFormat(self.sheet.separator, self.sheet.encoding)
        if self.sheet.has_header:
            return form
        names = list(self.sheet.columns)
        return replace(form, place=names.index(name) + 1, width=len(names))

    def _numbers(self, amounts: Amounts) -> Column:
        cells, name = amounts.cells, amounts.cells.name
        before = self.before.get(name)
        self._check_strays(cells, amounts.strays, "a number")
        mark = self._conventions.mark_for(amounts, before)
        if mark == "," and ("," in amounts.proof or "," in amounts.doubt):
            self.notes.add_for(name, "the comma is the decimal mark")
        elif amounts.doubt and mark and mark not in amounts.doubt:
            self.notes.add_for(name, f"the {'comma' if mark == '.' else 'point'} marks thousands")

        units, plain = Units(amounts, self.options, before), amounts.plain
        if plain and not units.matter and (mark == plain.mark or not amounts.doubt):
            values = plain.values
        else:
            values = self._values(amounts, units, mark or ".")
        form = replace(
            self._format(name),
            decimal=mark,
            unit=units.unit,
            fractions=units.fractions,
            missing=self._note_gaps(cells, values, amounts.strays),
            assumed="" if self._conventions.proven_mark else amounts.doubt,
        )
        return Column(name, values, form)

    def _values(self, amounts: Amounts, units: Units, mark: Mark) -> Floats:
        cells = amounts.cells
        if cell := next((c for c, one in amounts.numerals.items() if one.is_multiplied), ""):
            value = amounts.numerals[cell].by(mark)
            self.notes.add(f"In {cells.name!r}, cells such as {quoted(cell)} are {value:,.15g}.")
        numerals = units.applied(self.notes)
        return cells.values({cell: one.by(mark) for cell, one in numerals.items()}, np.float64)

    def _dates_as_numbers(self, cells: Cells) -> Column:
        before = self.before.get(cells.name)
        texts, form = self._dates(cells)
        if cells.dates.readings and not texts:
            raise cells.dates.doubt(cells.place)
        strays = [cell for cell in cells.known if cell not in texts]
        self._check_strays(cells, strays, "a date")
        if texts and before and (before.dates == "time") != (form.dates == "time"):
            wanted = "times of day" if before.dates == "time" else "dates"
            cell = next(iter(texts))
            raise ValueError(f"{cells.place(cell)}: the model needs {wanted}, not {quoted(cell)}.")
        values = cells.values({c: moment_number(text) for c, text in texts.items()}, np.float64)
        missing = self._note_gaps(cells, values, strays)
        return Column(cells.name, values, replace(form, missing=missing))

    def _dates(self, cells: Cells) -> tuple[dict[str, str], CellFormat]:
        """The dates written one way; none if the column has none, or their order is in doubt."""
        dates, form = cells.dates, self._format(cells.name)
        order = dates.readings and self._conventions.order_for(cells, self.before.get(cells.name))
        if not order:
            return {}, form
        texts, precision = dates.written(order)
        if cell := next((cell for cell, text in texts.items() if cell.strip() != text), ""):
            how = f" ({ORDER_WORDS[order]})" if dates.depend_on_order else ""
            self.notes.add(f"In {cells.name!r}, {quoted(cell)} was read as {texts[cell]}{how}.")
        shown_order = order if dates.depend_on_order else self.options.date_order
        return texts, replace(form, dates=precision, date_order=shown_order)

    def _categories(self, cells: Cells) -> Column:
        name, before = cells.name, self.before.get(cells.name)
        texts, form = self._dates(cells)
        if texts:
            strays = {cell: cell.strip() for cell in cells.known if cell not in texts}
            values = cells.values(texts | strays, object)
            self._note_gaps(cells, np.where(values == None, np.nan, 0), [])  # noqa: E711
            return Column(name, values, replace(form, dates=None, missing=cells.missing))
        ignore_case = self.options.ignore_case.get(name, before.ignore_case if before else None)
        categories, form = categories_of(cells, ignore_case, form, self.notes)
        return Column(name, cells.values(categories, object), form)

    def _check_strays(self, cells: Cells, strays: list[str], what: str) -> None:
        """A word among numbers counts as missing only if the reader has said so."""
        if not strays:
            return
        cell, is_second = strays[0], cells.name in self.before
        if len(strays) == len(cells.known) and not is_second:
            raise ValueError(
                f"{cells.place(cell)}: {quoted(cell)} cannot be read as a number or a date, and "
                "nor can the rest."
            )
        if self.options.kinds.get(cells.name) != "numeric":
            choices = {"treat such cells as missing": cells.choice_of("numeric")}
            if not is_second:
                choices["treat the column as categories"] = cells.choice_of("categorical")
            like = ", which the model needs" if is_second else " like the rest"
            raise Ambiguous(f"{cells.place(cell)}: {quoted(cell)} is not {what}{like}.", choices)

    def _note_gaps(self, cells: Cells, values: Floats, strays: list[str]) -> tuple[str, ...] | None:
        """Say which cells count as missing. Return those that a second file may have too."""
        gaps = (cells.all[row].strip() for row in np.isnan(values).nonzero()[0].tolist())
        if words := list(filter(None, dict.fromkeys(gaps))):
            verb = "counts" if len(words) == 1 else "count"
            self.notes.add_for(cells.name, f"{listed(words)} {verb} as missing")
        declared = [*(cells.missing or ()), *map(str.strip, strays[:_MOST_WORDS_REMEMBERED])]
        return tuple(declared) or None

    def _note_near_numbers(self, amounts: Amounts) -> None:
        name, as_numbers = amounts.cells.name, amounts.cells.choice_of("numeric")
        if amounts.verdict == "codes":
            sentence = f"{name!r} holds codes, such as {quoted(amounts.code)}, so it is categories."
            self.notes.add(sentence, {"read it as numbers": as_numbers})
        elif amounts.verdict == "mixed":
            lettered = (cell for cell, one in amounts.numerals.items() if one.unit)
            odd = quoted(next(iter(amounts.strays or lettered)))
            sentence = f"{name!r} has cells such as {odd} that are not plain numbers"
            self.notes.add(f"{sentence}, so it is categories.", {"read it as numbers": as_numbers})
