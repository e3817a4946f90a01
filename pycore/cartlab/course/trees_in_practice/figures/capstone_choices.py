"""Choose the columns, the model and the cutoff, judged without the test set."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from cartlab import DecisionTreeClassifier, metrics
from cartlab.course.common.cutoff_handle import STOPS, handle
from cartlab.course.datasets import credit
from cartlab.course.trees_in_practice import capstone as shared
from cartlab.figures import Choice, Panel, Readout, Scene, figure
from cartlab.figures.arithmetic import Shown, Worked, share_of
from cartlab.figures.views import Axis, Bar, Bars, Cell, Curves, Mark, Matrix, Series

CUTOFF = Axis("Cutoff: refuse above this chance of “bad”", 0, 1, format="percent")
COST = Axis("Cost per 100", 0, 100)
RATINGS, DECISIONS = ["Rated bad", "Rated good"], ["Approved", "Refused"]
MOST_BARS = 4


@figure(
    "Your decisions",
    Choice("columns", "Columns", shared.REAL_COLUMNS | {"leaky": "All 13 + reminders"}),
    replace(shared.MODEL, default="1"),
    replace(shared.CUTOFF, default=50),
)
def capstone_choices(columns: str, model: str, cutoff: int) -> Iterator[Scene]:
    trial = shared.trial(columns, model)
    for progress in trial.work():
        yield _waiting(cutoff, progress)
    result = shared.outcomes(shared.is_bad(), trial.chances, cutoff)
    cost, spread = shared.cost_of(result), shared.standard_error_of(result)
    right = result.true_positives + result.true_negatives
    accuracy = share_of(right, sum(result), "applicants were decided correctly")
    leaves, bars = _leaves(trial), _importances(trial)
    curve = _chart(cutoff, [_curve(trial)])
    curve.marks = [Mark(cutoff / 100, cost, tone="ink")]
    yield Scene(
        _panels(curve, _matrix(result), bars),
        f"It approves {result.false_negatives:,} applicants who were rated bad, and refuses "
        f"{result.false_positives:,} who were rated good.",
        readouts=_readouts(cost, spread, accuracy, leaves),
        facts={
            "columns": columns,
            "model": model,
            "cost": cost,
            "standard_error": spread,
            "accuracy": accuracy,
            "leaves": leaves,
            "refused": result.true_positives + result.false_positives,
            "leans_on": bars[0].label,
            "baseline": _baseline(),
            "rows": [sum(result), int(shared.sealed().sum())],
        },
    )


def _waiting(cutoff: int, progress: float) -> Scene:
    matrix = Matrix(RATINGS, DECISIONS, [[Cell("–"), Cell("–")]] * 2)
    return Scene(
        _panels(_chart(cutoff, []), matrix, [Bar("…", [], "–")]),
        shared.WAITING,
        readouts=_readouts("–", "–", "–", "–"),
        progress=progress,
    )


def _panels(curve: Curves, matrix: Matrix, bars: list[Bar]) -> list[Panel]:
    return [
        Panel("", curve, width=7, height=320, rows=2, phone_height=200),
        Panel("", matrix, width=5, height=190, phone_height=130),
        Panel("Columns it leans on most", Bars(bars, 1), width=5, height=116),
    ]


def _readouts(*values: Shown) -> list[Readout]:
    labels = ("Cost per 100", "Standard error", "Accuracy", "Leaves")
    return [Readout(*pair) for pair in zip(labels, values, strict=True)]


@cache
def _baseline() -> Worked:
    return shared.refusing_all(shared.is_bad())


def _chart(cutoff: int, own: list[Series]) -> Curves:
    level = Series("refuse everyone", [0, 1], [float(_baseline())] * 2, "muted", style="dashed")
    runs_low = any(min(series.y) < 30 for series in own)  # the grip keeps clear of the curve
    line = replace(handle(cutoff, COST.max), grip=0.5 if runs_low else 0.12)
    return Curves(CUTOFF, COST, [*own, level], [line], stops=STOPS)


@cache
def _curve(trial: shared.Trial) -> Series:
    results = (shared.outcomes(shared.is_bad(), trial.chances, at) for at in range(101))
    costs = [round(shared.cost_of(result), 2) for result in results]
    return Series("your model", [at / 100 for at in range(101)], costs)


def _matrix(result: metrics.Outcomes) -> Matrix:
    caught, alarms, missed, welcomed = result

    def row(rating: str, counts: tuple[int, int], prices: tuple[int, int]) -> list[Cell]:
        notes = (f"cost {price} each" if price else "no cost" for price in prices)
        pairs = zip(counts, notes, strict=True)
        return [
            Cell(count, note, credit.STYLE.tone(rating), count / sum(counts))
            for count, note in pairs
        ]

    cells = [
        row("bad", (missed, caught), (shared.MISS, 0)),
        row("good", (welcomed, alarms), (0, 1)),
    ]
    return Matrix(RATINGS, DECISIONS, cells)


@cache
def _leaves(trial: shared.Trial) -> int:
    model = trial.model
    trees = [model] if isinstance(model, DecisionTreeClassifier) else model.estimators_
    return sum(tree.get_n_leaves() for tree in trees)


@cache
def _importances(trial: shared.Trial) -> list[Bar]:
    shares = zip(trial.X.names, trial.model.feature_importances_.round(6).tolist(), strict=True)
    top = sorted(shares, key=lambda pair: -pair[1])[:MOST_BARS]
    bars = [Bar(name, [("ink", s)], _importance(trial.model, s)) for name, s in top if s]
    return bars or [Bar("none", [], "–")]


def _importance(model: shared.Model, share: float) -> Worked:
    if isinstance(model, DecisionTreeClassifier):
        whole = float(model.tree_.improvement.sum() / model.tree_.weight[0])
        what = "impurity that its splits remove ÷ impurity that all splits remove"
        division = f"{share * whole:.4f} ÷ {whole:.4f}"
    else:
        what = "its share of the impurity that each tree removes, added up and averaged"
        division = f"{share * shared.TREES:.2f} ÷ {shared.TREES}"
    return Worked(share, f"{share:.0%}", f"{what}\n{division} ≈ {share:.0%}")
