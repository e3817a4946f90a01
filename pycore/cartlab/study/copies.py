"""Tell rows that were copied from rows that are alike by chance."""

from collections.abc import Sequence

import numpy as np

from cartlab.arrays import Indexes
from cartlab.study.profile import Profile

_FEWEST_ORIGINALS = 10


def alike_rows(features: Sequence[Profile]) -> tuple[Indexes, float]:
    """A number per row that equal rows share; and the chance that two rows are equal anyway.

    The chance takes the columns as independent, but for those that follow from the ones before.
    """
    n_rows = len(features[0].column)
    kind, n_kinds, chance = np.zeros(n_rows, np.intp), 1, 1.0
    for column in sorted(features, key=lambda column: -column.n_values):
        pairs = kind.astype(np.int64) * (column.n_values + 1) + column.codes
        kinds, kind = np.unique(pairs, return_inverse=True)
        if len(kinds) > n_kinds:
            n_kinds, chance = len(kinds), chance * _chance_of_a_match(column)
        if n_kinds == n_rows:
            break
    return kind, chance


def copies_among(features: Sequence[Profile]) -> Indexes | None:
    """A number per row that its copies share, if there are more equal rows than chance explains."""
    kind, chance = alike_rows(features)
    counts = np.bincount(kind).astype(np.float64)
    if len(counts) < _FEWEST_ORIGINALS or 4 * counts.max() > len(kind):
        return None
    equal_pairs = (counts * (counts - 1)).sum() / 2
    by_chance = chance * len(kind) * (len(kind) - 1) / 2
    all_repeat_alike = np.gcd.reduce(counts.astype(np.int64)) > 1
    beyond_chance = (1.3 if all_repeat_alike else 3) * by_chance + 3 * by_chance**0.5
    return kind if equal_pairs > beyond_chance else None


def _chance_of_a_match(column: Profile) -> float:
    """Measurements at uneven steps match only where one value is common, such as 0 or a gap."""
    shares = np.bincount(column.codes) / len(column.codes)
    if column.is_numeric and column.n_values >= 20:
        steps = np.diff(column.distinct)
        is_a_grid = 4 * (steps < 1.5 * steps.min()).sum() > len(steps)
        shares = shares if is_a_grid else shares[shares > max(0.05, 3 / column.n_values)]
    return float(np.square(shares).sum())
