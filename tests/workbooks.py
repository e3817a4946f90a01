"""Excel files, made on the spot."""

import io
import zipfile

import openpyxl


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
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
