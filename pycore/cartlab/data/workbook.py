"""The rows of one sheet of an .xlsx file, as text."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from cartlab.data.delimited import Line
from cartlab.data.faults import LIMITS
from cartlab.data.table import category_name


class Workbook:
    """An open workbook. Formulas give the values that were last saved with them."""

    def __init__(self, raw: bytes) -> None:
        with _damage_named(), zipfile.ZipFile(io.BytesIO(raw)) as archive:
            size = sum(part.file_size for part in archive.infolist())  # no part reads past this
        LIMITS.check("unpacked_bytes", size)
        import openpyxl

        with _damage_named():
            book = openpyxl.load_workbook(io.BytesIO(raw), True, data_only=True, keep_links=False)
        self._sheets: dict[str, Any] = {
            sheet.title: sheet for sheet in book.worksheets if sheet.sheet_state == "visible"
        }

    @property
    def names(self) -> list[str]:
        """The sheets that are not hidden."""
        return list(self._sheets)

    def first_table(self) -> str:
        """The first sheet with a few rows of more than one cell: not a cover or a blank."""

        def is_table(name: str) -> bool:
            return sum(sum(map(bool, c)) > 1 for _, c in islice(self.lines(name), 50)) > 1

        return next(filter(is_table, self._sheets), next(iter(self._sheets), ""))

    def lines(self, name: str) -> Iterator[Line]:
        """Each row, without its trailing empty cells."""
        if name not in self._sheets:
            raise ValueError(f"There is no sheet {name!r}. There are: {', '.join(self._sheets)}.")
        self._sheets[name].reset_dimensions()  # what a file says of its size is often wrong
        with _damage_named():
            for number, values in enumerate(islice(self._sheets[name].values, 2**20), 1):
                cells = ["" if value is None else _text(value) for value in values]
                while cells and not cells[-1]:
                    cells.pop()
                yield number, cells


def _text(value: Any) -> str:
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(value).upper() if isinstance(value, bool) else category_name(value)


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
