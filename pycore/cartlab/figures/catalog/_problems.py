"""Four small problems for each seed. A draw is thrown back until it has one clear answer."""

from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np

from cartlab import Ask, DecisionTreeClassifier, Seeded, Table, candidate_splits, explain
from cartlab.arrays import Array
from cartlab.figures.arithmetic import fixed, gain_of, impurity_of
from cartlab.figures.drawing import Drawing
from cartlab.figures.rows import cell_text
from cartlab.figures.views import Part, Row, Tree
from cartlab.figures.views import Table as TableView
from cartlab.tree.explain.words import PLAIN
from cartlab.tree.pruning import errors_with_branches, unhelpful

_CLASSES = np.array(["safe", "risky"])
_CRITERIA = ("error", "gini", "entropy")


class Problem(NamedTuple):
    """What the student sees, and what the key says."""

    question: list[Part]
    answer: list[Part]


@lru_cache(maxsize=16)
def problems(seed: int) -> list[Problem]:
    """Impurity, the best split, tracing and pruning."""
    random = Seeded(seed)
    model = draw_tree(random)
    return [_impurity(random), _best_split(random), _trace(random, model), _prune(random, model)]


def draw_tree(random: Seeded) -> DecisionTreeClassifier:
    """Five leaves, with no tied vote in any node and no two sibling leaves alike."""
    first, second = ("income", "debt")[:: 1 - 2 * _pick(random, 0, 1)]
    low, middle, high = (10 * _pick(random, *span) for span in ((2, 3), (4, 5), (6, 7)))
    deep = Ask(second, at_most=10 * _pick(random, 3, 6), yes=Ask(first, at_most=low))
    root = Ask(first, at_most=middle, yes=deep, no=Ask(second, at_most=high))
    while True:
        X, y = _loans(random, 21)
        y = np.where((X[first] <= middle) ^ (random.uniform(21) < 0.35), *_CLASSES)
        try:
            model = DecisionTreeClassifier().fit(X, y, start=root, complete=False)
        except ValueError:  # no row reached one of the branches
            continue
        tree = model.tree_
        said = tree.value.argmax(axis=1)
        twigs = [
            n for n in range(len(tree)) if tree.children(n) and tree.is_leaf[tree.children(n)].all()
        ]
        differ = all(len(set(said[tree.children(node)])) == 2 for node in twigs)
        if differ and (tree.value[:, 0] != tree.value[:, 1]).all():
            return model


def _impurity(random: Seeded) -> Problem:
    sizes = [(4, 5)[_pick(random, 0, 1)], (6, 8)[_pick(random, 0, 1)], 10]
    groups = {
        name: [safe := _pick(random, 1, n - 1), n - safe]
        for name, n in zip("ABC", sizes, strict=True)
    }
    headings = ["Group", "Safe", "Risky", "Error", "Gini", "Entropy"]
    blank = TableView(headings, [Row([name, *mix, "", "", ""]) for name, mix in groups.items()])
    task = (
        "Work out the classification error, the Gini impurity and the entropy in bits of each "
        "group of loans, to three decimals. On a calculator, log₂ x is ln x ÷ ln 2."
    )
    answers = [
        Part(text="\n".join([f"Group {name}", *(impurity_of(mix, c).working for c in _CRITERIA)]))
        for name, mix in groups.items()
    ]
    return Problem(
        [Part("1. Impurity", task, blank), Part(room=150)], [Part("1. Impurity"), *answers]
    )


def _best_split(random: Seeded) -> Problem:
    while True:
        income = np.sort(20 + 10 * random.permutation(7)[:4])[[0, 1, 1, 2, 3, 3]]
        X = Table({"income": income, "home": np.array(["owns", "rents"])[random.integers(2, 6)]})
        y = _CLASSES[random.integers(2, 6)]
        splits = candidate_splits(DecisionTreeClassifier(), X, y)
        if len(splits) == 4 and splits[0].gain > splits[1].gain + 0.01 and splits[0].gain < 0.4:
            break
    lines = []
    for split in splits:
        stump = DecisionTreeClassifier().fit(X, y, start=split.question, complete=False)
        working = gain_of(stump.tree_.value[1:, ::-1]).working.split("\n")
        lines.append(Part(text="\n".join([f"{PLAIN.question(split.question)}?", *working[1:]])))
    best = f"The best question is “{PLAIN.question(splits[0].question)}?”, with a gain of {fixed(splits[0].gain)}."
    task = (
        "List every yes-or-no question that CART would try on these six loans. Work out the Gini "
        "gain of each. Which is the best?"
    )
    return Problem(
        [Part("2. The best split", task, _listed(X, y)), Part(room=260)],
        [Part("2. The best split", f"{best} Counts are safe, then risky.\n{working[0]}"), *lines],
    )


def _trace(random: Seeded, model: DecisionTreeClassifier) -> Problem:
    root: Ask = model.question_at(0)  # type: ignore[assignment]
    for tries in count():
        X, _ = _loans(random, 3)
        X[str(root.feature)][1] = root.threshold  # one is exactly on a threshold
        if len(set(model.apply(X).tolist())) == 3 or tries > 20:
            break
    task = (
        "Follow each applicant through this tree. Give its prediction, and the share of the leaf’s "
        "training loans that agree with it."
    )
    rows = [Row([name, *map(int, X.row(i).values()), "", ""]) for i, name in enumerate("PQR")]
    table = TableView(["Applicant", "Income", "Debt", "Prediction", "Share"], rows)
    answers = [
        Part(text=f"{name}: " + explain(model, X.row(i)).replace("\n", " "))
        for i, name in enumerate("PQR")
    ]
    return Problem(
        [Part("3. Trace", task, _diagram(model), 270), Part(view=table)],
        [Part("3. Trace"), *answers],
    )


def _prune(random: Seeded, model: DecisionTreeClassifier) -> Problem:
    tree = model.tree_
    while True:
        X, y = _loans(random, 8)
        as_leaf = model.errors_by_node(X, y)
        pruned = model.prune_on(X, y)
        if 1 < pruned.get_n_leaves() < model.get_n_leaves():
            break
    kept, is_cut = errors_with_branches(tree, as_leaf), unhelpful(tree, as_leaf)
    drawing, inner = Drawing(model), [node for node in range(len(tree)) if tree.children(node)]
    votes = ", ".join(
        f"“{drawing.question(n)}?” has {tree.value[n, 1]:.0f} safe and {tree.value[n, 0]:.0f} risky"
        for n in inner
    )
    task = (
        "Prune the tree of problem 3 on these validation loans. Work up from the bottom, and turn a "
        "question into a leaf unless that makes more mistakes. A new leaf predicts the majority of "
        f"its training loans: {votes}. Draw the tree that is left."
    )
    rows = [
        Row(
            [
                f"{drawing.question(n)}?",
                int(kept[n]),
                f"{as_leaf[n]:.0f} (predicting {model.prediction_at(np.array([n])).item()})",
                "make it a leaf" if is_cut[n] else "keep it",
            ]
        )
        for n in reversed(inner)
    ]
    trials = TableView(["Question", "Mistakes if kept", "Mistakes as a leaf", "So"], rows)
    left = Part(text="This tree is left.", view=_diagram(pruned), room=60 + 70 * pruned.get_depth())
    return Problem(
        [Part("4. Prune", task, _listed(X, y)), Part(room=200)],
        [Part("4. Prune", view=trials), left],
    )


def _diagram(model: DecisionTreeClassifier) -> Tree:
    """Without the working that a press on a node would open."""
    diagram = Drawing(model).tree()
    for node in diagram.nodes:
        node.working = ""
    return diagram


def _loans(random: Seeded, n: int) -> tuple[Table, Array]:
    columns = {name: 15 + 5 * random.integers(15, n) for name in ("income", "debt")}
    return Table(columns), _CLASSES[random.integers(2, n)]


def _listed(X: Table, y: Array) -> TableView:
    """A column per loan, to save paper."""
    columns = {**{name.capitalize(): X[name].tolist() for name in X.names}, "Outcome": y.tolist()}
    rows = [Row([name, *map(cell_text, cells)]) for name, cells in columns.items()]
    return TableView(["Loan", *map(str, range(1, len(y) + 1))], rows)


def _pick(random: Seeded, low: int, high: int) -> int:
    return low + int(random.integers(high - low + 1, 1)[0])
