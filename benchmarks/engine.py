"""The engine beside scikit-learn: fitting, predicting, memory and scaling."""

import pickle
import time
import tracemalloc
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from statistics import geometric_mean, median
from typing import Any

import sklearn.datasets
import sklearn.tree

import cartlab
from benchmarks.cases import CASES, Case
from benchmarks.report import ms, table, verdict

SECONDS, FEWEST, MOST = 2.0, 3, 301


def race(*runners: Callable[[], object], seconds: float = SECONDS) -> list[float]:
    """Each runner's median time. They take turns, so that all meet the same disturbances."""
    times: list[list[float]] = [[] for _ in runners]
    while len(times[0]) < FEWEST or (len(times[0]) < MOST and sum(map(sum, times)) < seconds):
        for runner, own in zip(runners, times, strict=True):
            start = time.perf_counter()
            runner()
            own.append(time.perf_counter() - start)
    return [median(own) for own in times]


def models(case: Case) -> list[Any]:
    """Ours, then scikit-learn's."""
    name = "DecisionTreeClassifier" if case.classes else "DecisionTreeRegressor"
    return [getattr(library, name)(**case.options) for library in (cartlab, sklearn.tree)]


def run() -> None:
    """Measure and print everything."""
    ratios: list[tuple[float, float, float]] = []
    headings = [
        "Case",
        "Table",
        "Target",
        "Depth",
        "cartlab",
        "scikit-learn",
        "Fit",
        "One row",
        "Batch",
    ]
    table("Fitting and predicting", headings, (_speed(case, ratios) for case in CASES))
    fit, one, batch = zip(*ratios, strict=True)
    mean = geometric_mean(fit)
    verdict(f"fit is {mean:.2f}× as fast in the geometric mean (target 3×)", mean >= 3)
    slowest = min(ratio for ratio, case in zip(fit, CASES, strict=True) if case.rows >= 2000)
    verdict(f"from 2,000 rows up, the slowest fit is {slowest:.2f}× (target 1×)", slowest >= 1)
    verdict(f"one row is at least {min(one):.1f}× as fast (target 1×)", min(one) >= 1)
    verdict(f"a batch is at least {min(batch):.2f}× as fast (target 0.33×)", min(batch) >= 1 / 3)
    digits = sklearn.datasets.load_digits(return_X_y=True)
    ours, theirs = race(
        *(partial(own.DecisionTreeClassifier().fit, *digits) for own in (cartlab, sklearn.tree))
    )
    said = f"scikit-learn's digits take {ms(ours)}, which is {theirs / ours:.2f}× (target 1×)"
    verdict(said, theirs >= ours)

    shares: list[float] = []
    large = (case for case in CASES if case.rows >= 100_000)
    table("Memory", ["Case", "Input", "Peak", "Allowed"], (_memory(c, shares) for c in large))
    verdict(f"the peak is at most {max(shares):.0%} of what is allowed", max(shares) <= 1)

    growth: list[float] = []
    table("Scaling", ["Case", "Rows", "Time", "Times the time"], _scaling(growth))
    verdict(f"ten times the rows cost at most {max(growth):.1f}× (target 15×)", max(growth) <= 15)


def _speed(case: Case, ratios: list[tuple[float, float, float]]) -> list[str]:
    (X, y), both = case.data(), models(case)
    new, _ = replace(case, rows=100_000).data(seed=2)
    fit = race(*(partial(model.fit, X, y) for model in both))
    one = race(*(partial(model.predict, new[:1]) for model in both))
    batch = race(*(partial(model.predict, new) for model in both), seconds=0.5)
    ratios.append((fit[1] / fit[0], one[1] / one[0], batch[1] / batch[0]))
    shape = f"{case.rows:,} × {case.features}" + f", {case.values} values" * bool(case.values)
    target = f"{case.classes} classes, {case.criterion}" if case.classes else "regression"
    speeds = (f"{ratio:.2f}×" for ratio in ratios[-1])
    return [case.name, shape, target, str(case.depth or "any"), *map(ms, fit), *speeds]


def _memory(case: Case, shares: list[float]) -> list[str]:
    (X, y), model = case.data(), models(case)[0]
    tracemalloc.start()
    model.fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    peak -= len(pickle.dumps(model.tree_))
    allowed = 4 * X.nbytes + 200 * len(X)
    shares.append(peak / allowed)
    return [case.name, *(f"{size / 1e6:.0f} MB" for size in (X.nbytes, peak, allowed))]


def _scaling(growth: list[float]) -> Iterator[list[str]]:
    for case in (c for c in CASES if c.name in ("million", "large regression", "ratings")):
        sizes = (10_000, 100_000, 1_000_000)
        fits = (partial(models(case)[0].fit, *replace(case, rows=rows).data()) for rows in sizes)
        times = race(*fits)
        for step in (1, 2):
            growth.append(times[step] / times[step - 1])
            yield [case.name, f"{sizes[step]:,}", ms(times[step]), f"{growth[-1]:.1f}×"]
