"""From a file to a table: bytes, then rows, then a sheet of cells, then typed columns.

One rule holds throughout. A step that changes a value, merges two or drops a row is either certain,
and adds a `Note`, or it raises `Ambiguous` with the choices that would settle it.
"""

from cartlab.data.reading.columns import table_of
from cartlab.data.reading.files import read_sheet, read_table, sheets_in
from cartlab.data.reading.limits import LIMITS, SizeLimits
from cartlab.data.reading.notes import Ambiguous, Choices, Note
from cartlab.data.reading.options import Options
from cartlab.data.reading.second_file import table_like
from cartlab.data.reading.sheet import Sheet

__all__ = [
    "LIMITS",
    "Ambiguous",
    "Choices",
    "Note",
    "Options",
    "Sheet",
    "SizeLimits",
    "read_sheet",
    "read_table",
    "sheets_in",
    "table_like",
    "table_of",
]
