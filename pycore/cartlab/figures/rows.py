"""Show the rows of a data table."""

from typing import Any

from cartlab import data
from cartlab.data.moments import moment_text
from cartlab.data.showing import cell_text
from cartlab.data.table import is_missing
from cartlab.figures.views import Row, Table


def rows_view(table: data.Table) -> Table:
    """Every row of a table, so pass a short one."""
    cells = zip(*map(cells_of, table.columns), strict=True)
    align = "".join("r" if column.kind == "numeric" else "l" for column in table.columns)
    return Table(table.names, [Row([cell_text(cell) for cell in row]) for row in cells], align)


def cells_of(column: data.Column) -> list[Any]:
    """A column's values, with any numbers that stand for dates as dates."""
    cells: list[Any] = column.values.tolist()
    if column.format and (precision := column.format.dates):
        return [None if is_missing(cell) else moment_text(cell, precision) for cell in cells]
    return cells
