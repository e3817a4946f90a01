"""Gini impurity."""

from cartlab.exercises import Exercise, Mistake
from cartlab.exercises.catalog._data import label_lists
from cartlab.exercises.catalog._pictures import impurity_curve


def gini(labels: list[str]) -> float:
    """The chance that two labels drawn at random differ."""
    # Find the share of each different label.
    shares = [labels.count(label) / len(labels) for label in set(labels)]
    # Square the shares, add them up, and take the total from 1.
    return 1 - sum(share**2 for share in shares)


EXERCISE = Exercise(
    "Gini impurity",
    gini,
    place=(3, 2),
    example='gini(["blue", "blue", "blue", "orange"])',
    inputs=lambda: [(labels,) for labels in label_lists()],
    mistakes=[
        Mistake(
            "1 - sum", "sum", "That is the chance that the two labels match. Take it away from 1."
        ),
        Mistake("share**2", "share", "Shares always add up to 1. Square each before adding."),
        Mistake("share**2", "share * 2", "That doubles each share. To square it, write ** 2."),
        Mistake(
            " / len(labels)",
            "",
            "You squared the counts. Divide each by the size of the group first.",
        ),
        Mistake(
            "set(labels)",
            "labels",
            "A label that occurs three times was added three times. Loop over set(labels).",
        ),
        Mistake(
            "[labels.count(label) / len(labels) for label in set(labels)]",
            '[blue := labels.count("blue") / len(labels), 1 - blue]',
            "That works only if the labels are “blue” and one other. Loop over set(labels).",
        ),
        Mistake(
            "1 - sum(share**2 for share in shares)",
            "2 * max(shares) * (1 - max(shares))",
            "That formula holds for two labels only. Add up a term for every different label.",
        ),
    ],
    picture=lambda theirs: impurity_curve(theirs, "gini", "Gini"),
)
