"""Numbers, counts and cells as text, for figures and reports alike."""

from collections.abc import Sequence
from typing import Any

from cartlab.data.table import category_name, is_missing


def rounded(value: float, digits: int = 3) -> str:
    """A number of any size in about this many digits, keeping all those before the point."""
    is_long = 10 ** (digits - 1) <= abs(value) < 1e15
    return format(value + 0.0, ",.0f" if is_long else f".{digits}g").replace("-", "−")


def counted(count: int, one: str, many: str) -> str:
    """A number with its noun, as in "1 leaf" or "2 leaves"."""
    return f"{count:,} {one if count == 1 else many}"


def cell_text(cell: Any, longest: int = 60) -> str:
    """A value, short enough for a table. A gap is a dash."""
    text = "–" if is_missing(cell) else category_name(cell)
    return text if len(text) <= longest else f"{text[:longest]}…"


def grid_text(rows: Sequence[Sequence[str]]) -> str:
    """Rows of cells, lined up in columns."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
