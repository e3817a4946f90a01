"""Judge an answer where several splits are equally good."""

from typing import Any

from cartlab.exercises.checking import same
from cartlab.textbook import Row, best_split, gain, labels_of, split, thresholds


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
