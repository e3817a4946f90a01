"""Cost-complexity pruning: the curves, the branch about to go and its region, linked."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from cartlab.arrays import distinct
from cartlab.course.common import overgrown as shared
from cartlab.course.common import scores as curves
from cartlab.course.datasets.patterns import STYLE
from cartlab.figures import Action, Number, Panel, Readout, Scene, figure
from cartlab.figures.arithmetic import Worked
from cartlab.figures.views import Axis, Band, Curves, Drag, Patch, Series
from cartlab.tree.pruning import is_pruned_at, weakest_links

PRICE = Number("price", "Price of a leaf", 0.005, 0.3, 0.001)
PRICE_AXIS = Axis("Price of a leaf", 0.9 * PRICE.min, PRICE.max, log=True)
ACCURACY = Axis("Accuracy", 0.4, 1, format="percent", ticks=(0.4, 0.6, 0.8, 1))


class Stage(NamedTuple):
    """A tree on the pruning path, the prices at which it is best, and what it loses next."""

    pruned: shared.Pruned
    start: float
    end: float
    weakest: list[int]


@figure("A price on every leaf", PRICE)
def prune_price(price: float) -> Scene:
    stages, place = _stages(), _place(price)
    pruned, start, end, weakest = stages[place]
    drawing = pruned.drawing
    going = [node for top in weakest for node in shared.subtree(drawing, top)]
    chart = Curves(
        PRICE_AXIS,
        ACCURACY,
        _staircases(),
        [curves.upright(price, ACCURACY)],
        curves.two_marks(price, pruned.train, pruned.validation),
        [Band(start, end, "same tree")],
        Drag(x="price"),
    )
    worth = _worth(pruned, weakest[0]) if weakest else None
    names = " and ".join(f"“{drawing.question(node)}”" for node in weakest)
    plane = pruned.plane([pruned.training_points(shared.rows())], weakest)
    return Scene(
        [
            Panel("", chart, width=5, height=205, phone_height=210),
            Panel("", drawing.tree(marked=going), width=7, height=430, rows=2, phone_height=320),
            Panel("", plane, width=5, height=215, phone_height=210),
        ],
        f"Next to go: {names}, with everything underneath."
        if weakest
        else "Only the root is left.",
        readouts=[*pruned.readouts, Readout("Weakest link’s worth", worth or "–")],
        legend=STYLE.legend,
        actions=[Action("Undo cut", _go_to(place - 1)), Action("Next cut", _go_to(place + 1))],
        facts={
            **pruned.facts,
            "worth": worth,
            "worth_alone": float(drawing.model.tree_.improvement[weakest[:1]].sum()),
            "going_leaves": int(drawing.model.tree_.is_leaf[going].sum()),
            "best": max(stage.pruned.validation for stage in stages),
            "sizes": [stage.pruned.leaves for stage in stages],
        },
    )


@cache
def _stages() -> list[Stage]:
    whole, stages = shared.whole(), []
    links = weakest_links(whole.model.tree_)
    prices = distinct(links).tolist()
    for start, end in zip(prices, [*prices[1:], PRICE.max], strict=True):
        pruned = shared.without(frozenset(is_pruned_at(links, start).nonzero()[0].tolist()))
        due = links == end
        tops = [
            n for n in due.nonzero()[0].tolist() if not (n and due[whole.model.tree_.parent[n]])
        ]
        weakest = [shared.place_in(pruned.drawing, node) for node in tops]
        stages.append(Stage(pruned, max(start, PRICE.min), end, weakest))
    return stages


def _place(price: float) -> int:
    return int(is_pruned_at(np.array([stage.start for stage in _stages()]), price).sum()) - 1


def _go_to(place: int) -> Patch:
    """The lowest price on the slider that gives this tree."""
    if not 0 <= place < len(_stages()):
        return None
    return {
        "price": round(math.ceil(round(_stages()[place].start / PRICE.step, 6)) * PRICE.step, 6)
    }


@cache
def _staircases() -> list[Series]:
    stages = _stages()
    prices = [price for stage in stages for price in (stage.start, stage.end)]
    scores = np.repeat([(s.pruned.train, s.pruned.validation) for s in stages], 2, axis=0)
    return curves.two_curves(prices, scores[:, 0], scores[:, 1], "line")


def _worth(pruned: shared.Pruned, node: int) -> Worked:
    """The impurity that a subtree removes, for each leaf that it adds."""
    tree = pruned.drawing.model.tree_
    branch = shared.subtree(pruned.drawing, node)
    leaves = [other for other in branch if tree.is_leaf[other]]
    removed, extra = float(tree.improvement[branch].sum()), len(leaves) - 1

    def weighted(nodes: list[int]) -> str:
        terms = (f"{tree.size[n]}/{tree.size[0]} × {tree.impurity[n]:.4f}" for n in nodes)
        return " + ".join(terms)

    text = f"{removed / extra:.4f}"
    lines = [
        f"Gini as one leaf: {weighted([node])}",
        f"Gini as {len(leaves)} leaves: {weighted(leaves)}",
        f"the difference: {removed:.4f}",
        f"for each extra leaf: {removed:.4f} ÷ {extra} ≈ {text}",
    ]
    return Worked(removed / extra, text, "\n".join(lines))
