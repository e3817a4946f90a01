"""One overgrown tree, small enough to read, for the reader to prune in three ways."""

from collections.abc import Collection
from functools import cache, lru_cache
from typing import NamedTuple

from cartlab import DecisionTreeClassifier
from cartlab.course.common.scores import score_readouts
from cartlab.course.datasets import patterns
from cartlab.figures import Readout
from cartlab.figures.arithmetic import Worked
from cartlab.figures.drawing import Drawing
from cartlab.figures.views import Key, Plane, Points

LEGEND = [*patterns.STYLE.legend, Key("validation", "muted", "faint")]


class Pruned(NamedTuple):
    """A tree with its scores."""

    drawing: Drawing
    train: Worked
    validation: Worked
    leaves: int

    @staticmethod
    def of(model: DecisionTreeClassifier, rows: patterns.Draw) -> "Pruned":
        """Score a model on both sets of points."""
        drawing = Drawing(model, patterns.STYLE)
        return Pruned(
            drawing,
            drawing.accuracy(rows.X, rows.y, "training points", 1),
            drawing.accuracy(rows.X_held, rows.y_held, "validation points", 1),
            model.get_n_leaves(),
        )

    @property
    def readouts(self) -> list[Readout]:
        """The headline numbers."""
        return [*score_readouts(self.train, self.validation), Readout("Leaves", self.leaves)]

    @property
    def facts(self) -> dict[str, float]:
        """The same numbers, for the lesson."""
        return {"train": self.train, "validation": self.validation, "leaves": self.leaves}

    def plane(self, points: list[Points], marked: Collection[int] = ()) -> Plane:
        """The tree's regions under some points, with the regions of the marked nodes outlined."""
        return self.drawing.plane(patterns.X_AXIS, patterns.Y_AXIS, points, marked=marked)

    def training_points(self, rows: patterns.Draw) -> Points:
        """The points that it learned from."""
        return self.drawing.points("training points", rows.X, rows.y)

    def validation_points(self, rows: patterns.Draw) -> Points:
        """The points that it has not seen, drawn hollow."""
        return self.drawing.points("validation points", rows.X_held, rows.y_held, "faint")


def rows() -> patterns.Draw:
    """80 points to train on and 120 to validate on."""
    return patterns.draw("moons", 0.25, 36, 80, 120)


@cache
def whole() -> Drawing:
    """The tree grown until every leaf is pure."""
    return Drawing(DecisionTreeClassifier().fit(rows().X, rows().y), patterns.STYLE)


@lru_cache(maxsize=64)
def without(nodes: frozenset[int]) -> Pruned:
    """The tree in which these nodes of the whole one are leaves."""
    return Pruned.of(whole().model.prune(*nodes), rows())


def subtree(drawing: Drawing, node: int) -> list[int]:
    """A node and everything under it."""
    nodes: list[int] = drawing.model.tree_.under(node).nonzero()[0].tolist()
    return nodes


def place_in(drawing: Drawing, node: int) -> int:
    """The number that a node of the whole tree has in a pruned one."""
    return drawing.links.index(whole().links[node])
