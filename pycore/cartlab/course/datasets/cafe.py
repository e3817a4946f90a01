"""A made-up café: its orders an hour through one day, and noisy counts from many days."""

from functools import cache

import numpy as np

from cartlab import Seeded, Table
from cartlab.course.datasets.cars import Parts
from cartlab.figures.views import Axis

HOURS = np.arange(7.0, 19)
ORDERS = np.array([10.0, 22, 26, 20, 32, 52, 58, 44, 26, 20, 28, 22])
HOUR = Axis("Hour of the day", 6.5, 18.5, format="whole")
DAY, EDGES = Table({"hour": HOURS}), np.append(HOURS - 0.5, HOUR.max)
NOISE = 7


@cache
def counts(train: int = 60, held: int = 300) -> Parts:
    """Counts taken at random times, scattered about the lines that join the hours' orders."""
    random = Seeded(1)
    hours = (70 + random.integers(111, train + held)) / 10
    usual = np.interp(hours, HOURS, ORDERS).round(6)
    orders = (usual + NOISE * random.normal(train + held)).round().clip(0)
    X = Table({"hour": hours})
    return Parts(X[:train], orders[:train], X[train:], orders[train:])
