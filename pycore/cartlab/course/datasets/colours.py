"""A reader's own model keeps the course's colours if it has the classes of one of our data sets."""

from cartlab.course.datasets import (
    applicants,
    credit,
    loans,
    mowers,
    patterns,
    penguins,
    policy,
    small_loans,
)
from cartlab.figures.style import UNSTYLED, Style
from cartlab.tree.base import DecisionTree

_DATASETS = (applicants, credit, loans, mowers, patterns, penguins, policy, small_loans)


def colours_for(model: DecisionTree) -> Style:
    """A style with no wording, since the model's features may be any."""
    classes = vars(model).get("classes_", ())
    known = (dataset.STYLE for dataset in _DATASETS if dataset.STYLE.knows(classes))
    return Style(classes=next(known, UNSTYLED).classes)
