"""The rows of a text file with commas, semicolons, tabs, bars or spaces between its cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from cartlab.data.reading.notes import Ambiguous
from cartlab.data.reading.shapes import Line, is_value

_END = "\x1aend\x1a"
_SAMPLE_CHARACTERS, _SAMPLE_LINES = 65_536, 200
_ONE_LINE_EACH = {"read each line as a row": {"multiline": False}}


def separator_of(text: str) -> str:
    """The one that cuts the most lines into equally many cells; nothing for a single column."""
    lines = list(islice(_stream(text[:_SAMPLE_CHARACTERS]), _SAMPLE_LINES))
    sample, lines = "".join(lines), [line.strip() for line in lines if line.strip()]

    def fit(separator: str) -> tuple[bool, float, int]:
        widths: Counter[int] = Counter()
        if separator in sample:
            with suppress(ValueError):  # the sample may end inside a quoted cell
                widths.update(len(c) for _, c in _records(sample, separator, []) if any(c))
        width = max(widths, key=lambda width: (widths[width], width), default=0)
        # Decimal commas cut the rows evenly too, and so do tabs that pad another separator.
        is_padding = (
            separator == "\t" and len(re.findall(r"[,;] *\t|\t *[,;]", sample)) >= widths[width]
        )
        weight = 0.5 if is_padding else 0.9 if separator == "," else 1
        return width > 1, widths[width] * weight, width

    (cuts, _, _), best = max(((fit(one), one) for one in ",;\t|"), key=lambda pair: pair[0])
    has_only_decimal_commas = best == "," and not re.search(r"(?<!\d),|,(?!\d)", sample)
    if cuts and not has_only_decimal_commas:
        return best
    if lines and "," not in lines[0] and all(map(is_value, lines[1:])):
        return ""
    return " " if _is_spaced(lines) else best if cuts else ""


def lines_of(text: str, separator: str, multiline: bool | None) -> Iterator[Line]:
    """Each row, with the number of the line that it begins on."""
    separator = separator or "\x1f"  # a single column: this is in no cell
    if multiline is False:
        yield from enumerate((_alone(line, separator) for line in _stream(text)), 1)
        return
    spans: list[range] = []
    yield from _records(text, separator, spans)
    if spans and multiline is None:
        _refuse_swallowed_rows(list(_stream(text)), separator, spans)


def _records(text: str, separator: str, spans: list[range]) -> Iterator[Line]:
    """The lines of each row that takes more than one are added to `spans`."""
    reader = csv.reader(chain(_stream(text), [_END]), delimiter=separator, skipinitialspace=True)
    number = 1
    with suppress(csv.Error):  # a cell past the module's limit on length
        for cells in reader:
            if cells and cells[-1].endswith(_END):
                if cells == [_END]:
                    return
                break
            yield number, cells
            if reader.line_num > number:
                spans.append(range(number, reader.line_num + 1))
            number = reader.line_num + 1
    fault = f"Line {number} opens a quote that is never closed, or has a huge cell."
    raise Ambiguous(fault, _ONE_LINE_EACH)


def _refuse_swallowed_rows(lines: list[str], separator: str, spans: list[range]) -> None:
    """A stray quote, such as a ditto mark, makes one cell of all the rows down to the next."""
    sample = islice(filter(str.strip, lines), _SAMPLE_LINES)
    ((usual, _),) = Counter(len(_alone(line, separator)) for line in sample).most_common(1)

    def looks_like_rows(span: range) -> bool:
        widths = [len(_alone(lines[n - 1], separator)) for n in span if lines[n - 1].strip()]
        return usual > 1 and widths.count(usual) >= 0.8 * len(widths)

    suspects = [span for span in spans if looks_like_rows(span)]
    if 2 * len(suspects) >= len(spans) or any(len(span) > 3 for span in suspects):
        raise Ambiguous(
            f"The quote on line {suspects[0][0]} is not closed until line {suspects[0][-1]}, "
            "though each of those lines looks like a row.",
            _ONE_LINE_EACH | {"read them as one cell": {"multiline": True}},
        )


def _alone(line: str, separator: str) -> list[str]:
    """The cells of one line. If its quotes do not pair up, they are ordinary characters."""
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return line.split() if separator == " " else line.rstrip("\r\n").split(separator)


def _is_spaced(lines: list[str]) -> bool:
    """Whether spaces cut the lines evenly, and into more than the words of a name."""
    rows = [_alone(line, " ") for line in lines]
    width, count = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
    if width < 2 or count < 0.8 * len(rows) or (width == 2 and len(rows[0]) == 1):
        return False
    return any(map(is_value, rows[len(rows) // 2])) or "  " in lines[-1]


def _stream(text: str) -> Iterator[str]:
    """By way of bytes, since a `StringIO` would take four for every character."""
    return io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8-sig", newline="")
