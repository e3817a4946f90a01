"""Draw a learner's trees and tables with the site's views."""

from collections.abc import Callable, Sequence
from typing import Any

from cartlab.data.showing import counted
from cartlab.data.table import Table, category_name
from cartlab.figures import Panel, Scene
from cartlab.figures.drawing import drawing_of
from cartlab.figures.rows import rows_view
from cartlab.figures.style import Style
from cartlab.textbook import Tree
from cartlab.tree.ask import Ask
from cartlab.tree.base import DecisionTree
from cartlab.tree.classifier import DecisionTreeClassifier
from cartlab.tree.regressor import DecisionTreeRegressor

_MOST_ROWS = 100


def scene_of(value: Any, style_for: Callable[[DecisionTree], Style]) -> Scene | None:
    """A picture of a tree or a table; nothing for any other value."""
    if isinstance(value, dict) and {"feature", "threshold", "yes", "no"} <= value.keys():
        value = model_of(value)
    if isinstance(value, list) and value and all(isinstance(row, dict) for row in value):
        value = Table({str(name): [row.get(name) for row in value] for name in value[0]})
    if isinstance(value, DecisionTree) and hasattr(value, "tree_"):
        depth, leaves = value.get_depth(), counted(value.get_n_leaves(), "leaf", "leaves")
        panel = Panel(
            "", drawing_of(value, style_for(value)).tree(), height=min(60 + 64 * depth, 440)
        )
        return Scene([panel], f"A tree of depth {depth}, with {leaves}.")
    if isinstance(value, Table) and value.columns:
        shown = value[:_MOST_ROWS]
        panel = Panel("", rows_view(shown), height=min(34 + 28 * len(shown), 260))
        rest = f" The first {_MOST_ROWS} are shown." if len(value) > _MOST_ROWS else ""
        return Scene([panel], f"A table of {counted(len(value), 'row', 'rows')}.{rest}")
    return None


def model_of(tree: Tree, features: Sequence[str] | None = None) -> DecisionTree:
    """A tree of dicts as a model. It is a regressor if any leaf is a float."""
    leaves = []

    def ask(node: Tree) -> Any:
        if not isinstance(node, dict):
            leaves.append(node)
            return node if isinstance(node, int | float) else category_name(node)
        yes, no = ask(node["yes"]), ask(node["no"])
        return Ask(node["feature"], at_most=round(node["threshold"], 10), yes=yes, no=no)

    root = ask(tree)
    is_numeric = any(isinstance(leaf, float) for leaf in leaves)
    kind = DecisionTreeRegressor if is_numeric else DecisionTreeClassifier
    return kind.from_rules(root, features)


def dicts_of(model: DecisionTree, node: int = 0) -> Tree:
    """A model whose questions are all thresholds, as a tree of dicts."""
    if (ask := model.question_at(node)) is None:
        return model.prediction_at(model.tree_.first_child[node : node + 1]).item()
    yes, no = (dicts_of(model, child) for child in model.tree_.children(node))
    return {"feature": ask.feature, "threshold": ask.threshold, "yes": yes, "no": no}
