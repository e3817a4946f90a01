"""The choices of the last lesson, and the models that they lead to.

Cutoffs are in per cent. An applicant is refused if their chance of "bad" is above the cutoff.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from cartlab import Column, DecisionTreeClassifier, RandomForestClassifier, Seeded, Table, metrics
from cartlab.arrays import Array, Bools, Floats, Indexes
from cartlab.course.datasets.credit import applicants
from cartlab.figures import Choice, Number
from cartlab.figures.arithmetic import Worked, fixed
from cartlab.figures.resumable import Work
from cartlab.tree.selection import assign_folds

Model = DecisionTreeClassifier | RandomForestClassifier

FOLDS, TREES, TREES_AT_ONCE = 5, 40, 2
MISS = 3
"""The price of approving a bad applicant, where refusing a good one costs 1."""

PROTECTED = ("age", "marital")
PROXIES = ("seniority", "home", "expenses")
LEFT_OUT = {"all": (), "blind": PROTECTED, "strict": PROTECTED + PROXIES, "leaky": ()}
REAL_COLUMNS = {"all": "All 13", "blind": "No age or marital", "strict": "No proxies either"}
MODELS = {
    "1": "No questions",
    **{str(leaves): f"Tree, {leaves} leaves" for leaves in (2, 4, 8, 12, 24, 64)},
    "full": "Tree, fully grown",
    "forest": f"Forest, {TREES} trees",
}
WAITING = "Growing trees, and trying them on applicants they have not seen."

# These open at the lesson's own choice.
COLUMNS = Choice("columns", "Columns", REAL_COLUMNS, default="blind")
MODEL = Choice("model", "Model", MODELS, default="12")
CUTOFF = Number("cutoff", "Cutoff", 0, 100, default=25, unit="{}%")


@cache
def sealed() -> Bools:
    """The test set. It shares no row with the one that the lesson on pruning opened."""
    first: Bools = assign_folds(applicants()[1], FOLDS) == 0
    return first


@cache
def training() -> tuple[Table, Array]:
    """Everyone who is not in the test set."""
    X, y = applicants()
    return X[~sealed()], y[~sealed()]


@cache
def is_bad() -> Bools:
    """Which of them were rated bad."""
    bad: Bools = training()[1] == "bad"
    return bad


@cache
def folds() -> Indexes:
    """Each one's fold."""
    return assign_folds(training()[1], FOLDS, seed=2)


@cache
def held_out() -> Bools:
    """Two of the folds, for when one quick fit will do in place of cross-validation."""
    out: Bools = folds() < 2
    return out


@cache
def features(columns: str) -> Table:
    """What a model may ask about the training rows."""
    X = training()[0].drop(*LEFT_OUT[columns])
    return Table([*X.columns, _reminders()]) if columns == "leaky" else X


def _reminders() -> Column:
    """An invented column that is made from the label, to show leakage."""
    random, bad = Seeded(13), is_bad()
    letters = np.where(bad, random.integers(8, len(bad)), random.uniform(len(bad)) < 0.1)
    return Column.of("reminders", letters)


def chances_of(model: Model, X: Table) -> Floats:
    """Each row's chance of "bad"."""
    return model.predict_proba(X)[:, model.classes_.tolist().index("bad")]


@dataclass(eq=False)
class Trial:
    """A model and its validation, worked out a piece at a time.

    Attributes:
        model: Once finished, it is fitted on all the training rows.
        chances: Each training row's chance of "bad", from trees that did not train on it.
    """

    X: Table
    model: Model
    pieces: int
    chances: Floats = field(default_factory=lambda: np.zeros(len(is_bad())))

    def __post_init__(self) -> None:
        self._work = Work(self._advance)

    def work(self) -> Iterator[float]:
        """Yield the progress before each piece that is left."""
        return self._work.until(self.pieces)

    def finished(self) -> "Trial":
        """Itself, with no work left."""
        self._work.finish(self.pieces)
        return self

    def _advance(self, piece: int) -> None:
        X, y, model = self.X, training()[1], self.model
        if isinstance(model, RandomForestClassifier):
            trees = TREES_AT_ONCE * (piece + 1)
            model.set_params(n_estimators=trees, oob_score=trees == TREES).fit(X, y)
            if trees == TREES:
                self.chances = model.oob_decision_function_[:, model.classes_.tolist().index("bad")]
        elif piece < FOLDS:
            out = folds() == piece
            self.chances[out] = chances_of(model.fit(X[~out], y[~out]), X[out])
        else:
            model.fit(X, y)


@cache
def trial(columns: str, model: str) -> Trial:
    """The one trial of these choices, however far it has got."""
    X = features(columns)
    if model == "forest":
        forest = RandomForestClassifier(min_samples_leaf=10, warm_start=True, random_state=1)
        return Trial(X, forest, TREES // TREES_AT_ONCE)
    if model == "1":
        return Trial(X, DecisionTreeClassifier(min_samples_split=len(X) + 1), FOLDS + 1)
    leaves = None if model == "full" else int(model)
    return Trial(X, DecisionTreeClassifier(max_leaf_nodes=leaves), FOLDS + 1)


def our_trial() -> Trial:
    """The lesson's own choice, finished."""
    return trial(COLUMNS.default, MODEL.default).finished()


def outcomes(bad: Bools, chances: Floats, cutoff: int) -> metrics.Outcomes:
    """The confusion matrix, with "bad" as the positive class."""
    return metrics.outcomes(bad, chances, positive=True, cutoff=cutoff / 100)


def cost_of(result: metrics.Outcomes) -> Worked:
    """What the mistakes cost for every 100 applicants."""
    total, rows = result.cost(1, MISS), sum(result)
    text = fixed(100 * total / rows, 1)
    lines = [
        f"{result.false_positives:,} good refused × 1 + "
        f"{result.false_negatives:,} bad approved × {MISS} = {total:,}",
        f"{total:,} ÷ {rows:,} applicants × 100 = {text}",
    ]
    return Worked(100 * total / rows, text, "\n".join(lines))


def standard_error_of(result: metrics.Outcomes) -> Worked:
    """How far that cost might be off through the luck of who applied."""
    rows = sum(result)
    mean, mean_square = result.cost(1, MISS) / rows, result.cost(1, MISS**2) / rows
    spread = (mean_square - mean**2) ** 0.5
    value = 100 * spread / rows**0.5
    lines = [
        f"each applicant costs 0, 1 or {MISS}",
        f"their spread (standard deviation): {spread:.3f}",
        f"{spread:.3f} ÷ √{rows:,} × 100 ≈ {value:.1f}",
    ]
    return Worked(value, f"{value:.1f}", "\n".join(lines))


def refusing_all(bad: Bools) -> Worked:
    """The cost to beat."""
    return cost_of(outcomes(bad, np.ones(len(bad)), 0))


AGE_BANDS = {"under 25": 0, "25 to 34": 25, "35 to 44": 35, "45 to 54": 45, "over 54": 55}
MARITAL = ("married", "single", "separated", "widow", "divorced")


@cache
def groups(by: str) -> dict[str, Bools]:
    """Which training rows are in each group, by "age" or by "marital"."""
    values = training()[0][by]
    if by == "marital":
        return {name: values == name for name in MARITAL}
    band = np.digitize(values, list(AGE_BANDS.values())[1:])
    return {name: band == place for place, name in enumerate(AGE_BANDS)}
