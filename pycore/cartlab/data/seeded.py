"""Random numbers that a seed fixes for good.

NumPy does not promise that its generators give the same stream in every version, and a seed in a
link has to show the same points for years. This is SplitMix64 (Steele, Lea and Flood, 2014). Its
n-th output depends only on the seed and n, so a whole array is made at once.
"""

import numpy as np

from cartlab.arrays import Array, Floats, Indexes


def random_bits(seed: Array | np.uint64, step: Array) -> Array:
    """Output number `step` of the stream with this `seed`. Both have 64 bits, and broadcast."""
    bits = seed + step * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    mixed: Array = bits ^ (bits >> np.uint64(31))
    return mixed


class Seeded:
    """A stream of random numbers.

    Examples:
        >>> Seeded(1).integers(6, 5).tolist()
        [3, 4, 5, 2, 2]
    """

    def __init__(self, seed: int) -> None:
        self._seed = np.uint64(seed % 2**64)
        self._drawn = 0

    def uniform(self, n: int) -> Floats:
        """`n` numbers from 0 up to, but not including, 1."""
        steps = np.arange(self._drawn + 1, self._drawn + n + 1, dtype=np.uint64)
        self._drawn += n
        return (random_bits(self._seed, steps) >> np.uint64(11)).astype(np.float64) * 2.0**-53

    def normal(self, n: int) -> Floats:
        """`n` draws from the standard bell curve, rounded so that all maths libraries agree."""
        radius = np.sqrt(-2 * np.log(1 - self.uniform(n)))
        drawn: Floats = np.round(radius * np.cos(2 * np.pi * self.uniform(n)), 6)
        return drawn

    def integers(self, limit: int, n: int) -> Indexes:
        """`n` whole numbers from 0 to `limit` - 1."""
        return (self.uniform(n) * limit).astype(np.intp)

    def permutation(self, n: int) -> Indexes:
        """The numbers 0 to `n` - 1, shuffled."""
        return self.uniform(n).argsort(kind="stable")
