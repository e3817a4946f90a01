"""A short cut for the histogram: one pass over the rows can tally several columns.

The codes of a few columns are read as the digits of one number. Each column's own histogram is
then a margin of the histogram of that number.
"""

import math

import numpy as np

from cartlab.arrays import Array
from cartlab.tree.core.level import Level
from cartlab.tree.core.tally import Tally

_MOST_CODES = 256


def joint_size(level: Level, width: int) -> int:
    """How many columns can go together, while the cells stay far fewer than the rows."""
    n_codes = len(level.sample.node) / (2 * level.n_nodes * level.amounts.n_labels)
    return int(math.log(min(n_codes, _MOST_CODES + 0.5), max(width, 2)))


def tally_jointly(level: Level, codes: Array, width: int) -> Tally:
    """The tally of each column, node and code, from the `codes` (columns, rows)."""
    number, n_numbers = codes[0].copy(), width ** len(codes)
    for digit in codes[1:]:
        number *= width
        number += digit
    joint = level.amounts.tally(number + level.sample.node * n_numbers, level.n_nodes * n_numbers)
    digits = np.indices((width,) * len(codes)).reshape(len(codes), n_numbers, 1)
    is_counted = (digits == np.arange(width)) * 1.0  # (columns, numbers, codes)
    size, weight, sums = (
        part.reshape(-1, 1, level.n_nodes, n_numbers) @ is_counted for part in joint
    )
    return Tally(size.ravel(), weight.ravel(), sums.reshape(len(sums), -1))
