"""Entropy."""

import math

from cartlab.course.common.exercise_inputs import label_lists
from cartlab.course.common.exercise_pictures import impurity_curve
from cartlab.exercises import Exercise, Mistake


def entropy(labels: list[str]) -> float:
    """The average surprise at a label drawn at random, in bits."""
    shares = [labels.count(label) / len(labels) for label in set(labels)]
    return sum(-share * math.log2(share) for share in shares)


EXERCISE = Exercise(
    "Entropy",
    entropy,
    place=(3, 3),
    example='entropy(["blue", "blue", "blue", "orange"])',
    inputs=lambda: [(labels,) for labels in label_lists()],
    mistakes=[
        Mistake(
            "log2", "log", "math.log is the natural logarithm. Bits need base 2: use math.log2."
        ),
        Mistake("log2", "log10", "That logarithm has base 10. Bits need base 2: use math.log2."),
        Mistake(
            "-share",
            "share",
            "The sign is wrong. The logarithm of a share is negative, so each term needs a minus.",
        ),
        Mistake(
            "-share * ",
            "-",
            "You added up the surprises. Weight each one by its share, to get their average.",
        ),
        Mistake(
            "set(labels)",
            "labels",
            "A label that occurs three times was added three times. Loop over set(labels).",
        ),
    ],
    picture=lambda theirs: impurity_curve(theirs, "entropy", "Entropy (bits)"),
)
