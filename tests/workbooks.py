"""Excel files, made on the spot."""

import io
import zipfile

import openpyxl


def workbook(edit=None, **sheets):
    """A cell is a value, or a value and its number format. `edit` is given the first sheet."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for number, row in enumerate(rows, 1):
            for place, cell in enumerate(row, 1):
                value, form = cell if isinstance(cell, tuple) else (cell, None)
                written = sheet.cell(number, place, value)
                written.number_format = form or written.number_format
    if edit:
        edit(book.worksheets[0])
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def bomb():
    """A quarter of a megabyte that unpacks to 260."""
    saved = io.BytesIO(workbook(data=[["a", "b"], [1, 2]]))
    with (
        zipfile.ZipFile(saved, "a", zipfile.ZIP_DEFLATED) as archive,
        archive.open("xl/big.xml", "w") as part,
    ):
        for _ in range(260):
            part.write(b" " * 10**6)
    return saved.getvalue()
