"""A fitted tree as JSON that loads back. The reference page on formats describes it."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn, get_args

import numpy as np

from cartlab.arrays import Array
from cartlab.data.cell_format import CellFormat, DateOrder, Mark, Precision
from cartlab.tree.ask import Ask, to_questions
from cartlab.tree.base import DecisionTree
from cartlab.tree.classifier import DecisionTreeClassifier
from cartlab.tree.core.impurity import CRITERIA
from cartlab.tree.core.nodes import Tree
from cartlab.tree.options import one_of
from cartlab.tree.regressor import DecisionTreeRegressor
from cartlab.tree.schema import Schema

FORMAT, VERSION = "cartlab-tree", 2
_KINDS = {"classifier": DecisionTreeClassifier, "regressor": DecisionTreeRegressor}
_HUGE = 1e302
_TESTS = ("at_most", "above", "one_of", "is_missing", "if_missing")
_FORMAT_VALUES: dict[str, Any] = {
    **dict.fromkeys(("separator", "encoding", "unit"), str),
    **dict.fromkeys(("fractions", "ignore_case"), bool),
    **dict.fromkeys(("place", "width"), int),
    "missing": list,
    "decimal": get_args(Mark),
    "dates": get_args(Precision),
    "date_order": get_args(DateOrder),
}
"""What is saved of a `CellFormat`: each field's type, or its possible values."""


def to_json(model: DecisionTree) -> str:
    """Save a model. A `random_state` that is a generator is saved as `None`.

    Examples:
        >>> from cartlab import DecisionTreeClassifier
        >>> saved = to_json(DecisionTreeClassifier().fit([[1], [2]], ["a", "b"]))
        >>> from_json(saved).predict([[2]]).tolist()
        ['b']
    """
    tree, schema = model.fitted_tree(), model.schema_
    options = model.get_params()
    if isinstance(options.get("class_weight"), Mapping):  # JSON keys can only be text
        options["class_weight"] = list(options["class_weight"].items())
    if hasattr(options["random_state"], "bytes"):
        options["random_state"] = None
    saved = {
        "format": FORMAT,
        "version": VERSION,
        "kind": model.kind,
        "options": options,
        "features": schema.names,
        "named": schema.named,
        "categories": schema.categories,
        "reading": {name: _save_format(form) for name, form in schema.formats.items()},
        "classes": getattr(model, "classes_", None),
        "nodes": [_save_node(model, node) for node in range(len(tree))],
    }
    return json.dumps(saved, allow_nan=False, default=lambda array: array.tolist())


def from_json(text: str | bytes) -> DecisionTreeClassifier | DecisionTreeRegressor:
    """Load what `to_json` saved. Loading runs no code from the file.

    Raises:
        ValueError: If the text is not a saved tree, is damaged or comes from a newer release.
    """
    try:
        saved = json.loads(text, parse_constant=_refuse_constant)
    except (RecursionError, ValueError) as error:
        raise ValueError(f"This is not a saved tree, or not all of one: {error}.") from None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise ValueError(f'This is not a saved tree: it lacks "format": "{FORMAT}".')
    if saved.get("version") not in range(1, VERSION + 1):
        raise ValueError(
            f"This tree has format version {saved.get('version')!r}, but this release of cartlab "
            f"reads up to version {VERSION}. Upgrade cartlab."
        )
    try:
        return _load(saved)
    except (AttributeError, LookupError, OverflowError, TypeError, ValueError) as error:
        raise ValueError(
            f"This saved tree is damaged: {type(error).__name__}, {str(error)[:200].rstrip('.')}."
        ) from None


def looks_saved(raw: bytes) -> bool:
    """Whether a file is meant as a saved tree. It may still be damaged, or be something else."""
    is_json = re.match(rb'(\xef\xbb\xbf)?\s*\{\s*"', raw) is not None
    return is_json and f'"{FORMAT}"'.encode() in raw


def is_saved(raw: bytes) -> bool:
    """Whether a file really is a saved tree, of any version."""
    try:
        return looks_saved(raw) and json.loads(raw).get("format") == FORMAT
    except (RecursionError, ValueError):
        return False


def _save_format(form: CellFormat) -> dict[str, Any]:
    given = {name: getattr(form, name) for name in _FORMAT_VALUES}
    return {name: value for name, value in given.items() if value != getattr(CellFormat, name)}


def _load_format(saved: dict[str, Any]) -> CellFormat:
    for name, value in saved.items():
        allowed = _FORMAT_VALUES[name]
        if not (value in allowed if isinstance(allowed, tuple) else type(value) is allowed):
            raise ValueError(f"{name} cannot be {value!r}")
    if "missing" in saved:
        saved["missing"] = tuple(map(str, saved["missing"]))
    return CellFormat(**saved)


def _save_node(model: DecisionTree, node: int) -> dict[str, Any]:
    tree = model.tree_
    saved = {
        "size": tree.size.item(node),
        "weight": tree.weight.item(node),
        "value": tree.value[node].tolist(),
        "impurity": tree.impurity.item(node),
    }
    if (ask := model.question_at(node)) is not None:
        tests = {test: getattr(ask, test) for test in _TESTS}
        tests["each"] = None if ask.each is None else list(ask.each)
        saved["question"] = {"feature": ask.feature} | {
            test: given for test, given in tests.items() if given is not None and given is not False
        }
        saved["first_child"] = tree.first_child.item(node)
        saved["other_branch"] = tree.questions.other_branch.item(node)
    return saved


def _load(saved: dict[str, Any]) -> DecisionTreeClassifier | DecisionTreeRegressor:
    options, nodes = saved["options"], saved["nodes"]
    if isinstance(options.get("class_weight"), list):
        options["class_weight"] = dict(options["class_weight"])
    categories = tuple(None if names is None else tuple(names) for names in saved["categories"])
    formats = {name: _load_format(form) for name, form in saved.get("reading", {}).items()}
    schema = Schema(tuple(saved["features"]), categories, bool(saved["named"]), formats)
    for names in (schema.names, *filter(None, categories)):
        _check_names(names, str)
    if len(categories) != len(schema.names):
        raise ValueError("each feature needs an entry in categories")
    widths = {form.width for form in formats.values()} - {0}
    if widths and not all(0 < formats[name].place <= max(widths) for name in schema.names):
        raise ValueError("each feature needs a place")
    questions = to_questions([_load_question(node.get("question")) for node in nodes], schema)
    questions.other_branch[:] = [node.get("other_branch", 0) for node in nodes]
    tree = Tree(
        questions,
        np.array([node.get("first_child", i) for i, node in enumerate(nodes)], np.intp),
        np.array([node["size"] for node in nodes], np.intp),
        *(
            np.array([node[key] for node in nodes], float)
            for key in ("weight", "value", "impurity")
        ),
    )
    classes = None
    if saved["kind"] == "classifier":
        _check_names(saved["classes"], str if isinstance(saved["classes"][0], str) else int | float)
        classes = np.array(saved["classes"])
    _check_shape(tree)
    _check_amounts(tree, classes)
    model: DecisionTreeClassifier | DecisionTreeRegressor = _KINDS[saved["kind"]](**options)
    one_of("criterion", model.criterion, ["squared_error"] if classes is None else CRITERIA)
    return model.adopt(tree, schema, classes)


def _load_question(saved: dict[str, Any] | None) -> Ask | None:
    if saved is not None and "each" in saved:
        saved["each"] = dict.fromkeys(saved["each"])
    return None if saved is None else Ask(**saved)


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"it holds {name}")


def _check_names(names: Sequence[Any], kind: Any) -> None:
    if not all(isinstance(name, kind) for name in names) or len(set(names)) < len(names):
        raise ValueError("its features, categories and classes must each be different and alike")


def _check_amounts(tree: Tree, classes: Array | None) -> None:
    n_values = 1 if classes is None else len(classes)
    amounts = np.column_stack([tree.size, tree.weight, tree.impurity, tree.value])
    if amounts.shape != (len(tree), 3 + n_values) or not (abs(amounts) < _HUGE).all():
        raise ValueError(f"each node needs a size, a weight, an impurity and {n_values} values")
    weights = np.column_stack(
        [tree.weight] + ([tree.value.sum(axis=1)] if classes is not None else [])
    )
    counts = np.column_stack([tree.size] + ([tree.value] if classes is not None else []))
    if not ((weights > 0).all() and (counts >= 0).all() and (tree.impurity > -1e-9).all()):
        raise ValueError("a node has no weight, or a negative amount")
    if (tree.weight[1:] > tree.weight[tree.parent[1:]] * (1 + 1e-9)).any():
        raise ValueError("a node weighs more than its parent")


def _check_shape(tree: Tree) -> None:
    """Refuse nodes that do not form a tree, which could send a walk round in circles."""
    node, n_branches = np.arange(len(tree)), tree.questions.n_branches
    inner = node[~tree.is_leaf][tree.first_child[~tree.is_leaf].argsort()]
    expected = 1 + n_branches[inner].cumsum() - n_branches[inner]
    other = tree.questions.other_branch
    if not (
        len(tree) == 1 + n_branches.sum()
        and (tree.first_child[inner] == expected).all()
        and (expected > inner).all()
        and (tree.first_child == node)[tree.is_leaf].all()
        and ((other >= 0) & (other < np.maximum(n_branches, 1))).all()
        and (tree.depth[1:] == tree.depth[tree.parent[1:]] + 1).all()
    ):
        raise ValueError("its nodes do not form a tree")
