"""Drag one cut across the households, with the gain of every cut under it."""

from functools import cache

import numpy as np

from cartlab.figures import Panel, Readout, Scene, figure
from cartlab.figures.arithmetic import impurity_of, weighted_impurity_of
from cartlab.figures.catalog import _mowers as mowers
from cartlab.figures.views import Axis, Bag, Curves, Dot, Dots, Drag, Line, Mark, Series, tone_of

GAIN = Axis("Gain", 0, 0.18, ticks=(0, 0.05, 0.1, 0.15))


@figure("One cut through 24 households", *mowers.CUT)
def mower_split(feature: str, income: float, lot: float) -> Scene:
    ask = mowers.question(feature, income, lot)
    at, column = ask.threshold or 0.0, str(ask.feature)
    drawing, gain = mowers.stump(ask), mowers.gain(ask)
    root, *sides = drawing.model.tree_.value
    before, after = impurity_of(root), weighted_impurity_of(sides)

    plane = mowers.draggable(ask)
    curve = Curves(
        mowers.AXES[column],
        GAIN,
        _gain_curve(column),
        [Line(at, GAIN.min, at, GAIN.max, "dashed")],
        [Mark(at, gain, gain.text)],
        drag=Drag(x=feature),
    )
    side = drawing.model.apply(mowers.X) - 1
    bags = [
        Bag(
            f"{answer}: {mowers.WORDING.condition(ask, branch)}",
            [Dot(row, tone_of(mowers.y[row])) for row in (side == branch).nonzero()[0].tolist()],
            impurity_of(sides[branch]),
            "Gini",
        )
        for branch, answer in enumerate(("Yes", "No"))
    ]
    return Scene(
        [
            Panel("", plane, width=7, height=280, phone_height=250),
            Panel("", curve, width=7, height=160, phone_height=140),
            Panel("", Dots(bags, 23, ["owner", "nonowner"]), width=5, height=280, phone_height=140),
            Panel("", drawing.tree(), width=5, height=160, phone_height=130),
        ],
        mowers.sides(ask),
        readouts=[
            Readout("Gini before", before),
            Readout("Gini after", after),
            Readout("Gain", gain),
        ],
        legend=mowers.LEGEND,
        facts={
            "gain": gain,
            "before": before,
            "after": after,
            "feature": feature,
            "threshold": at,
            "yes": [int(sides[0][1]), int(sides[0][0])],
            "no": [int(sides[1][1]), int(sides[1][0])],
            "best": max(_gain_curve(column)[1].y),
            "candidates": len(_gain_curve(column)[1].x),
        },
    )


@cache
def _gain_curve(column: str) -> list[Series]:
    """The gain is level from one household's value to the next; the candidates sit halfway."""
    splits = [split for split in mowers.candidates("gini") if split.question.feature == column]
    thresholds, gains = zip(
        *sorted((s.question.at_most or 0.0, s.gain) for s in splits), strict=True
    )
    return [
        Series("", np.unique(mowers.X[column]), [*gains, 0.0], "muted", style="steps"),
        Series("", thresholds, gains, "ink", style="dots"),
    ]
