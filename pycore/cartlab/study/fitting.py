"""Set test rows aside, size a tree by cross-validation on the rest, and score it once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cartlab.arrays import Array, Bools, Indexes
from cartlab.data.table import Column, Table
from cartlab.study import roles
from cartlab.study.leaks import giveaways
from cartlab.study.roles import Task
from cartlab.tree import metrics
from cartlab.tree.base import DecisionTree
from cartlab.tree.estimators import DecisionTreeClassifier, DecisionTreeRegressor
from cartlab.tree.options import one_of
from cartlab.tree.selection import SizeChoice, assign_folds, choose_size

FEWEST_ROWS, DEEPEST, ONE_TEST_ROW_IN = 8, 12, 4
MANY_ROWS = 25_000
"""From here on three folds are each large enough to judge a tree, and are quicker than five."""


@dataclass(frozen=True)
class Study:
    """A tree with everything that went into it.

    Attributes:
        table: All of the table.
        rows: The positions of its rows that have a target. `X`, `y` and `is_test` cover these.
        left_out: Why each column that is neither a feature nor the target is not used.
        giveaways: The columns that predict the target almost perfectly by themselves.
    """

    table: Table
    target: str
    task: Task
    seed: int
    rows: Indexes
    X: Table
    y: Array
    is_test: Bools
    left_out: dict[str, str]
    giveaways: list[str]
    choice: SizeChoice[DecisionTree]

    @cached_property
    def model(self) -> DecisionTree:
        """The tree of the chosen size. It has not seen the test rows."""
        return self.choice.model

    @cached_property
    def predicted(self) -> Array:
        """Its prediction for each test row."""
        return self.model.predict(self.X[self.is_test])

    @property
    def guess(self) -> Array:
        """The baseline's: the commonest class of the training rows, or their mean."""
        return self.model.prediction_at(np.zeros(len(self.predicted), np.intp))

    @cached_property
    def scores(self) -> dict[str, float]:
        """On the test rows: `accuracy`, or `rmse` and `r2`; and the same for the baseline."""
        truth, scores = self.y[self.is_test], {}
        for whose, said in (("", self.predicted), ("baseline_", self.guess)):
            if self.task == "classification":
                scores[f"{whose}accuracy"] = metrics.accuracy(truth, said)
            else:
                scores[f"{whose}rmse"] = metrics.mean_squared_error(truth, said) ** 0.5
                scores[f"{whose}r2"] = metrics.r2(truth, said)
        return scores


def fit_table(
    table: Table,
    target: str,
    *,
    task: Task | None = None,
    drop: Sequence[str] = (),
    keep: Sequence[str] = (),
    seed: int = 1,
    progress: Callable[[float], object] = float,
) -> Study:
    """Predict one column of a table from the others.

    Rows without a target are left out, and so are columns that look like names or row numbers. A
    quarter of the rows are set aside. On the rest a tree is grown to depth 12 at most, and pruned
    by cross-validation with the one-standard-error rule: five folds, or three from 25,000 rows.

    Args:
        table: The data.
        target: The column to predict.
        task: `"classification"` or `"regression"`. By default, numbers are classes if there are two
            of them, or up to ten whole ones that each come up several times.
        drop: Columns to leave out.
        keep: Columns to use even if they look like names or row numbers.
        seed: Picks the test rows and the folds.
        progress: Is called with the share of the work that is done.

    Examples:
        >>> from cartlab import load_cars
        >>> study = fit_table(load_cars(), "mpg")
        >>> study.task, list(study.left_out), study.scores["rmse"] < study.scores["baseline_rmse"]
        ('regression', ['name'], True)
    """
    column = table.column(target := roles.find_name(target, table.names))
    task = task or roles.usual_task(column)
    one_of("task", task, ("classification", "regression"))
    rows = (~column.is_missing).nonzero()[0]
    y = _labels(column, rows, task)
    known = table.drop(target).take(rows)
    left_out = _left_out(table, target, drop, keep)
    X = known.drop(*left_out)

    stratify = task == "classification"
    is_test = assign_folds(y, ONE_TEST_ROW_IN, seed=seed, stratify=stratify) == ONE_TEST_ROW_IN - 1
    model = (DecisionTreeClassifier if stratify else DecisionTreeRegressor)(max_depth=DEEPEST)
    progress(0)
    numbering = [c for c in known.columns if c.name in left_out and c.kind == "numeric"]
    leaks = giveaways(model, Table([*X.columns, *numbering])[~is_test], y[~is_test])
    folds = 3 if len(y) >= MANY_ROWS else 5
    choice: SizeChoice[DecisionTree] = choose_size(
        model, X[~is_test], y[~is_test], folds=folds, seed=seed + 1, progress=progress
    )
    return Study(table, target, task, seed, rows, X, y, is_test, left_out, leaks, choice)


def _labels(column: Column, rows: Indexes, task: Task) -> Array:
    name, n_values = repr(column.name), roles.count_values(column)
    if len(rows) < FEWEST_ROWS:
        raise ValueError(
            f"To grow a tree and test it takes at least {FEWEST_ROWS} rows with a value for "
            f"{name}. This table has {len(rows)}."
        )
    if n_values < 2:
        raise ValueError(f"Every row has the same {name}, so there is nothing to predict.")
    if task == "regression":
        if column.kind != "numeric":
            raise ValueError(
                f"Regression needs numbers, but {name} holds {column.values[rows[0]]!r}."
            )
        return column.values[rows]
    if n_values > roles.MOST_CLASSES:
        way_out = "Use regression" if column.kind == "numeric" else "Choose another target"
        raise ValueError(
            f"{name} has {n_values:,} different values, and the limit is {roles.MOST_CLASSES} "
            f"classes. {way_out}."
        )
    values = column.values[rows]
    if column.kind == "numeric" and not (values % 1).any() and np.abs(values).max() < 2**53:
        return values.astype(np.int64)
    return Column.of(column.name, values, "categorical").values


def _left_out(
    table: Table, target: str, drop: Sequence[str], keep: Sequence[str]
) -> dict[str, str]:
    dropped, kept = ({roles.find_name(n, table.names) for n in names} for names in (drop, keep))
    reasons = {}
    for place, column in enumerate(table.columns):
        name = column.name
        if name != target and name not in kept - dropped:
            reason = roles.reason_to_leave_out(column, is_first=not place)
            reasons[name] = reason or "you left it out" * (name in dropped)
        elif name != target and (reason := roles.past_the_limit(column)):
            raise ValueError(f"{name!r} cannot be used: {reason}.")
    left_out = {name: reason for name, reason in reasons.items() if reason}
    if len(left_out) < len(table.columns) - 1:
        return left_out
    # A lone column that counts up is more likely the x of a small example than a row number.
    if spare := [n for n in left_out if n not in dropped and left_out[n] == roles.NUMBERING]:
        return {name: reason for name, reason in left_out.items() if name not in spare}
    reasons_given = "".join(f" {name!r}: {why}." for name, why in list(left_out.items())[:5])
    raise ValueError(f"There is no column left to predict {target!r} from.{reasons_given}")
