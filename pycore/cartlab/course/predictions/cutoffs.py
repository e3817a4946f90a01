"""One tree's chances of default, and what acting on them does to the held-out loans.

Cutoffs are in per cent. A loan is denied if its chance is above the cutoff.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from cartlab import DecisionTreeClassifier, metrics
from cartlab.arrays import Bools, Floats, distinct
from cartlab.course.common.cutoff_handle import STOPS, handle
from cartlab.course.datasets import loans
from cartlab.figures import Number
from cartlab.figures.arithmetic import Worked, share_of
from cartlab.figures.views import Axis, Cell, Curves, Matrix, Series

DEPTH = 3
CUTOFF = Number("cutoff", "Cutoff", 0, 100, default=50, unit="{}%")
CHANCE = Axis("The leaf’s probability of default", 0, 1, format="percent")
DEFAULTED, REPAID = loans.STYLE.tone("defaulted"), loans.STYLE.tone("repaid")


class Leaf(NamedTuple):
    """A leaf's probability of default, and what became of the held-out loans that reach it."""

    chance: float
    defaulted: int
    repaid: int


@cache
def model(depth: int = DEPTH) -> DecisionTreeClassifier:
    """The tree, or its top levels."""
    if depth < DEPTH:
        return model().prune_to_depth(depth)
    return DecisionTreeClassifier(max_depth=DEPTH, min_samples_leaf=50).fit(*loans.training())


@cache
def scored(depth: int) -> tuple[Bools, Floats]:
    """Whether each held-out loan defaulted, and the probability that the tree gave to that."""
    X, y = loans.held_out()
    column = model(depth).classes_.tolist().index("defaulted")
    return y == "defaulted", model(depth).predict_proba(X)[:, column]


@cache
def leaves(depth: int = DEPTH) -> list[Leaf]:
    """The leaves, safest first."""
    defaulted, chances = scored(depth)
    groups = ((chance, defaulted[chances == chance]) for chance in distinct(chances).tolist())
    return [Leaf(chance, int(own.sum()), int((~own).sum())) for chance, own in groups]


@cache
def outcomes(cutoff: int, depth: int = DEPTH) -> metrics.Outcomes:
    """The confusion matrix at a cutoff, with a default as the positive class."""
    return metrics.outcomes(*scored(depth), positive=True, cutoff=cutoff / 100)


def recall_of(result: metrics.Outcomes) -> Worked:
    """The share of the defaults that are caught."""
    caught = result.true_positives
    return share_of(caught, caught + result.false_negatives, "defaults were caught")


def accuracy_of(result: metrics.Outcomes) -> Worked:
    """The share of the decisions that are right."""
    right = result.true_positives + result.true_negatives
    return share_of(right, sum(result), "loans were decided correctly")


def columns(depth: int = DEPTH) -> Curves:
    """A column of held-out loans for each leaf, standing at its probability."""
    chances, defaulted, repaid = zip(*leaves(depth), strict=True)
    totals = [bad + good for bad, good in zip(defaulted, repaid, strict=True)]
    return Curves(
        CHANCE,
        Axis("Loans", 0, round(1.3 * max(totals)), format="whole"),
        [
            Series("defaulted", chances, totals, DEFAULTED, style="bars", low=repaid, width=0.025),
            Series("repaid", chances, repaid, REPAID, style="bars", width=0.025),
        ],
    )


def columns_with_cutoff(cutoff: int, depth: int = DEPTH) -> Curves:
    """The columns, with a cutoff to drag across them."""
    chart = columns(depth)
    chart.lines, chart.stops = [handle(cutoff, chart.y.max)], STOPS
    return chart


def confusion(cutoff: int, depth: int = DEPTH) -> Matrix:
    """The confusion matrix, with its columns on the same sides as the loans of the chart."""
    approved = [leaf for leaf in leaves(depth) if leaf.chance <= cutoff / 100]
    return matrix(
        [
            Decision("Approved", approved, "missed", "welcomed"),
            Decision("Denied", leaves(depth)[len(approved) :], "caught", "false alarms"),
        ]
    )


class Decision(NamedTuple):
    """A column of a matrix: its leaves, and what to call their defaulted and repaid loans."""

    name: str
    leaves: Sequence[Leaf]
    if_defaulted: str
    if_repaid: str


def matrix(decisions: Sequence[Decision]) -> Matrix:
    """What became of the loans, against what was decided."""
    bad = [[leaf.defaulted for leaf in decision.leaves] for decision in decisions]
    good = [[leaf.repaid for leaf in decision.leaves] for decision in decisions]
    return Matrix(
        ["Defaulted", "Repaid"],
        [decision.name for decision in decisions],
        [
            _cells(bad, [decision.if_defaulted for decision in decisions], DEFAULTED),
            _cells(good, [decision.if_repaid for decision in decisions], REPAID),
        ],
    )


def _cells(counts: Sequence[Sequence[int]], notes: Sequence[str], tone: int) -> list[Cell]:
    whole = sum(map(sum, counts))
    return [
        Cell(_total(own), note, tone, sum(own) / whole)
        for own, note in zip(counts, notes, strict=True)
    ]


def _total(by_leaf: Sequence[int]) -> Worked:
    text = f"{sum(by_leaf):,}"
    if len(by_leaf) < 2:
        working = f"All {text} are in one leaf." if by_leaf else "No leaf gets this decision."
    else:
        working = f"Leaf by leaf:\n{' + '.join(f'{count:,}' for count in by_leaf)} = {text}"
    return Worked(sum(by_leaf), text, working)
