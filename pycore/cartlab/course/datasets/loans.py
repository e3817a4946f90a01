"""The 2,000 synthetic loans that the course trains on, and the 2,000 that it holds out."""

from functools import cache

from cartlab import Table, make_loans
from cartlab.arrays import Array
from cartlab.figures.style import BLUE, ORANGE, Style

STYLE = Style(
    {"credit_score": "credit score"},
    {"income": "${}", "debt": "${}", "amount": "${}"},
    thousands=True,
    classes={"repaid": BLUE, "defaulted": ORANGE},
)
LEGEND = STYLE.legend


@cache
def training(*, junk: bool = False) -> tuple[Table, Array]:
    """The features and outcomes to learn from."""
    return make_loans(seed=1, junk=junk).split_off("outcome")


@cache
def held_out(*, junk: bool = False) -> tuple[Table, Array]:
    """A second draw."""
    return make_loans(seed=2, junk=junk).split_off("outcome")
