"""One point's way down a tree, in words."""

from collections.abc import Sequence
from itertools import pairwise

from cartlab.figures.drawing import Drawing


def route_in_words(drawing: Drawing, path: Sequence[int], prediction: str) -> str:
    """Each yes-or-no question on the path with its answer, and then the leaf's vote."""
    tree = drawing.model.tree_
    asked = [
        f"Is {drawing.question(node)}? {'Yes' if child == tree.first_child[node] else 'No'}."
        for node, child in pairwise(path)
    ]
    vote = f"{tree.value[path[-1]].max():.0f} of {tree.size[path[-1]]} in that leaf"
    return " ".join([*asked, f"So the tree predicts {prediction} ({vote})."])
