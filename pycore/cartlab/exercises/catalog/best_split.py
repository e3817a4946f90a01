"""The best split."""

from typing import Any

from cartlab import Ask
from cartlab.exercises import Exercise, Mistake
from cartlab.exercises.catalog._data import MOWER_FEATURES, mowers, small_rows, wide_rows
from cartlab.exercises.catalog.gain import gain
from cartlab.exercises.catalog.thresholds import thresholds
from cartlab.exercises.checking import same
from cartlab.exercises.exercise import Function
from cartlab.exercises.toolbox import Row, labels_of, split
from cartlab.figures import Panel, Readout, Scene
from cartlab.figures.catalog import _mowers


def best_split(rows: list[Row], features: list[str]) -> tuple[str, float] | None:
    """The (feature, threshold) with the highest gain, or None if there is none to try."""
    best, best_gain = None, -1.0
    # Try every threshold of every feature.
    for feature in features:
        for threshold in thresholds([row[feature] for row in rows]):
            # Split the rows there, and score the two lists of labels.
            yes, no = split(rows, feature, threshold)
            score = gain([labels_of(yes), labels_of(no)])
            # Remember the best so far.
            if score > best_gain:
                best, best_gain = (feature, threshold), score
    return best


def is_best(answer: Any, rows: list[Row], features: list[str]) -> bool:
    """Any of the tied splits is right, and so is none where no split gains anything."""

    def gain_at(feature: str, threshold: float) -> float:
        return gain([labels_of(side) for side in split(rows, feature, threshold)])

    best = best_split(rows, features)
    if best is None or answer is None:
        return answer is None and (best is None or same(gain_at(*best), 0))
    feature, threshold = answer
    offered = thresholds([row[feature] for row in rows]) if feature in features else []
    return any(same(threshold, t) for t in offered) and same(gain_at(*answer), gain_at(*best))


def _picture(theirs: Function) -> Scene:
    feature, threshold = theirs(mowers(), list(MOWER_FEATURES))
    ask = Ask(feature, at_most=round(threshold, 10))
    drawing, best = _mowers.stump(ask), _mowers.candidates("gini")[0].question
    return Scene(
        [
            Panel("", _mowers.plane(drawing, (0,)), width=7, height=240),
            Panel("", drawing.tree(), width=5, height=240, phone_height=130),
        ],
        f"Your function’s cut. {_mowers.sides(ask)}",
        readouts=[Readout("Its gain", _mowers.gain(ask)), Readout("Best gain", _mowers.gain(best))],
        legend=_mowers.LEGEND,
    )


_SCORE = "gain([labels_of(yes), labels_of(no)])"

EXERCISE = Exercise(
    "The best split",
    best_split,
    place=(4, 2),
    example='best_split(mowers, ["income", "lot_size"])',
    data={"mowers": mowers},
    inputs=lambda: [
        *((small_rows(seed, 2 + seed % 3, features="x"), ["x"]) for seed in range(6)),
        *(
            (small_rows(seed, 3 + seed % 6, "abc"[: 2 + seed % 2]), ["x", "y"])
            for seed in range(24)
        ),
        *(wide_rows(seed, 4 + seed % 5, ["owner", "other", "none"]) for seed in range(20)),
        *(([{"x": x, "label": "ab"[x > cut]} for x in range(9)], ["x"]) for cut in (0, 5, 7)),
        ([{"x": 1, "y": y, "label": "ab"[y]} for y in (0, 1)], ["x", "y"]),
        ([{"x": 1, "label": "a"}, {"x": 1, "label": "b"}], ["x"]),
    ],
    accepts=is_best,
    mistakes=[
        Mistake(
            "thresholds([row[feature] for row in rows])",
            "sorted({row[feature] for row in rows})[:-1]",
            "That threshold is at one of the values. Try the midpoints that thresholds() gives.",
        ),
        Mistake(
            "in features",
            "in features[:1]",
            "Only the first feature was tried. Is your return line inside the loop?",
        ),
        Mistake(
            "in features",
            "in features[-1:]",
            "Only the last feature counted. Start the best so far once, before both loops.",
        ),
        Mistake(
            _SCORE,
            "1 - gini(labels_of(yes)) / 2 - gini(labels_of(no)) / 2",
            "The two sides are not weighted by their sizes, so a tiny pure side wins. Use gain().",
        ),
        Mistake(
            "in features:",
            "in [name for name in rows[0] if name != 'label']:",
            "Every column was tried. Try only those that are listed in features.",
        ),
        Mistake(_SCORE, f"-{_SCORE}", "That split has the lowest gain. Keep the highest."),
        Mistake(
            "best, best_gain = (feature, threshold), score",
            "best = (feature, threshold)",
            "That is simply the last split tried. When one wins, remember its gain too.",
        ),
    ],
    picture=_picture,
)
