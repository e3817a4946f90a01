"""Remarks under a table, such as its source."""

import re

from cartlab.data.reading.notes import filled
from cartlab.data.reading.shapes import SAMPLE, WORD, Line, Sample, shape_of
from cartlab.data.reading.totals import is_total_label

_MOST = 20
_OPENING = r"(?i)[^\w<>≤≥(+-]|[^:]{1,30}:( |$)|(sources?|notes?|quelle|fuente|exported|generated)\b"


def remarks_under(body: list[Line], width: int) -> list[Line]:
    """The last lines, from the first that is plainly a remark, if none after it is a row."""
    start = len(body)
    for place in range(len(body) - 1, max(0, len(body) - _MOST), -1):
        cells = body[place][1]
        label = filled(cells)[0]
        if shape_of(label) != WORD or len(filled(cells)) > (2 if label.endswith(":") else 1):
            break
        if is_total_label(label) and len(filled(cells)) > 1:
            break
        if _is_remark(body[place], body[max(0, place - SAMPLE) : place], width):
            start = place
    return body[start:]


def _is_remark(line: Line, above: list[Line], width: int) -> bool:
    """A name with nothing beside it is still a row."""
    (number, cells), (number_above, cells_above) = line, above[-1]
    place, label = next((i, cell.strip()) for i, cell in enumerate(cells) if cell.strip())
    column = Sample.of([row[place] for _, row in above if place < len(row)])
    if column.holds(label):
        return False
    is_set_off = number > number_above + 1
    if re.match(_OPENING, label):
        return is_set_off or not any(re.match(_OPENING, cell) for cell in column.cells[:-_MOST])
    is_under_a_total = is_total_label(filled(cells_above)[0])
    is_out_of_place = width > 1 and (column.shape != WORD or label.count(" ") > 3)
    return " " in label and (is_set_off or is_under_a_total or is_out_of_place)
