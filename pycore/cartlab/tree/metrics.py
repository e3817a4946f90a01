"""Ways to score predictions."""

from typing import Any, NamedTuple

import numpy as np

from cartlab.arrays import Array, Bools, Floats, Indexes
from cartlab.tree.labels import read_labels, read_numbers, read_weights


def agree(truth: Array, predicted: Array) -> Bools:
    """Which labels match. Text against numbers is a mistake, not a score of zero."""
    if len(truth) and isinstance(truth[0], str) != isinstance(predicted[0], str):
        raise ValueError(
            f"y holds labels such as {truth.item(0)!r}, but the predictions are such as "
            f"{predicted.item(0)!r}."
        )
    same: Bools = truth == predicted
    return same


def accuracy(y: Any, predicted: Any, sample_weight: Any = None) -> float:
    """The share of predictions that are right.

    Examples:
        >>> accuracy(["a", "a", "b", "b"], ["a", "b", "b", "b"])
        0.75
    """
    return _mean(agree(*_both_labels(y, predicted)), sample_weight)


def mean_squared_error(y: Any, predicted: Any, sample_weight: Any = None) -> float:
    """The average squared miss."""
    n_rows = len(predicted)
    return _mean((read_numbers(y, n_rows) - read_numbers(predicted, n_rows)) ** 2, sample_weight)


def r2(y: Any, predicted: Any, sample_weight: Any = None) -> float:
    """The share of the variance that the predictions explain."""
    truth = read_numbers(y, len(predicted))
    error = mean_squared_error(truth, predicted, sample_weight)
    variance = _mean((truth - _mean(truth, sample_weight)) ** 2, sample_weight)
    return 1 - error / variance if variance else float(error == 0)


USUAL_SCORE = {"classifier": accuracy, "regressor": r2}


def confusion_matrix(y: Any, predicted: Any, classes: Any = None) -> Indexes:
    """Counts with a row per true class and a column per predicted class, sorted unless given.

    Examples:
        >>> confusion_matrix(["a", "a", "b"], ["a", "b", "b"]).tolist()
        [[1, 1], [0, 1]]
    """
    truth, guess = (labels.tolist() for labels in _both_labels(y, predicted))
    found = {*truth, *guess}
    place = {label: i for i, label in enumerate(sorted(found) if classes is None else classes)}
    if unlisted := found - place.keys():
        raise ValueError(f"classes lacks {min(unlisted)!r}.")
    counts = np.zeros((len(place), len(place)), np.intp)
    np.add.at(counts, ([place[label] for label in truth], [place[label] for label in guess]), 1)
    return counts


class Outcomes(NamedTuple):
    """The four cells of a two-class confusion matrix. A ratio with nothing under it is 0."""

    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int

    @property
    def precision(self) -> float:
        """Of the rows predicted positive, the share that are."""
        return self.true_positives / (self.true_positives + self.false_positives or 1)

    @property
    def recall(self) -> float:
        """Of the positive rows, the share predicted so."""
        return self.true_positives / (self.true_positives + self.false_negatives or 1)

    @property
    def false_positive_rate(self) -> float:
        """Of the negative rows, the share predicted positive."""
        return self.false_positives / (self.false_positives + self.true_negatives or 1)

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall."""
        hits = 2 * self.true_positives
        return hits / (hits + self.false_positives + self.false_negatives or 1)

    def cost(self, false_positive: float, false_negative: float) -> float:
        """The total cost of the mistakes, at these prices."""
        return false_positive * self.false_positives + false_negative * self.false_negatives


def outcomes(y: Any, probability: Any, *, positive: Any, cutoff: float = 0.5) -> Outcomes:
    """Predict `positive` wherever its probability is above the cutoff, and count the results.

    Examples:
        >>> result = outcomes(["bad", "bad", "good"], [0.9, 0.4, 0.2], positive="bad")
        >>> result.precision, result.recall
        (1.0, 0.5)
    """
    actual, probability = _scored(y, probability, positive)
    said = probability > cutoff
    cells = (said & actual, said & ~actual, ~said & actual, ~said & ~actual)
    return Outcomes(*(int(cell.sum()) for cell in cells))


class RocCurve(NamedTuple):
    """The two rates as the cutoff falls past each distinct probability, from (0, 0) to (1, 1)."""

    false_positive_rate: Floats
    true_positive_rate: Floats
    lowest_flagged: Floats

    @property
    def auc(self) -> float:
        """The area under the curve."""
        height = (self.true_positive_rate[1:] + self.true_positive_rate[:-1]) / 2
        return float((np.diff(self.false_positive_rate) * height).sum())


def roc_curve(y: Any, probability: Any, *, positive: Any) -> RocCurve:
    """The ROC curve of the probabilities given to the class `positive`.

    Examples:
        >>> roc_curve([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8], positive=1).auc
        0.75
    """
    actual, probability = _scored(y, probability, positive)
    if actual.all() or not actual.any():
        raise ValueError(f"A ROC curve needs rows that are {positive!r} and rows that are not.")
    levels, level = np.unique(-probability, return_inverse=True)
    false, true = (np.append(0, np.bincount(level, rows).cumsum()) for rows in (~actual, actual))
    return RocCurve(false / false[-1], true / true[-1], np.append(np.inf, -levels))


def _both_labels(y: Any, predicted: Any) -> tuple[Array, Array]:
    return read_labels(y, len(predicted)), read_labels(predicted, len(predicted))


def _scored(y: Any, probability: Any, positive: Any) -> tuple[Bools, Floats]:
    n_rows = len(probability)
    return agree(read_labels(y, n_rows), np.array([positive])), read_numbers(probability, n_rows)


def _mean(values: Array, sample_weight: Any) -> float:
    if not len(values):
        raise ValueError("There are no rows to score.")
    return float(np.average(values, weights=read_weights(sample_weight, len(values))))
