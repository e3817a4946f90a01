"""Read a CSV, TSV or .xlsx file."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from cartlab.data.cell_format import DateOrder, Mark
from cartlab.data.reading.columns import table_of
from cartlab.data.reading.delimited import lines_of, separator_of
from cartlab.data.reading.limits import LIMITS, SizeLimits
from cartlab.data.reading.notes import Note
from cartlab.data.reading.options import Learned, Options
from cartlab.data.reading.second_file import table_like
from cartlab.data.reading.shapes import Line
from cartlab.data.reading.sheet import Sheet, find_table
from cartlab.data.reading.text import decode, encoding_note, refuse_other_kinds
from cartlab.data.table import Kind, Table

_ZIP = b"PK\x03\x04"
_AROUND_THE_TABLE = 50
"""How many lines of title and footer may come on top of the limit on rows, until they are found."""


def read_table(
    path: str | PathLike[str] | bytes,
    *,
    like: Any = None,
    encoding: str | None = None,
    separator: str | None = None,
    multiline: bool | None = None,
    sheet: str | None = None,
    header: bool | None = None,
    skip_lines: Collection[int] = (),
    keep_lines: Collection[int] = (),
    kinds: Mapping[str, Kind] | None = None,
    decimal: Mark | None = None,
    date_order: DateOrder | None = None,
    missing: Mapping[str, Sequence[str]] | None = None,
    ignore_case: Mapping[str, bool] | None = None,
    ignore_units: Collection[str] = (),
    fractions: Collection[str] = (),
) -> Table:
    """Read a table as people save it. Its `notes` say what was changed or left out.

    An ordinary file needs no options. Where one is needed, the error names it.

    Args:
        path: A CSV, TSV or .xlsx file, or the bytes of one.
        like: A fitted model. The file is read as the model's own table was, and gives just the
            model's features, ready for `predict`.
        encoding: Such as `"cp1252"`.
        separator: `","`, `";"`, `"\\t"`, `"|"` or `" "`.
        multiline: Whether a cell in quotes may run over several lines.
        sheet: The name of a workbook's sheet. By default, the first that holds a table.
        header: Whether the first row names the columns.
        skip_lines: Lines to leave out, counted from 1.
        keep_lines: Lines to keep, though they look like a title, a total or a remark.
        kinds: `"numeric"` or `"categorical"`, by column. In a column made numeric, words count as
            missing, and dates become 20240331.
        decimal: The decimal mark, for numbers such as `1,234` when nothing in the file settles it.
        date_order: `"dmy"`, `"mdy"` or `"ymd"`, for dates such as `03/11/2024`.
        missing: By column, the words that stand for a missing value. Among categories they replace
            the usual ones, so `{"region": []}` keeps `NA` as a region.
        ignore_case: By column, whether categories that differ only in letter case are one.
        ignore_units: Columns whose numbers are taken as they stand, whatever their units.
        fractions: Columns in which 0.15 means 15%.

    Raises:
        ValueError: If the file is broken, or cannot be read without guessing. The message gives
            the line, the cause and any option that would settle it.

    Examples:
        >>> table = read_table(b"Survey\\nage;owns\\n31,5;Yes\\n?;YES\\n58;Yes\\n")
        >>> table["age"].tolist(), table["owns"].tolist()
        ([31.5, nan, 58.0], ['Yes', 'Yes', 'Yes'])
        >>> print("\\n".join(table.notes))
        Line 1 was left out as a title: 'Survey'.
        In 'owns', 'YES' was read as 'Yes'.
        In 'age', the comma is the decimal mark.
        In 'age', '?' counts as missing.
    """
    options = Options(
        encoding=encoding,
        separator=separator,
        multiline=multiline,
        sheet=sheet,
        header=header,
        skip_lines=skip_lines,
        keep_lines=keep_lines,
        kinds=kinds or {},
        decimal=decimal,
        date_order=date_order,
        missing=missing or {},
        ignore_case=ignore_case or {},
        ignore_units=ignore_units,
        fractions=fractions,
    )
    raw = path if isinstance(path, bytes) else Path(path).read_bytes()
    if like is None:
        return table_of(read_sheet(raw, options), options)
    if (learned := getattr(like, "schema_", None)) is None:
        raise ValueError(f"like must be a fitted model, not {like!r}.")
    return table_like(read_sheet(raw, options, like=learned), options, learned, learned.names)


def read_sheet(
    content: bytes | str,
    options: Options | None = None,
    *,
    like: Learned | None = None,
    limits: SizeLimits | None = None,
    progress: Callable[[int], object] = int,
) -> Sheet:
    """The cells of a file, or of its text. `progress` hears how many rows have been read."""
    options = options or Options()
    if limits:
        limits.check("bytes", len(content))
    refuse_other_kinds(content)
    if isinstance(content, bytes) and content.startswith(_ZIP):
        from cartlab.data.reading.workbook import Workbook

        book, limits = Workbook(content), LIMITS
        name = options.sheet or book.first_table(like.names if like else ())
        worksheet = book.sheet(name)
        lines = _gather(worksheet.lines(), limits, progress)
        notes = worksheet.finish(lines)
        if len(book.names) > 1:
            notes.insert(0, Note(f"Only the sheet {name!r} was read, of {len(book.names)}."))
        found = find_table(lines, "", options, like)
        found.sheet_name, found.sheet_names = name, book.names
    else:
        text, encoding = (
            (content, "") if isinstance(content, str) else decode(content, options.encoding)
        )
        refuse_other_kinds(text)
        separator = options.separator or separator_of(text)
        lines = _gather(lines_of(text, separator, options.multiline), limits, progress)
        notes = [encoding_note(text, encoding)] if encoding else []
        found = find_table(lines, separator, options, like)
        found.encoding = encoding
    found.notes[:0] = notes
    if limits:
        limits.check("rows", len(found.line_numbers))
    return found


def sheets_in(raw: bytes) -> list[str]:
    """The names of a workbook's sheets; none if it is another kind of file, or is damaged."""
    if not raw.startswith(_ZIP):
        return []
    from cartlab.data.reading.workbook import Workbook

    try:
        return Workbook(raw).names
    except ValueError:
        return []


def _gather(
    lines: Iterable[Line], limits: SizeLimits | None, progress: Callable[[int], object]
) -> list[Line]:
    """The rows that are not empty. A table past the limits is refused as soon as that shows."""
    kept: list[Line] = []
    for line in lines:
        cells = line[1]
        if not (cells and (cells[0].strip() or any(map(str.strip, cells)))):
            continue
        if limits and len(cells) > limits.columns:
            limits.check("columns", limits.columns + any(map(str.strip, cells[limits.columns :])))
            del cells[limits.columns :]
        kept.append(line)
        if not len(kept) % 1000:
            progress(len(kept))
            if limits:
                limits.check("rows", len(kept) - _AROUND_THE_TABLE)
    return kept
