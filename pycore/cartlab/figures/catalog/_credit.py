"""The real credit table."""

from functools import cache

from cartlab import Table, load_credit
from cartlab.arrays import Array
from cartlab.figures.views import legend_of

LEGEND = legend_of(["good", "bad"])


@cache
def applicants() -> tuple[Table, Array]:
    """The features, and whether each applicant's credit was rated good or bad."""
    return load_credit().split_off("status")
