"""Four small problems for each seed. A draw is thrown back until it has one clear answer."""

from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np

from cartlab import Ask, DecisionTreeClassifier, Seeded, Table, candidate_splits, explain
from cartlab.arrays import Array
from cartlab.course.datasets.small_loans import STYLE
from cartlab.data.showing import cell_text
from cartlab.figures.arithmetic import fixed, gain_of, impurity_of
from cartlab.figures.drawing import Drawing
from cartlab.figures.views import Part, Row, Tree
from cartlab.figures.views import Table as TableView
from cartlab.tree.pruning import errors_with_branches, unhelpful
from cartlab.tree.wording import PLAIN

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
    model = _tree(random)
    return [_impurity(random), _best_split(random), _trace(random, model), _prune(random, model)]


def _tree(random: Seeded) -> DecisionTreeClassifier:
    """Five leaves. No vote is tied in any node, and sibling leaves disagree."""
    first, second = ("income", "debt")[:: 1 - 2 * _pick(random, 0, 1)]
    low, middle, left, right = (10 * _pick(random, *s) for s in ((2, 3), (4, 5), (3, 6), (4, 7)))
    deep = Ask(second, at_most=left, yes=Ask(first, at_most=low))
    root = Ask(first, at_most=middle, yes=deep, no=Ask(second, at_most=right))
    one_per_leaf = np.array([[0, 0], [middle, 0], [0, 99], [99, 0], [99, 99]])
    while True:
        counts = random.integers(6, 10).reshape(5, 2)
        lead = (counts[:, 0] - counts[:, 1]).tolist()
        inner = [sum(lead[:2]), sum(lead[:3]), sum(lead[3:]), sum(lead)]
        if all(lead + inner) and lead[0] * lead[1] < 0 and lead[3] * lead[4] < 0:
            break
    rows = one_per_leaf.repeat(counts.sum(axis=1), axis=0)
    X = Table({first: rows[:, 0], second: rows[:, 1]}).select("income", "debt")
    y = np.tile(_CLASSES, 5).repeat(counts.ravel())
    return DecisionTreeClassifier().fit(X, y, start=root, complete=False)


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
    winner, gain = PLAIN.question(splits[0].question), fixed(splits[0].gain)
    best = f"The best question is “{winner}?”, with a gain of {gain}."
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
        if (is_cut := unhelpful(tree, as_leaf)).any() and not is_cut[0]:
            break
    kept, pruned = errors_with_branches(tree, as_leaf), model.prune_on(X, y)
    drawing, inner = (
        Drawing(model, STYLE),
        [node for node in range(len(tree)) if tree.children(node)],
    )
    votes = "; ".join(
        f"“{drawing.question(node)}?” has {safe:.0f} safe and {risky:.0f} risky"
        for node, (risky, safe) in zip(inner, tree.value[inner].tolist(), strict=True)
    )
    task = (
        "Prune the tree of problem 3 on these validation loans. Work up from the bottom, and turn "
        "a question into a leaf unless that makes more mistakes. A new leaf predicts the majority "
        f"of its training loans: {votes}. Draw the tree that is left."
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
    diagram = Drawing(model, STYLE).tree()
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
