import re

import numpy as np
import pytest
from sklearn import metrics
from sklearn.tree import DecisionTreeClassifier

from cartlab import load_penguins, make_loans
from cartlab.course.predictions.figures.cutoff_costs import cutoff_costs
from cartlab.course.predictions.figures.cutoff_matrix import cutoff_matrix
from cartlab.course.predictions.figures.cutoff_review import cutoff_review
from cartlab.course.predictions.figures.cutoff_roc import cutoff_roc
from cartlab.course.predictions.figures.cutoff_tree import cutoff_tree
from cartlab.course.predictions.figures.leaf_vote import leaf_vote
from cartlab.course.predictions.figures.penguin_leaves import penguin_leaves


def encoded(loans):
    numbers = [loans[name] for name in ("credit_score", "income", "debt", "amount")]
    purposes = [loans["purpose"] == name for name in ("car", "home", "personal")]
    X = np.column_stack([*numbers, loans["employment"] == "stable", *purposes])
    return X, loans["outcome"] == "defaulted"


def scored(depth=3):
    """Which held-out loans defaulted, and scikit-learn's probabilities of that."""
    model = DecisionTreeClassifier(max_depth=depth, min_samples_leaf=50, random_state=0)
    X, defaulted = encoded(make_loans(seed=2))
    return defaulted, model.fit(*encoded(make_loans(seed=1))).predict_proba(X)[:, 1]


def cells(matrix):
    return [[cell.value for cell in row] for row in matrix.cells]


def test_the_leaf_of_three_classes_votes_for_danger():
    facts = leaf_vote().facts
    assert (facts["safe"], facts["risky"], facts["danger"]) == (3 / 31, 10 / 31, 18 / 31)
    assert (facts["prediction"], round(facts["probability"], 2)) == ("danger", 0.58)


def test_a_tied_or_empty_leaf_says_so():
    tied, empty = leaf_vote(safe=5, risky=5, danger=1), leaf_vote(safe=0, risky=0, danger=0)
    assert (tied.facts["prediction"], empty.facts["prediction"]) == ("risky", "none")
    assert "tie" in tied.summary
    assert "empty" in empty.summary


@pytest.mark.parametrize(("flipper", "bill"), [(188, 37), (196, 43.5), (226, 35), (220, 50)])
def test_a_penguins_probabilities_are_scikit_learns(flipper, bill):
    penguins = load_penguins()
    X = np.column_stack([penguins["flipper_length_mm"], penguins["bill_length_mm"]])
    measured = ~np.isnan(X).any(axis=1)
    model = DecisionTreeClassifier(max_depth=2, random_state=0)
    model.fit(X[measured], penguins["species"][measured])
    facts = penguin_leaves(flipper=flipper, bill=bill).facts
    shares = [facts["counts"][name] / facts["size"] for name in model.classes_]
    assert shares == pytest.approx(model.predict_proba([[flipper, bill]])[0])
    assert facts["penguins"] == 342


def test_a_cutoff_changes_only_the_decisions():
    opening = cutoff_tree().facts
    assert opening["ranked"] == pytest.approx(np.unique(scored()[1]))
    for cutoff, denied in ((0, 8), (50, 4), (70, 3), (100, 0)):
        assert cutoff_tree(cutoff=cutoff).facts == opening | {"denied": denied}


def test_a_threshold_recounts_the_leaves():
    loans = make_loans(seed=1)
    rows = (loans["credit_score"] <= 700) & (loans["employment"] == "unstable")
    outcomes = loans["outcome"][rows & (loans["debt"] <= 12_250)]
    assert cutoff_tree(threshold="700").facts["chances"][0] == (outcomes == "defaulted").mean()


@pytest.mark.parametrize("cutoff", [0, 10, 19, 36, 50, 70, 80, 90, 100])
def test_the_matrix_and_its_scores_are_scikit_learns(cutoff):
    defaulted, chance = scored()
    denied, scene = chance > cutoff / 100, cutoff_matrix(cutoff=cutoff)
    assert cells(scene.panels[1].view) == metrics.confusion_matrix(defaulted, denied)[::-1].tolist()
    expected = metrics.precision_recall_fscore_support(
        defaulted, denied, average="binary", zero_division=0
    )
    found = [scene.facts[name] for name in ("precision", "recall", "f1")]
    assert found == pytest.approx(expected[:3])


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_the_curve_and_its_area_are_scikit_learns(depth):
    scene = cutoff_roc(depth=depth)
    across, up, _ = metrics.roc_curve(*scored(depth), drop_intermediate=False)
    curve = scene.panels[0].view
    assert (curve.series[1].x, curve.series[1].y) == (pytest.approx(across), pytest.approx(up))
    assert scene.facts["auc"] == pytest.approx(metrics.roc_auc_score(*scored(depth)))
    picked = [cutoff_roc(depth=depth, **stop.set).facts["alarm_rate"] for stop in curve.stops]
    assert picked == pytest.approx(across)


def test_the_area_opens_to_a_count_of_pairs():
    defaulted, chance = scored()
    lead = chance[defaulted, None] - chance[~defaulted]
    last_line = cutoff_roc().facts["auc"].working.splitlines()[-1]
    assert last_line == f"({(lead > 0).sum():,} + {(lead == 0).sum():,} ÷ 2) ÷ {lead.size:,} = 0.88"


@pytest.mark.parametrize(
    ("miss", "cutoff", "alarms", "missed"),
    [(1000, 50, 135, 238), (5000, 17, 570, 18), (250, 80, 50, 409)],
)
def test_the_break_even_cutoff_is_the_cheapest_at_the_lessons_prices(miss, cutoff, alarms, missed):
    facts = cutoff_costs(miss=miss, cutoff=cutoff).facts
    assert facts["cost"] == 1000 * alarms + miss * missed
    assert (round(100 * facts["break_even"]), facts["cheapest"]) == (cutoff, True)
    assert facts["cost"] == min(cutoff_costs(miss=miss, cutoff=c).facts["cost"] for c in range(101))


@pytest.mark.parametrize(("low", "high"), [(50, 50), (30, 70), (10, 90), (0, 100)])
def test_the_band_takes_the_loans_between_the_cutoffs(low, high):
    defaulted, chance = scored()
    decision = np.digitize(chance, [low / 100, high / 100], right=True)
    bad, good = (
        np.bincount(decision[own], minlength=3).tolist() for own in (defaulted, ~defaulted)
    )
    scene = cutoff_review(low=low, high=high)
    assert cells(scene.panels[1].view) == [bad, good]
    assert (scene.facts["reviewed"], scene.facts["mistakes"]) == (
        bad[1] + good[1],
        bad[0] + good[2],
    )


def test_the_columns_read_out_each_class_and_not_the_stacked_height():
    assert re.search(r"defaulted: (0\.02\d+) → 18;.*\nrepaid: \1 → 527;", cutoff_matrix().text)


def test_the_summaries_read_properly_at_the_extremes():
    assert "Each follows its majority" in cutoff_tree().summary
    assert "1 leaf that goes against its majority" in cutoff_tree(cutoff=70).summary
    assert "4 leaves that go against their majority" in cutoff_tree(cutoff=100).summary
    assert "The tree decides all 2,000 loans" in cutoff_review().summary
    assert "the tree decides none" in cutoff_review(low=0, high=100).summary


def test_the_lowest_step_is_given_wherever_the_cutoff_is():
    assert cutoff_costs(miss=5000).readouts[-1].value == 1000 * 570 + 5000 * 18
