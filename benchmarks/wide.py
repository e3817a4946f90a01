"""Every method and export beside its nearest peer, on tables unlike those that were tuned for."""

import io
import pickle
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import sklearn.ensemble
import sklearn.inspection
import sklearn.tree

import cartlab
from benchmarks.cases import Case
from benchmarks.engine import race
from benchmarks.report import ms, table

SIZES = (300, 30_000)
Pair = tuple[str, Callable[[], object], Callable[[], object]]


def run() -> None:
    """Measure everything, and print it with the worst first."""
    results: dict[str, list[list[float]]] = {}
    for rows in SIZES:
        for name, ours, theirs in (*_trees(rows), *_ensembles(rows), *_tables(rows)):
            results.setdefault(name, []).append(race(ours, theirs, seconds=0.4))
    ranked = sorted(results.items(), key=lambda item: min(b / a for a, b in item[1]))
    lines = ([name, *(f"{ms(a)} ({b / a:.2g}×)" for a, b in times)] for name, times in ranked)
    table("Widely", ["Job", *(f"{rows:,} rows" for rows in SIZES)], lines)


def _trees(rows: int) -> Iterator[Pair]:
    X, y = Case("", rows, 13, 3, "", None).data(seed=5)
    weight = cartlab.Seeded(1).uniform(rows)
    both = [library.DecisionTreeClassifier for library in (cartlab, sklearn.tree)]
    options: dict[str, Any]
    for options in ({}, {"max_features": "sqrt"}, {"max_leaf_nodes": 30}, {"ccp_alpha": 0.001}):
        label = "".join(f", {name}" for name in options)
        yield _pair(f"fit{label}", *(partial(kind(**options).fit, X, y) for kind in both))
    yield _pair("fit, weights", *(partial(kind().fit, X, y, weight) for kind in both))
    ours, theirs = (kind().fit(X, y) for kind in both)
    for method in ("predict", "predict_proba", "apply", "decision_path"):
        yield _pair(method, *(partial(getattr(model, method), X) for model in (ours, theirs)))
    for method in ("score", "cost_complexity_pruning_path"):
        yield _pair(method, *(partial(getattr(model, method), X, y) for model in (ours, theirs)))
    as_text = partial(sklearn.tree.export_text, theirs, max_depth=999)
    for export in (cartlab.export_text, cartlab.export_rules, cartlab.export_python):
        yield export.__name__, partial(export, ours), as_text
    as_dot = partial(sklearn.tree.export_graphviz, theirs)
    yield "export_graphviz", partial(cartlab.export_graphviz, ours), as_dot
    yield "to_json, against export_text", partial(cartlab.to_json, ours), as_text
    yield (
        "from_json, against export_text",
        partial(cartlab.from_json, cartlab.to_json(ours)),
        as_text,
    )
    yield _pair("pickle", *(partial(pickle.dumps, model) for model in (ours, theirs)))


def _ensembles(rows: int) -> Iterator[Pair]:
    X, y = Case("", rows, 7, 0, "", None).data(seed=6)
    for kind, options in (
        ("RandomForestRegressor", {"oob_score": True, "max_features": 2, "min_samples_leaf": 5}),
        ("GradientBoostingRegressor", {"subsample": 0.5}),
    ):
        both = [
            getattr(lib, kind)(n_estimators=30, **options) for lib in (cartlab, sklearn.ensemble)
        ]
        name = "forest" if "Forest" in kind else "boosting"
        yield _pair(f"{name}: fit", *(partial(model.fit, X, y) for model in both))
        yield _pair(f"{name}: predict", *(partial(model.predict, X) for model in both))
    shuffles = (library.permutation_importance for library in (cartlab, sklearn.inspection))
    jobs = (partial(f, model, X, y) for f, model in zip(shuffles, both, strict=True))
    yield _pair("permutation_importance", *jobs)


def _tables(rows: int) -> Iterator[Pair]:
    """Real applicants, drawn with repeats. scikit-learn's side includes its one-hot encoding."""
    credit = cartlab.load_credit()
    credit = credit.take(cartlab.Seeded(2).integers(len(credit), rows))
    frame = pd.DataFrame({column.name: column.values for column in credit.columns})
    X, y = frame.drop(columns="status"), np.asarray(frame["status"])
    ours, theirs = cartlab.DecisionTreeClassifier(), sklearn.tree.DecisionTreeClassifier()
    yield "categories: fit", lambda: ours.fit(X, y), lambda: theirs.fit(pd.get_dummies(X), y)
    yield "categories: predict", lambda: ours.predict(X), lambda: theirs.predict(pd.get_dummies(X))
    raw = frame.to_csv(index=False).encode()
    yield (
        "read_table, against pandas",
        partial(cartlab.read_table, raw),
        lambda: pd.read_csv(io.BytesIO(raw)),
    )


def _pair(name: str, *jobs: Callable[[], object]) -> Pair:
    return name, jobs[0], jobs[1]
