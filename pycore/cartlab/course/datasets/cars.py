"""The real cars table: eight cars to work by hand, and all of them to train and validate on."""

from functools import cache
from typing import NamedTuple

from cartlab import DecisionTreeRegressor, Table, load_cars
from cartlab.arrays import Array
from cartlab.figures.style import Style
from cartlab.figures.views import Axis
from cartlab.tree import selection


class _Style(Style):
    """Weights have a comma after the thousands, and years do not."""

    def value(self, feature: str | int, value: float | str) -> str:
        text = super().value(feature, value)
        return text.replace(",", "") if feature == "year" else text


WEIGHT = Axis("Weight (lb)", 1500, 5250)
FEW_WEIGHT, FEW_MPG = Axis("Weight (lb)", 1500, 4750), Axis("Miles per gallon", 8, 36)
STYLE = _Style({"weight_lb": "weight"}, {"weight_lb": "{} lb"}, thousands=True)
MPG = "{} mpg"

_FEW = [188, 24, 27, 178, 282, 0, 94, 76]


class Parts(NamedTuple):
    """Rows to train on, and rows to validate on."""

    X: Table
    y: Array
    X_held: Table
    y_held: Array


@cache
def _table() -> Table:
    return load_cars()


@cache
def few() -> tuple[Table, Array]:
    """Eight cars from light to heavy, picked so that their means are whole numbers."""
    return _table().select("weight_lb", "mpg").take(_FEW).split_off("mpg")


@cache
def parts() -> Parts:
    """The weight and year of every car whose mpg is known. A third are held out."""
    known = _table()[~_table().column("mpg").is_missing]
    X, y = known.select("weight_lb", "year"), known["mpg"]
    held = selection.assign_folds(y, 3, stratify=False) == 0
    return Parts(X[~held], y[~held], X[held], y[held])


@cache
def whole_tree() -> DecisionTreeRegressor:
    """A tree grown to the end on the training cars."""
    return DecisionTreeRegressor().fit(parts().X, parts().y)


@cache
def errors_by_depth() -> tuple[list[float], list[float]]:
    """That tree's training and validation errors when it stops at depth 0, 1 and so on."""
    model, (X, y, X_held, y_held) = whole_tree(), parts()
    tree, deepest = model.tree_, model.get_depth()
    train, held = (
        selection.errors_by_depth(tree, model.errors_by_node(rows, truth), deepest) / len(truth)
        for rows, truth in ((X, y), (X_held, y_held))
    )
    return train.tolist(), held.tolist()
