"""Cuts that are being considered: their sides, their lines and their gains."""

from collections.abc import Sequence
from typing import Literal

from cartlab import Ask, Candidate
from cartlab.arrays import Indexes
from cartlab.course.datasets.patterns import CLASSES, Draw
from cartlab.figures.outline import Box, ends_across
from cartlab.figures.views import Line


def sides_of(ask: Ask, data: Draw, rows: Indexes) -> tuple[tuple[int, ...], ...]:
    """The class counts that these training rows would put on the yes side, and on the no side."""
    yes, classes = data.X[str(ask.feature)][rows] <= ask.at_most, data.y[rows]
    return tuple(tuple(map(classes[side].tolist().count, CLASSES.tolist())) for side in (yes, ~yes))


def gains_along(feature: str, splits: Sequence[Candidate]) -> tuple[list[float], list[float]]:
    """One feature's candidate thresholds from low to high, and the gain of each."""
    own = (split for split in splits if split.question.feature == feature)
    pairs = sorted((split.question.at_most or 0.0, split.gain) for split in own)
    return [at for at, _ in pairs], [gain for _, gain in pairs]


def line_across(box: Box, ask: Ask, style: Literal["dashed", "marked"]) -> Line:
    """The cut, from one edge of the rectangle to the other."""
    return Line(*ends_across(box, ask.at_most or 0.0, ask.feature == "x"), style)
