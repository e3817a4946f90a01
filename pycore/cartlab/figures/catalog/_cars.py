"""The real cars table: eight cars to work by hand, and all of them to train and validate on."""

from functools import cache
from typing import NamedTuple

from cartlab import DecisionTreeRegressor, Table, Wording, load_cars
from cartlab.arrays import Array
from cartlab.figures.catalog._overfit import leaves_at
from cartlab.figures.views import Axis
from cartlab.tree.selection import assign_folds

WEIGHT = Axis("Weight (lb)", 1500, 5250)
FEW_WEIGHT, FEW_MPG = Axis("Weight (lb)", 1500, 4750), Axis("Miles per gallon", 8, 36)
WORDING = Wording({"weight_lb": "weight"}, {"weight_lb": "{} lb", "year": "19{}"}, thousands=True)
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
    """The weight and two-digit year of every car whose mpg is known. A third are held out."""
    known = _table()[~_table().column("mpg").is_missing]
    X, y = Table({"weight_lb": known["weight_lb"], "year": known["year"] - 1900}), known["mpg"]
    held = assign_folds(y, 3, stratify=False) == 0
    return Parts(X[~held], y[~held], X[held], y[held])


@cache
def whole_tree() -> DecisionTreeRegressor:
    """A tree grown to the end on the training cars."""
    return DecisionTreeRegressor().fit(parts().X, parts().y)


@cache
def errors_by_depth() -> tuple[list[float], list[float]]:
    """That tree's training and validation errors when it stops at depth 0, 1 and so on."""
    model, (X, y, X_held, y_held) = whole_tree(), parts()
    ends = [leaves_at(model.tree_, depth) for depth in range(model.get_depth() + 1)]
    train, held = (
        model.errors_by_node(rows, truth) / len(truth) for rows, truth in ((X, y), (X_held, y_held))
    )
    return [float(train[e].sum()) for e in ends], [float(held[e].sum()) for e in ends]
