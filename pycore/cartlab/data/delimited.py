"""The rows of a text file with commas, semicolons, tabs or bars between its cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

Line = tuple[int, list[str]]
"""A row's number in the file, and its cells."""

_END = "\x1a the end \x1a"


def decode(raw: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252."""
    from charset_normalizer import from_bytes

    # Only the encoding is in doubt, so no text is turned away for looking unlike prose.
    found = from_bytes(raw, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100).best()
    if found is None or "\0" in (text := str(found)):
        raise ValueError("This is neither a text table nor an .xlsx file. Save it as “CSV UTF-8”.")
    return text


def separator_of(text: str) -> str:
    """The one that cuts the most lines into equally many cells."""
    sample = text[:65536]

    def fit(separator: str) -> tuple[bool, float, int]:
        if separator not in sample:
            return False, 0, 0
        widths: Counter[int] = Counter()
        with suppress(ValueError):  # the sample may end inside a quoted cell
            widths.update(len(c) for _, c in lines_of(sample, separator) if any(c))
        width = max(widths, key=lambda width: (widths[width], width), default=0)
        # Decimal commas cut the rows evenly too, and so do tabs that pad another separator.
        is_padding = (
            separator == "\t" and len(re.findall(r"[,;] *\t|\t *[,;]", sample)) >= widths[width]
        )
        return (
            width > 1,
            widths[width] * (0.5 if is_padding else 0.9 if separator == "," else 1),
            width,
        )

    return max(",;\t|", key=fit)


def lines_of(text: str, separator: str) -> Iterator[Line]:
    """Each row, with the number of the line that it begins on."""
    # As bytes, since a `StringIO` would take four for every character.
    stream = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8-sig", newline="")
    reader = csv.reader(chain(stream, [_END]), delimiter=separator, skipinitialspace=True)
    number = 1
    with suppress(csv.Error):  # a cell past the module's limit on length
        for cells in reader:
            if cells and cells[-1].endswith(_END):
                if cells == [_END]:
                    return
                break
            yield number, cells
            number = reader.line_num + 1
    raise ValueError(f"Line {number} opens a quote that is never closed, or has a huge cell.")
