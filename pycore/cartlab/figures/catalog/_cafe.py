"""A made-up café: its orders an hour through one day, and noisy counts from many days."""

from functools import cache

import numpy as np

from cartlab import Seeded, Table
from cartlab.arrays import Floats
from cartlab.figures.catalog._cars import Parts
from cartlab.figures.views import Axis

HOURS = np.arange(7.0, 19)
ORDERS = np.array([10.0, 22, 26, 20, 32, 52, 58, 44, 26, 20, 28, 22])
HOUR = Axis("Hour of the day", 6.5, 18.5, format="whole")
DAY, EDGES = Table({"hour": HOURS}), np.append(HOURS - 0.5, HOUR.max)
NOISE = 7


def usual(hours: Floats) -> Floats:
    """The true pattern, which runs straight from each hour's orders to the next."""
    orders: Floats = np.interp(hours, HOURS, ORDERS).round(6)
    return orders


@cache
def counts(train: int = 60, held: int = 300) -> Parts:
    """Counts taken at random times, each off the pattern by a random amount."""
    random = Seeded(1)
    hours = (70 + random.integers(111, train + held)) / 10
    orders = (usual(hours) + NOISE * random.normal(train + held)).round().clip(0)
    X = Table({"hour": hours})
    return Parts(X[:train], orders[:train], X[train:], orders[train:])
