"""Read a CSV, TSV or .xlsx file into a `Table`."""

from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from pathlib import Path

from cartlab.collector import uncollected
from cartlab.data.columns import table_of
from cartlab.data.delimited import Line, decode, lines_of, separator_of
from cartlab.data.faults import LIMITS, SizeLimits
from cartlab.data.numerals import Mark
from cartlab.data.sheet import Sheet, find_table
from cartlab.data.table import Kind, Table

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_AROUND_THE_TABLE = 50
"""How many lines of title and footer may come on top of the limit on rows, until they are found."""


def read_table(
    path: str | PathLike[str] | bytes,
    *,
    kinds: Mapping[str, Kind] | None = None,
    decimal: Mark | None = None,
    header: bool | None = None,
    sheet: str | None = None,
) -> Table:
    """Read a table as people save it. Its `notes` say what was left out or assumed.

    Args:
        path: A CSV, TSV or .xlsx file, or the bytes of one.
        kinds: `"numeric"` or `"categorical"` for any columns that should not be judged by their
            cells. In a column made numeric, words count as missing, and dates become 20240331.
        decimal: The decimal mark, for numbers such as `1,234` when nothing in the file settles it.
        header: Whether the first row names the columns, if it should not be judged by its cells.
        sheet: The name of a workbook's sheet. By default, the first that holds a table.

    Raises:
        ValueError: If the file is broken, or cannot be read without guessing. The message gives
            the line, the cause and any option that would settle it.

    Examples:
        >>> table = read_table(b"Survey\\nage;owns\\n31,5;Yes\\n?;YES\\n58;Yes\\n")
        >>> table["age"].tolist(), table["owns"].tolist()
        ([31.5, nan, 58.0], ['Yes', 'Yes', 'Yes'])
        >>> table.notes
        ("Line 1 was left out as a title: 'Survey'.",)
    """
    raw = path if isinstance(path, bytes) else Path(path).read_bytes()
    return table_of(read_sheet(raw, header=header, sheet=sheet), kinds or {}, decimal)


@uncollected()
def read_sheet(
    content: bytes | str,
    *,
    header: bool | None = None,
    sheet: str | None = None,
    limits: SizeLimits | None = None,
    progress: Callable[[int], object] = int,
) -> Sheet:
    """The cells of a file, or of its text. `progress` hears how many rows have been read."""
    if limits:
        limits.check("bytes", len(content))
    if content[:4] == _OLD_OFFICE:
        raise ValueError("This is an old .xls file, or has a password. Save it as .xlsx or CSV.")
    if isinstance(content, bytes) and content[:4] == _ZIP:
        from cartlab.data.workbook import Workbook

        book, limits = Workbook(content), LIMITS
        name = sheet or book.first_table()
        found = find_table(_gather(book.lines(name), limits, progress), "", header)
        found.sheet_name, found.sheet_names = name, book.names
        if len(book.names) > 1:
            found.notes.insert(0, f"Only the sheet {name!r} was read, of {len(book.names)}.")
    else:
        text = content if isinstance(content, str) else decode(content)
        separator = separator_of(text)
        found = find_table(_gather(lines_of(text, separator), limits, progress), separator, header)
    if limits:
        limits.check("rows", len(found.line_numbers))
    return found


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
