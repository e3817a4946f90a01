from pathlib import Path

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from cartlab.course.datasets import loans
from cartlab.course.learning_from_loans.figures.loans_learned import loans_learned
from cartlab.course.learning_from_loans.figures.loans_ranking import loans_ranking
from cartlab.course.learning_from_loans.figures.loans_stump import loans_stump

LESSON = Path(__file__).parents[2] / "docs/lessons/learning-from-loans.md"


def as_numbers(X):
    """Every feature but purpose, whose three-way split scikit-learn cannot make."""
    numbers = {"score": X["credit_score"], "employment": X["employment"] == "stable"}
    return numbers | {name: X[name] for name in ("income", "debt", "amount")}


@pytest.mark.parametrize(
    ("ask", "repaid", "sizes", "right", "gain"),
    [
        ("nothing", [1097], [2000], 1097, 0),
        ("purpose", [385, 406, 306], [700, 700, 600], 1097, 0.0015855),
        ("score", [756, 341], [900, 1100], 756 + 759, 0.1390455),
    ],
)
def test_the_hand_chosen_stumps_have_their_exact_counts(ask, repaid, sizes, right, gain):
    facts = loans_stump(ask=ask).facts
    assert (facts["repaid"], facts["sizes"], facts["right"]) == (repaid, sizes, right)
    assert facts["accuracy"] == right / 2000
    assert facts["gain"] == pytest.approx(gain, abs=5e-8)


def test_the_shares_repaid_read_as_whole_percentages():
    shares = loans_stump(ask="purpose").facts["shares"] + loans_stump(ask="score").facts["shares"]
    assert [share.text for share in shares] == ["55%", "58%", "51%", "84%", "31%"]


@pytest.mark.parametrize("ask", loans_stump.controls[0].options)
def test_every_question_deals_out_the_same_hundred_markers(ask):
    def markers(scene):
        return sorted((dot.id, dot.tone) for bag in scene.panels[1].view.bags for dot in bag.dots)

    assert len(markers(loans_stump())) == 100
    assert markers(loans_stump(ask=ask)) == markers(loans_stump())


@pytest.mark.parametrize(
    ("among", "winner"),
    [("all", "credit score ≤ 651.5"), ("low", "employment"), ("high", "income ≤ $50,250")],
)
def test_each_ranking_agrees_with_scikit_learn(among, winner):
    X, y = loans.training()
    rows = {"all": slice(None), "low": X["credit_score"] < 652, "high": X["credit_score"] >= 652}
    X, y = X[rows[among]], y[rows[among]]
    facts = loans_ranking(among=among, by="purity").facts
    assert facts["question"] == winner
    baseline = max((y == "repaid").sum(), (y == "defaulted").sum())
    for name, column in as_numbers(X).items():
        stump = DecisionTreeClassifier(max_depth=1).fit(column[:, None], y)
        impurity, sizes = stump.tree_.impurity, stump.tree_.n_node_samples
        gain = impurity[0] - impurity[1:] @ sizes[1:] / len(y)
        assert facts["gains"][name] == pytest.approx(gain)
        assert facts["extras"][name] == (stump.predict(column[:, None]) == y).sum() - baseline


def test_the_ranking_splits_purpose_three_ways():
    assert loans_ranking().facts["gains"]["purpose"] == pytest.approx(0.0015855, abs=5e-8)


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_the_learned_tree_scores_as_scikit_learns_does(depth):
    batches = {
        name: (np.column_stack(list(as_numbers(X).values())), y)
        for name, (X, y) in (("training", loans.training()), ("held-out", loans.held_out()))
    }
    model = DecisionTreeClassifier(max_depth=depth, random_state=0).fit(*batches["training"])
    for name, (X, y) in batches.items():
        scene, right = loans_learned(depth=depth, batch=name), (model.predict(X) == y).sum()
        assert scene.facts["right"] == right
        leaves = [node.detail for node in scene.panels[0].view.nodes if node.tone is not None]
        assert sum(int(detail.split()[0].replace(",", "")) for detail in leaves) == right


def test_the_rows_that_the_lesson_quotes_are_training_loans():
    X, y = loans.training()
    line = "| {:.0f} | ${:,.0f} | ${:,.0f} | {} | ${:,.0f} | {} | **{}** |"
    real = {line.format(*X.row(i).values(), y[i]) for i in range(len(y))}
    quoted = [row for row in LESSON.read_text().splitlines() if row.endswith("** |")]
    assert len(quoted) == 4
    assert set(quoted) <= real
