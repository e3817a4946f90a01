"""Find the table among a file's rows: under any title, and above any total."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from cartlab.data.reading.footer import remarks_under
from cartlab.data.reading.header import first_row, is_header, units_in
from cartlab.data.reading.notes import Ambiguous, Note, filled, line_text, lines_left_out
from cartlab.data.reading.options import Learned, Options
from cartlab.data.reading.shapes import SAMPLE, Line
from cartlab.data.reading.totals import find_totals
from cartlab.data.spelling import name_key, tidy_text


@dataclass
class Sheet:
    """A table's cells, still as they were typed.

    Attributes:
        columns: The cells, by column name.
        line_numbers: Where each row is in the file.
        separator: Nothing for a workbook or a single column.
        notes: What was left out or assumed.
        units: By column name, from a row of units.
        encoding: Its name, unless that is Unicode.
    """

    columns: dict[str, Sequence[str]]
    line_numbers: list[int]
    separator: str = ""
    has_header: bool = True
    notes: list[Note] = field(default_factory=list)
    units: dict[str, str] = field(default_factory=dict)
    encoding: str = ""
    sheet_name: str = ""
    sheet_names: Sequence[str] = ()


def find_table(lines: list[Line], separator: str, options: Options, like: Learned | None) -> Sheet:
    """The table in some rows, none of which is empty. `like` knows which columns to expect."""
    body = _Body(lines, options)
    if skipped := set(options.skip_lines):
        body.leave_out([line for line in lines if line[0] in skipped], "you asked")
    if not body.lines:
        raise ValueError("The file is empty.")
    first, has_header = _start(body.lines, separator, options, like)
    body.leave_out(body.lines[:first], "a title")
    header_line, names = body.lines[0]
    if has_header:
        del body.lines[0]
        repeats = [line for line in body.lines if line[1] == names] if len(names) > 1 else []
        body.leave_out(repeats, "a repeat of the header")
    else:
        sentence = "There is no header row, so the columns are named by their places."
        body.notes.append(Note(sentence, {"take the first row as names": {"header": True}}))
    if body.lines and all(set(cell) <= set("-=: ") for cell in body.lines[0][1]):
        body.leave_out([line for line in body.lines[:1] if "---" in "".join(line[1])], "a rule")
    units = units_in(body.lines) if has_header else []
    if units and not body.leave_out(body.lines[:1], "a row of units"):
        units = []
    body.leave_out(remarks_under(body.lines, len(names)), "a remark")
    cells = body.columns_without_totals()
    if separator:
        _check_widths(body.lines, names, header_line)

    sheet = Sheet({}, [number for number, _ in body.lines], separator, has_header, body.notes)
    if has_header:
        _name_columns(sheet, names, cells, units)
    else:
        _number_columns(sheet, cells, width_without_header(like))
    return sheet


def width_without_header(like: Learned | None) -> int:
    """How many columns a model's first file had, if it had no header."""
    return max((one.width for one in like.formats.values()), default=0) if like else 0


class _Body:
    """The lines that are still taken for rows, and a note on each that is not."""

    def __init__(self, lines: list[Line], options: Options) -> None:
        self.lines, self.kept = lines, set(options.keep_lines)
        self.notes: list[Note] = []

    def leave_out(self, lines: Iterable[Line], what: str) -> bool:
        """Drop any of these that were not asked for by number. Say whether there were some."""
        dropped = {number: cells for number, cells in lines if number not in self.kept}
        if dropped:
            self.notes.append(lines_left_out(list(dropped), what, next(iter(dropped.values()))))
            self.lines = [line for line in self.lines if line[0] not in dropped]
        return bool(dropped)

    def columns_without_totals(self) -> list[Sequence[str]]:
        columns = self._columns()
        certain, doubtful = ([self.lines[row] for row in rows] for rows in find_totals(columns))
        for number, cells in doubtful:
            if number not in self.kept:
                raise Ambiguous(
                    f"Line {number} looks like a total, but does not add up: {line_text(cells)}.",
                    {"leave it out": {"skip_lines": [number]}, "keep it": {"keep_lines": [number]}},
                )
        return self._columns() if self.leave_out(certain, "a total or a summary") else columns

    def _columns(self) -> list[Sequence[str]]:
        return list(zip_longest(*(cells for _, cells in self.lines), fillvalue=""))


def _start(
    lines: list[Line], separator: str, options: Options, like: Learned | None
) -> tuple[int, bool]:
    """Where the table begins, and whether with a header."""
    if like and options.header is not False:
        wanted = set(map(name_key, like.names))
        found = [len(wanted.intersection(map(name_key, cells))) for _, cells in lines[:SAMPLE]]
        if max(found):
            return found.index(max(found)), True
    first = first_row(lines, is_ragged=not separator)
    first = next((i for i in range(first) if lines[i][0] in options.keep_lines), first)
    has_header = is_header(lines[first:]) if options.header is None else options.header
    if width_without_header(like) and options.header is None:
        is_plain_header = has_header and len(lines) > first + 3
        has_header = None if is_plain_header else False
    if has_header is None:
        raise Ambiguous(
            f"Line {lines[first][0]} could name the columns, or be the first row of data: "
            f"{line_text(lines[first][1])}.",
            {"take it as the names": {"header": True}, "take it as data": {"header": False}},
        )
    return first, has_header


def _name_columns(
    sheet: Sheet, names: list[str], columns: list[Sequence[str]], units: list[str]
) -> None:
    blank = ("",) * len(sheet.line_numbers)
    for place, (typed, cells, unit) in enumerate(zip_longest(names, columns, units), 1):
        name = tidy_text(typed or "")
        if not (name or any(map(str.strip, cells or ()))):
            continue
        stem = name or f"column_{len(sheet.columns) + 1}"
        free = (f"{stem}_{count}" if count > 1 else stem for count in range(1, place + 1))
        unused = next(candidate for candidate in free if candidate not in sheet.columns)
        sheet.columns[unused] = cells or blank
        if unit:
            sheet.units[unused] = unit
        if name and name != unused:
            sheet.notes.append(Note(f"Column {place} repeats a name, so it is {unused!r}."))


def _number_columns(sheet: Sheet, columns: list[Sequence[str]], expected: int) -> None:
    """An empty column among the others keeps its place. So do those at the ends, if expected."""
    used = [place for place, cells in enumerate(columns) if any(map(str.strip, cells))]
    if used and len(columns) != expected:
        columns = columns[used[0] : used[-1] + 1]
    sheet.columns = {f"column_{place}": cells for place, cells in enumerate(columns, 1)}


def _check_widths(body: list[Line], names: list[str], header_line: int) -> None:
    width = len(names)
    named = max((place for place, name in enumerate(names, 1) if name.strip()), default=0)
    for number, cells in body:
        if len(cells) != width and (len(cells) < named or filled(cells[width:])):
            raise Ambiguous(
                f"Line {number} has {len(cells)} cells, but line {header_line} has {width}. "
                "Every row needs the same number, and a cell with a separator in it needs quotes.",
                {"leave that line out": {"skip_lines": [number]}},
            )
