"""What the two searches of numbers share: missing values, and where a threshold goes."""

import numpy as np

from cartlab.arrays import Array, Bools, Floats, Indexes
from cartlab.tree.core.questions import AT_MOST, IS_MISSING, LARGEST, UNSEEN, Questions

_ORDINARY = np.array([[AT_MOST], [2], [UNSEEN], [LARGEST]], np.intp)
_POWERS_OF_TEN = np.array([float(10**power) for power in range(23)])  # all that are exact


def columns_to_search(X: Array, features: Indexes, has_missing: Bools) -> tuple[Indexes, Array]:
    """Each column's feature, and its values (columns, rows).

    A feature with missing values gets two columns: one with those above every number, and one with
    them below. Cutting both everywhere tries each threshold with the missing rows on either side.
    """
    feature = features.repeat(1 + has_missing[features])
    values = X.T[feature]
    for column in has_missing[feature].nonzero()[0].tolist():
        is_second = column > 0 and feature[column - 1] == feature[column]
        values[column, np.isnan(values[column])] = -np.inf if is_second else np.inf
    return feature, values


def questions_between(feature: Indexes, values: Array) -> Questions:
    """The questions for some cuts. `values` (4, cuts) has the node's lowest value, the last on the
    left, the first on the right and the node's highest. Any that is not finite is missing."""
    values = values.astype(np.float64, copy=False)
    kind, n_branches, missing_branch, other_branch = _ORDINARY.repeat(len(feature), axis=1)
    if np.count_nonzero(is_known := np.isfinite(values)) < values.size:
        parts_missing = ~(is_known[1] & is_known[2])
        kind[parts_missing], values[1:3, parts_missing] = IS_MISSING, np.inf
        missing_branch[~is_known[3]] = 1
        missing_branch[~is_known[0] | parts_missing] = 0
    return Questions(kind, feature, values[1], n_branches, missing_branch, other_branch, values[2])


def move_to_midpoints(questions: Questions) -> None:
    """Move thresholds halfway to the next value, in twelve digits where that still parts them."""
    cuts = np.isfinite(questions.next_value).nonzero()[0]
    low, high = questions.threshold[cuts], questions.next_value[cuts]
    middle = low / 2 + high / 2  # low + high could overflow
    short = _twelve_digits(middle)
    middle = np.where((low <= middle) & (middle < high), middle, low)
    questions.threshold[cuts] = np.where((low <= short) & (short < high), short, middle)
    questions.next_value[cuts] = np.inf


def _twelve_digits(values: Floats) -> Floats:
    decimals = 11 - np.floor(np.log10(np.abs(values) + (values == 0))).astype(np.intp)
    scale = _POWERS_OF_TEN.take(decimals, mode="clip")
    short: Floats = np.rint(values * scale) / scale
    for extreme in ((decimals < 0) | (decimals >= len(_POWERS_OF_TEN))).nonzero()[0]:
        short[extreme] = float(f"{values[extreme]:.12g}")
    return short
