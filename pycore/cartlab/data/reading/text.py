"""From bytes to text, or to the name of a kind of file that is not a table."""

import codecs
import re

from cartlab.data.reading.notes import Note, quoted

ENCODINGS = {
    "UTF-8": "Unicode",
    "Windows-1252": "Western",
    "Windows-1250": "Central European",
    "Windows-1251": "Cyrillic",
    "Windows-1253": "Greek",
    "Windows-1254": "Turkish",
    "Windows-1255": "Hebrew",
    "Windows-1256": "Arabic",
    "Windows-1257": "Baltic",
    "MacRoman": "old Macs",
    "GB18030": "Simplified Chinese",
    "Big5": "Traditional Chinese",
    "CP932": "Japanese",
    "CP949": "Korean",
}
"""Those that are offered as choices. Any that Python knows can be given."""

_NOT_TABLES = {
    "a JSON file": r'\s*(\{\s*["}]|\[\s*(\{|\[\s*[-\d"]))',
    "an ARFF file": r"(?i)(\s*%[^\n]*\n)*\s*@relation\s",
    "a web page": r"(?i)\s*<(!doctype html|html|table)\b",
    "an XML file": r"\s*<\?xml",
    "an RTF document": r"\{\\rtf",
    "a PDF file": r"%PDF-",
    "a Parquet file": r"PAR1[\x00-\x1f]",
    "an SQLite database": r"SQLite format 3",
    "a compressed file": r"\x1f\x8b",
    "an old .xls file, or a workbook with a password": r"\xd0\xcf\x11\xe0",
}


def refuse_other_kinds(content: bytes | str) -> None:
    """Name the kind of a file that begins as no table does."""
    start = content[:20_000]
    text = start if isinstance(start, str) else start.decode("latin-1")
    for kind, pattern in _NOT_TABLES.items():
        if re.match(pattern, text.removeprefix("\ufeff")):
            raise ValueError(f"This is {kind}. Save the table as CSV or .xlsx.")


def decode(raw: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the name of its encoding unless that is Unicode."""
    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    name = encoding or chardet.detect(raw, encoding_era=era, max_bytes=len(raw) + 1)["encoding"]
    try:
        text = raw.decode(name := name or "utf-8")
    except LookupError:
        raise ValueError(f"There is no encoding {name!r}. Try 'utf-8' or 'cp1252'.") from None
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        fault = f"Line {line} is not in the encoding {name}." if encoding else _NOT_TEXT
        raise ValueError(fault) from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(f"Line {line} holds a NUL character. {_NOT_TEXT}")
    return text, "" if codecs.lookup(name).name.startswith(("utf", "ascii")) else name


def encoding_note(text: str, encoding: str) -> Note:
    """Name the encoding, with a word to check it by."""
    found = re.search(r"[^\0-\x7f]", text)
    near = text[max(0, found.start() - 20) : found.end() + 20] if found else ""
    word = re.search(r"\w*[^\0-\x7f]\w*", near)
    sample = f", which gives {quoted(word[0])}" if word else ""
    others = [] if same_encoding(encoding, "cp1252") else ["Windows-1252"]
    return Note(f"The text was read as {encoding}{sample}.", encoding_choices(others))


def encoding_choices(names: list[str]) -> dict[str, dict[str, str]]:
    """A way to choose each."""
    return {f"read it as {name}": {"encoding": name} for name in names}


def same_encoding(one: str, other: str) -> bool:
    """Whether two names are of one encoding."""
    return codecs.lookup(one).name == codecs.lookup(other).name


_NOT_TEXT = "This is neither a text table nor an .xlsx file. Save it as “CSV UTF-8”."
