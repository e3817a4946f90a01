"""The rows of one sheet of an .xlsx file, as the text that its cells show."""

import datetime
import io
import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import islice
from operator import itemgetter
from typing import Any

import openpyxl
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.utils import column_index_from_string, get_column_letter
from openpyxl.worksheet._reader import FORMULA_TAG, INLINE_STRING, VALUE_TAG, WorkSheetParser
from openpyxl.xml.constants import SHEET_MAIN_NS

from cartlab.data.reading.limits import LIMITS
from cartlab.data.reading.notes import Note, listed
from cartlab.data.reading.number_formats import shown_number
from cartlab.data.reading.shapes import Line
from cartlab.data.spelling import name_key

_INLINE_TEXT = f"{INLINE_STRING}/{{{SHEET_MAIN_NS}}}t"


class Workbook:
    """An open workbook. Formulas give the values that were last saved with them."""

    def __init__(self, raw: bytes) -> None:
        with _damage_named(), zipfile.ZipFile(io.BytesIO(raw)) as archive:
            parts = {part.filename: part.file_size for part in archive.infolist()}
        LIMITS.check("unpacked_bytes", sum(parts.values()))  # no part reads past its stated size
        if "xl/workbook.xml" not in parts:
            kind = "an OpenDocument file" if "content.xml" in parts else "a zip archive"
            raise ValueError(f"This is {kind}, not an .xlsx file. Save the table as CSV or .xlsx.")
        with _damage_named(), zipfile.ZipFile(io.BytesIO(raw)) as archive:
            settings = archive.read("xl/workbook.xml")
            book = openpyxl.load_workbook(io.BytesIO(raw), True, data_only=True, keep_links=False)
        self._was_calculated = not re.search(rb'fullCalcOnLoad="(1|true)"', settings)
        self._sheets: dict[str, Any] = {
            sheet.title: sheet for sheet in book.worksheets if sheet.sheet_state == "visible"
        }

    @property
    def names(self) -> list[str]:
        """The sheets that are not hidden."""
        return list(self._sheets)

    def first_table(self, expected: Collection[str] = ()) -> str:
        """The first sheet with the most of these column names, and that is not a cover or blank."""
        wanted = set(map(name_key, expected))

        def promise(name: str) -> tuple[int, bool]:
            rows = [cells for _, cells in islice(self.sheet(name).lines(), 50)]
            found = wanted.intersection(name_key(cell) for cells in rows for cell in cells)
            return len(found), sum(sum(map(bool, cells)) > 1 for cells in rows) > 1

        return max(self._sheets, key=promise) if len(self._sheets) > 1 else "".join(self._sheets)

    def sheet(self, name: str) -> "Worksheet":
        """The sheet of this name."""
        if name not in self._sheets:
            raise ValueError(f"There is no sheet {name!r}. There are: {', '.join(self._sheets)}.")
        return Worksheet(self._sheets[name], self._was_calculated)


class Worksheet(WorkSheetParser):
    """openpyxl's own parser. Its streaming interface hides merged cells and hidden rows."""

    def __init__(self, sheet: Any, was_calculated: bool) -> None:
        book = sheet.parent
        super().__init__(
            None,  # type: ignore[arg-type]
            sheet._shared_strings,
            data_only=True,
            epoch=book.epoch,
            date_formats=book._date_formats,
            timedelta_formats=book._timedelta_formats,
        )
        self._sheet, self._was_calculated = sheet, was_calculated
        self._format_of = cache(
            lambda style: ReadOnlyCell(sheet, 1, 1, 0, "n", style).number_format
        )
        self._formulas: dict[str, str] = {}  # a cell for each of the first few results

    def lines(self) -> Iterator[Line]:
        """Each row, without its trailing empty cells."""
        with _damage_named(), self._sheet._get_source() as self.source:
            yield from self.parse()

    def finish(self, lines: list[Line]) -> list[Note]:
        """Apply what is known only once all the `lines` have been read."""
        # Programs that write formulas and cannot work them out leave nothing, or 0, as the result.
        unsaved = self._formulas.get("")
        if not self._was_calculated and list(self._formulas) == ["0"]:
            unsaved = self._formulas["0"]
        if unsaved:
            raise ValueError(
                f"The formula in cell {unsaved} has no saved value. Open the workbook in a "
                "spreadsheet program and save it, so that the values are worked out."
            )
        return [*self._fill_merged(lines), *self._hidden_rows(lines)]

    def parse_row(self, row: Any) -> Any:
        """A row's number, and its cells as text."""
        elements = list(row)
        del row[:]
        number, _ = super().parse_row(row)
        cells: list[str] = []
        place = 0
        for element in elements:
            letters = element.get("r", "").rstrip("0123456789")
            place = column_index_from_string(letters) if letters else place + 1
            if (text := self._text(element, place)) and place > len(cells):
                cells += [""] * (place - len(cells) - 1)
                cells.append(text)
        return number, cells

    def _text(self, element: Any, place: int) -> str:
        """Numbers and shared text, which are nearly all cells, skip openpyxl's general way."""
        kind, style = element.get("t", "n"), int(element.get("s") or 0)
        saved = element.findtext(VALUE_TAG)
        is_formula = len(element) and element[0].tag == FORMULA_TAG and kind != "str"
        if is_formula and (not saved or len(self._formulas) < 2):
            self._formulas.setdefault(saved or "", f"{get_column_letter(place)}{self.row_counter}")
        if saved and kind == "s":
            return str(self.shared_strings[int(saved)])
        if saved and kind == "n" and style not in self.date_formats:
            number = int(saved) if saved.isdecimal() else float(saved)
            return shown_number(number, self._format_of(style))
        if kind == "inlineStr" and (plain := element.findtext(_INLINE_TEXT)):
            return str(plain)
        return _text_of(self.parse_cell(element)["value"])

    def _fill_merged(self, lines: list[Line]) -> Iterator[Note]:
        """A cell that is merged down several rows belongs to each of them."""
        spread = []
        for area in self.merged_cells.mergeCell if self.merged_cells else ():
            left, top, _, bottom = (edge or 0 for edge in area.bounds)
            start = bisect_left(lines, top, key=itemgetter(0))
            rows = lines[start : bisect_right(lines, bottom, key=itemgetter(0))]
            if len(rows) > 1 and rows[0][0] == top and 0 < left <= len(rows[0][1]):
                spread.append(area.coord)
                for _, cells in rows[1:]:
                    cells += [""] * (left - len(cells))
                    cells[left - 1] = rows[0][1][left - 1]
        if spread:
            yield Note(f"Merged cells give their value to each of their rows: {listed(spread)}.")

    def _hidden_rows(self, lines: list[Line]) -> Iterator[Note]:
        settings: Any = self.row_dimensions
        hidden = [n for n, _ in lines if settings.get(str(n), {}).get("hidden") in ("1", "true")]
        if hidden:
            sentence = f"Rows that are hidden in the workbook were read too: {listed(hidden)}."
            yield Note(sentence, {"leave them out": {"skip_lines": hidden}})
        columns: Any = self.column_dimensions
        if letters := [n for n, its in columns.items() if its.get("hidden") in ("1", "true")]:
            yield Note(f"Columns that are hidden were read too, starting at {listed(letters)}.")


def _text_of(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return "" if value is None else str(value)


@contextmanager
def _damage_named() -> Iterator[None]:
    """A broken workbook can raise nearly anything, from any of three libraries."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except MemoryError:
        raise
    except Exception as error:
        raise ValueError(f"This is not an .xlsx file, or it is damaged ({error}).") from None
