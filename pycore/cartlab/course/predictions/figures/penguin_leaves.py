"""Move a new penguin among the measured ones, and read the probabilities of its leaf."""

from dataclasses import replace
from functools import cache

from cartlab import DecisionTreeClassifier, load_penguins
from cartlab.course.datasets.penguins import NAMES, STYLE
from cartlab.course.predictions import vote_bars as votes
from cartlab.figures import Number, Panel, Readout, Scene, figure
from cartlab.figures.drawing import Drawing
from cartlab.figures.views import Axis, Drag, Mark, Plane

FLIPPER, BILL = Axis("Flipper length (mm)", 168, 234), Axis("Bill length (mm)", 30, 62)


@figure(
    "Which species is the new penguin?",
    Number("flipper", "Flipper length", 170, 232, default=188, unit="{} mm"),
    Number("bill", "Bill length", 31, 61, 0.5, default=37, unit="{} mm"),
)
def penguin_leaves(flipper: int, bill: float) -> Scene:
    drawing, plane = fitted_tree()
    model = drawing.model
    path = model.decision_path([[flipper, bill]])[0]
    in_leaf = model.tree_.value[path[-1]].astype(int).tolist()
    counts = dict(zip(model.classes_.tolist(), in_leaf, strict=True))
    shares, winner = votes.shares(counts, "penguins"), model.predict([[flipper, bill]]).item()
    plane = replace(
        plane,
        regions=drawing.regions(FLIPPER, BILL, marked=path[-1:]),
        marks=[Mark(flipper, bill, "new penguin")],
    )
    mix = ", ".join(f"{count} {name}" for name, count in counts.items())
    return Scene(
        [
            Panel("", plane, width=6, height=378, rows=2, phone_height=260),
            Panel(
                "Probabilities",
                votes.bars(shares, winner, STYLE),
                width=6,
                height=130,
                phone_height=95,
            ),
            Panel("", drawing.tree(path=path), width=6, height=240, phone_height=190),
        ],
        f"The new penguin’s leaf holds {mix}.",
        readouts=[Readout("Penguins in its leaf", sum(in_leaf)), Readout("Prediction", winner)],
        legend=STYLE.legend,
        facts={
            "prediction": winner,
            "probability": shares[winner],
            "counts": counts,
            "size": sum(in_leaf),
            "penguins": int(model.tree_.size[0]),
        },
    )


@cache
def fitted_tree() -> tuple[Drawing, Plane]:
    X, y = load_penguins().select(*NAMES, "species").split_off("species")
    measured = ~(X.columns[0].is_missing | X.columns[1].is_missing)
    X, y = X.take(measured), y[measured]
    drawing = Drawing(DecisionTreeClassifier(max_depth=2).fit(X, y), STYLE)
    points, cuts = drawing.points("penguins", X, y), drawing.cuts(FLIPPER, BILL)
    return drawing, Plane(FLIPPER, BILL, [points], lines=cuts, drag=Drag("flipper", "bill"))
