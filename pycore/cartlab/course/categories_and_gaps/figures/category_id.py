"""File the loans in drawers at random. The more drawers, the better that column looks."""

from collections import Counter
from functools import cache

from cartlab import DecisionTreeClassifier, Seeded, Table, impurity
from cartlab.arrays import Array, Indexes
from cartlab.course.datasets import small_loans as small
from cartlab.data.showing import counted
from cartlab.figures import Choice, Number, Panel, Readout, Scene, figure
from cartlab.figures.arithmetic import (
    Worked,
    after_line,
    fixed,
    gain_line,
    impurity_line,
    share_correct,
    share_of,
)
from cartlab.figures.drawing import Drawing
from cartlab.figures.views import Bar, Bars, Tree

_LOANS, _REFILINGS = 40, 25


@figure(
    "A column that means nothing",
    Number("drawers", "Drawers", 2, _LOANS),
    Choice("branches", "Branches", {"multiway": "One per category", "binary": "Yes or no"}),
)
def category_id(drawers: int, branches: str) -> Scene:
    _, y = small.loans()
    filed = Table({"drawer": [f"{row % drawers + 1:02}" for row in range(_LOANS)]})
    model = _stump(branches).fit(filed, y)
    gain, predicted = _gain(model), model.predict(filed)
    gains = {**_real_gains(branches), "drawer": gain}
    ranking = sorted(gains, key=lambda feature: -round(gains[feature], 9))
    bars = [
        Bar(name, [("accent" if name == "drawer" else "muted", gains[name])], gains[name])
        for name in ranking
    ]
    accuracy = share_correct(predicted, y, "loans", 1)
    refiled = _refiled_accuracy(predicted, y)
    place = ("first", "second", "third", "last")[ranking.index("drawer")]
    return Scene(
        [
            Panel("Gini gain of each column", Bars(bars, max=0.5), height=150, phone_height=130),
            Panel(
                "The stump that asks about the drawer",
                _tree(model, gain),
                height=160,
                phone_height=150,
            ),
        ],
        f"With {drawers} drawers, that column ranks {place} of the four.",
        readouts=[Readout("Training accuracy", accuracy), Readout("After filing afresh", refiled)],
        legend=small.LEGEND,
        facts={
            "gain": gain,
            "credit": gains["credit"],
            "ranking": ranking,
            "accuracy": accuracy,
            "refiled": refiled,
            "leaves": model.get_n_leaves(),
        },
    )


def _stump(branches: str) -> DecisionTreeClassifier:
    return DecisionTreeClassifier(max_depth=1, categorical_split=branches)


@cache
def _real_gains(branches: str) -> dict[str, Worked]:
    X, y = small.loans()
    return {name: _gain(_stump(branches).fit(X.select(name), y)) for name in small.FEATURES}


def _gain(stump: DecisionTreeClassifier) -> Worked:
    """Its gain, with one line of working for all the branches that have the same counts."""
    parent, *children = stump.tree_.value.astype(int).tolist()
    before, gain = stump.tree_.impurity.item(0), stump.tree_.gain.item(0)
    lines, sides = [f"before: {impurity_line(parent, 'gini', before)}"], []
    for counts, times in Counter(map(tuple, children)).items():
        own = impurity(counts)
        branches = counted(times, "branch", "branches")
        lines.append(f"{branches}: {impurity_line(counts, 'gini', own)}")
        sides.append((times * sum(counts), own))
    after = abs(before - gain)
    lines += [after_line(sides, _LOANS, after), gain_line(before, after, gain)]
    return Worked(gain, fixed(gain), "\n".join(lines))


def _tree(stump: DecisionTreeClassifier, gain: Worked) -> Tree:
    """A list of up to 20 drawers does not fit in a node, so the root counts them."""
    tree, ask = Drawing(stump, small.STYLE).tree(), stump.question_at(0)
    tree.nodes[0].working = gain.working
    if ask is not None and len(listed := ask.one_of or ()) > 3:
        tree.nodes[0].detail = f"is on a list of {len(listed)}?"
    return tree


@cache
def _refilings() -> Indexes:
    """For each fresh filing, the loan whose place each loan takes."""
    return Seeded(1).uniform(_REFILINGS * _LOANS).reshape(_REFILINGS, _LOANS).argsort(kind="stable")


def _refiled_accuracy(predicted: Array, y: Array) -> Worked:
    right = (predicted == "safe")[_refilings()] == (y == "safe")
    what = f"predictions correct, over {_REFILINGS} fresh filings of the {_LOANS} loans"
    return share_of(int(right.sum()), right.size, what, 1)
