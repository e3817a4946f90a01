"""Measures of impurity.

Each has the formula that the lessons give, and the same thing rearranged for scoring millions of
splits. The second works on a group's *sums*, the weight of each class, and gives its *purity*:
minus weight times impurity, give or take an amount that no split changes. So

    gain = (purity of the children - purity of the parent) / weight of the parent.
"""

import numpy as np

from cartlab.arrays import Array, Floats


class Criterion:
    """A measure of impurity."""

    combine: np.ufunc = np.add
    """How the terms of different classes are put together."""

    def impurity(self, shares: Floats) -> Floats:
        """Each group's impurity, from its class shares (classes, groups)."""
        raise NotImplementedError

    def term(self, sums: Floats) -> Floats:
        """What one class's sum adds to the purity. It may be written over `sums`."""
        raise NotImplementedError

    def purity(self, terms: Floats, weight: Floats) -> Floats:
        """Each group's purity, from its classes' combined `terms`, which it is written over."""
        raise NotImplementedError

    def terms(self, sums: Array) -> Floats:
        """The combined terms, from the sums (classes, groups)."""
        terms: Floats = self.combine.reduce(self.term(sums.astype(np.float64)))
        return terms


class Gini(Criterion):
    """Its purity is Σ sum² / weight."""

    def impurity(self, shares: Floats) -> Floats:
        return 1 - np.add.reduce(shares**2)  # type: ignore[no-any-return]

    def term(self, sums: Floats) -> Floats:
        return np.square(sums, out=sums)

    def purity(self, terms: Floats, weight: Floats) -> Floats:
        return np.divide(terms, weight, out=terms)


class SquaredError(Gini):
    """Its one sum is Σ y, and its purity has Gini's formula. Its impurity is the variance."""

    def impurity(self, shares: Floats) -> Floats:
        raise TypeError("The squared error comes from the values themselves, not from shares.")


class Entropy(Criterion):
    """In bits. Its purity is Σ sum log₂ sum - weight log₂ weight."""

    def impurity(self, shares: Floats) -> Floats:
        return 0 - np.add.reduce(_times_log(shares))  # type: ignore[no-any-return]

    def term(self, sums: Floats) -> Floats:
        return _times_log(sums)

    def purity(self, terms: Floats, weight: Floats) -> Floats:
        return np.subtract(terms, _times_log(weight), out=terms)


class ClassificationError(Criterion):
    """The share that the majority gets wrong. Its purity is the largest sum."""

    combine = np.maximum

    def impurity(self, shares: Floats) -> Floats:
        return 1 - np.maximum.reduce(shares)  # type: ignore[no-any-return]

    def term(self, sums: Floats) -> Floats:
        return sums

    def purity(self, terms: Floats, weight: Floats) -> Floats:
        return terms


def _times_log(x: Floats) -> Floats:
    """x log₂ x. The tiny addition changes only zero, so that 0 log 0 comes out as 0."""
    logs = x + 1e-300
    return np.multiply(x, np.log2(logs, out=logs), out=logs)


GINI, SQUARED_ERROR = Gini(), SquaredError()
CRITERIA: dict[str, Criterion] = {
    "gini": GINI,
    "entropy": Entropy(),
    "log_loss": Entropy(),
    "error": ClassificationError(),
}
