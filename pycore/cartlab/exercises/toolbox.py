"""The shapes of the learner's data, and two helpers that every exercise is given."""

from typing import Any

Row = dict[str, Any]
"""Such as `{"income": 60, "lot_size": 18.4, "label": "owner"}`."""

Tree = Any
"""A leaf is its prediction. Otherwise `{"feature": …, "threshold": …, "yes": Tree, "no": Tree}`."""


def labels_of(rows: list[Row]) -> list[Any]:
    """The label of each row."""
    return [row["label"] for row in rows]


def split(rows: list[Row], feature: str, threshold: float) -> tuple[list[Row], list[Row]]:
    """The rows whose feature is at most the threshold, and the rest."""
    yes = [row for row in rows if row[feature] <= threshold]
    no = [row for row in rows if row[feature] > threshold]
    return yes, no


TOOLS = (labels_of, split)
