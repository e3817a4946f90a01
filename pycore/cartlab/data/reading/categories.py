"""Cells as categories: which are missing, and which are one category in two spellings."""

from collections.abc import Collection
from dataclasses import replace

from cartlab.data.cell_format import CellFormat
from cartlab.data.reading.cells import Cells
from cartlab.data.reading.notes import Choices, Notes, listed, quoted
from cartlab.data.reading.numerals import EXCEL_ERRORS
from cartlab.data.spelling import category_key, tidy_text

_MISSING = {"NA", "na", "N/A", "n/a", "N/a", "NaN", "nan", "NAN", "?", "#n/a"}
"""In this letter case only: Na is an element, and Nan a name."""

_SHORT_WORDS = {"no", "ja", "si", "ok", "on", "up", "y", "n", "m", "f", "t"}
_ANSWERS = {"YES", "NO", "TRUE", "FALSE"}


def categories_of(
    cells: Cells, ignore_case: bool | None, form: CellFormat, notes: Notes
) -> tuple[dict[str, str], CellFormat]:
    """Each known cell's category, in its commonest spelling; and `form` with how that was done."""
    tidy = {cell: tidy_text(cell) for cell, _ in cells.counts.most_common()}
    markers = _MISSING if cells.missing is None else set(cells.missing)
    gaps = {cell: text for cell, text in tidy.items() if text in markers or text in EXCEL_ERRORS}
    tidy = {cell: text for cell, text in tidy.items() if text and cell not in gaps}

    clashes = _spellings(tidy.values(), ignore_case=True)
    clashes = {key: texts for key, texts in clashes.items() if _differ_in_case(texts)}
    if ignore_case is None and clashes:
        ignore_case = not any(map(_are_codes, clashes.values()))
        if not ignore_case:
            codes = next(filter(_are_codes, clashes.values()))
            notes.add(
                f"In {cells.name!r}, {listed(codes)} look like codes, and were kept apart.",
                {"ignore letter case": {"ignore_case": {cells.name: True}}},
            )
    groups = _spellings(tidy.values(), ignore_case=ignore_case is not False).values()
    merged = {text: first for first, *others in groups for text in others}
    if merged:
        apart = {"keep them apart": {"ignore_case": {cells.name: False}}}
        note_respelling(cells.name, merged, notes, apart if clashes and ignore_case else None)

    assumed = _note_gaps(cells, gaps, set(tidy.values()), notes)
    form = replace(form, missing=cells.missing, ignore_case=ignore_case, assumed=assumed)
    return {cell: merged.get(text, text) for cell, text in tidy.items()}, form


def note_respelling(
    name: str, changes: dict[str, str], notes: Notes, choices: Choices | None = None
) -> None:
    """Say which spellings were read as which."""
    (old, new), *rest = changes.items()
    others = [f", {quoted(text)} as {quoted(category)}" for text, category in rest[:3]]
    more = f", and so on for {len(rest) - 3:,} more" if len(rest) > 3 else ""
    notes.add(
        f"In {name!r}, {quoted(old)} was read as {quoted(new)}{''.join(others)}{more}.", choices
    )


def _spellings(texts: Collection[str], *, ignore_case: bool) -> dict[str, list[str]]:
    """The categories that have more than one."""
    groups: dict[str, list[str]] = {}
    for text in dict.fromkeys(texts):
        groups.setdefault(category_key(text, ignore_case=ignore_case), []).append(text)
    return {key: group for key, group in groups.items() if len(group) > 1}


def _differ_in_case(texts: list[str]) -> bool:
    return len({category_key(text, ignore_case=False) for text in texts}) > 1


def _are_codes(texts: list[str]) -> bool:
    """Whether letter case carries meaning, as in Aa and AA, Co and CO, or mW and MW."""
    key = category_key(texts[0])
    if key in _SHORT_WORDS or not key.isascii():
        return False
    is_genotype = key.isalpha() and (len(set(key)) == 1 or key[::2] == key[1::2])
    if len(key) == 2:
        return is_genotype or not all(text.isupper() or text.islower() for text in texts)
    is_odd = len(key) < 5 and not all(t.isupper() or t.islower() or t.istitle() for t in texts)
    return is_genotype or (is_odd and key not in ("yes", "true"))


def _note_gaps(cells: Cells, gaps: dict[str, str], categories: set[str], notes: Notes) -> str:
    """Say which words count as missing. Return one that may well be a category instead."""
    if not gaps:
        return ""
    words, count = list(dict.fromkeys(gaps.values())), cells.n_rows(gaps)
    are_usual = cells.missing is None and not EXCEL_ERRORS.issuperset(words)
    notes.add(
        f"In {cells.name!r}, {listed(words)} count{'s' if len(words) == 1 else ''} as missing "
        f"({count:,} {'cell' if count == 1 else 'cells'}).",
        {"treat it as a category": {"missing": {cells.name: []}}} if are_usual else None,
    )
    word = next((word for word in words if word.lower() == "na"), "")
    if not (are_usual and word) or {text.upper() for text in categories} <= _ANSWERS:
        return ""
    is_like_the_rest = any(
        text.isalpha()
        and 1 < len(text) < 6
        and (text.isupper() if word.isupper() else len(text) < 3)
        for text in categories
    )
    return word if is_like_the_rest or 5 * count >= len(cells.all) else ""
