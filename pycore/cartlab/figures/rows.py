"""Show the rows of a data table."""

from typing import Any

from cartlab import data
from cartlab.data.table import category_name, is_missing
from cartlab.figures.views import Row, Table


def rows_view(table: data.Table) -> Table:
    """Every row of a table, so pass a short one."""
    cells = zip(*(column.values.tolist() for column in table.columns), strict=True)
    align = "".join("r" if column.kind == "numeric" else "l" for column in table.columns)
    return Table(table.names, [Row([cell_text(cell) for cell in row]) for row in cells], align)


def cell_text(cell: Any, longest: int = 60) -> str:
    """A value, short enough for a table. A gap is a dash."""
    text = "–" if is_missing(cell) else category_name(cell)
    return text if len(text) <= longest else f"{text[:longest]}…"
