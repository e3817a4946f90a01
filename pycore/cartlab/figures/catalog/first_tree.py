"""The home page's tree: one slider and a point to move."""

from cartlab.figures import Number, Panel, Point, Scene, figure
from cartlab.figures.catalog._points import CLASSES, X_AXIS, Y_AXIS, draw, fitted
from cartlab.figures.catalog._route import route_in_words
from cartlab.figures.views import Drag, Mark, Plane, legend_of

_DRAW = ("moons", 0.0, 4)


@figure(
    "A tree that has learned to tell blue from orange",
    Number("depth", "Questions per point", 1, 5, default=3),
    Point("point", "A new point (x, y)", -2, 2, 0.01, default=(-0.3, -1.65)),
)
def first_tree(depth: int, point: tuple[float, float]) -> Scene:
    data, drawing = draw(*_DRAW), fitted(*_DRAW, depth)
    model = drawing.model
    path, prediction = model.decision_path([point])[0], model.predict([point]).item()
    plane = Plane(
        X_AXIS,
        Y_AXIS,
        [drawing.points("training points", data.X, data.y)],
        drawing.regions(X_AXIS, Y_AXIS, marked=path[-1:]),
        drawing.cuts(X_AXIS, Y_AXIS),
        [Mark(*point, "drag me")],
        Drag(point="point"),
    )
    return Scene(
        [
            Panel("", plane, width=5, height=340, phone_height=300),
            Panel("", drawing.tree(path=path), width=7, height=340, phone_height=300),
        ],
        route_in_words(drawing, path, prediction),
        legend=legend_of(CLASSES),
        facts={"prediction": prediction, "points": len(data.y)},
    )
