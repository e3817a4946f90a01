"""A cut that is being considered, inside one rectangle of the plane."""

from typing import Literal

from cartlab import Ask
from cartlab.arrays import Indexes
from cartlab.figures.catalog._points import CLASSES, Draw
from cartlab.figures.outline import Box, ends_across
from cartlab.figures.views import Line


def sides_of(ask: Ask, data: Draw, rows: Indexes) -> list[list[int]]:
    """The class counts that these training rows would put on the yes side, and on the no side."""
    yes, classes = data.X[str(ask.feature)][rows] <= ask.at_most, data.y[rows]
    return [[int((classes[side] == name).sum()) for name in CLASSES] for side in (yes, ~yes)]


def line_across(box: Box, ask: Ask, style: Literal["dashed", "marked"]) -> Line:
    """The cut, from one edge of the rectangle to the other."""
    return Line(*ends_across(box, ask.at_most or 0.0, ask.feature == "x"), style)
