from math import comb, log2, sqrt

import pytest
from pytest import approx
from scipy.stats import chi2_contingency

from cartlab.course.measuring_impurity.figures.impurity_applicants import impurity_applicants
from cartlab.course.measuring_impurity.figures.impurity_bag import impurity_bag
from cartlab.course.measuring_impurity.figures.impurity_gain import impurity_gain
from cartlab.course.measuring_impurity.figures.impurity_shuffle import impurity_shuffle

COUNTS = {"income": [[6, 14], [14, 16]], "gender": [[8, 7], [12, 23]], "loans": [[12, 15], [8, 15]]}


@pytest.mark.parametrize(
    ("blue", "orange", "expected"),
    [
        (4, 1, [1 / 5, 8 / 25, log2(5) - 8 / 5]),
        (10, 10, [0.5, 0.5, 1]),
        (0, 7, [0, 0, 0]),
        (0, 0, [0, 0, 0]),
    ],
)
def test_the_three_measures_of_a_bag(blue, orange, expected):
    facts = impurity_bag(blue=blue, orange=orange).facts
    assert [facts["error"], facts["gini"], facts["entropy"]] == approx(expected)


def test_the_bag_rides_on_the_curves():
    curves = impurity_bag(blue=7, orange=3).panels[1].view
    for series, mark in zip(curves.series, curves.marks, strict=True):
        assert mark.y == approx(series.y[series.x.index(mark.x)])


@pytest.mark.parametrize(("blue", "orange"), [(0, 0), (1, 0), (20, 3), (20, 20)])
def test_every_click_on_the_bag_or_the_curves_is_allowed(blue, orange):
    bag, curves = (panel.view for panel in impurity_bag(blue=blue, orange=orange).panels)
    for clickable in [*bag.bags[0].dots, *curves.stops]:
        assert impurity_bag.state(clickable.set) == clickable.set


def test_error_is_blind_to_a_split_that_gini_rewards():
    by_gini, by_error = (impurity_gain(measure=m, blue=40, orange=0) for m in ("gini", "error"))
    assert by_gini.facts["sides"] == [[40, 0], [40, 20]]
    assert (by_gini.facts["gain"], by_error.facts["gain"]) == (approx(4 / 75), 0)


def test_the_gain_is_drawn_from_the_parent_down_to_the_line_between_its_children():
    scene = impurity_gain(measure="entropy", blue=13, orange=11)
    chord, gap = scene.panels[0].view.lines
    slope = (chord.y2 - chord.y1) / (chord.x2 - chord.x1)
    assert gap.y1 == approx(chord.y1 + slope * (gap.x1 - chord.x1))
    assert gap.y2 - gap.y1 == approx(scene.facts["gain"])


def test_gender_ranks_first_among_the_applicants():
    facts = {ask: impurity_applicants(ask=ask).facts for ask in COUNTS}
    assert {ask: own["counts"] for ask, own in facts.items()} == COUNTS
    assert facts["gender"]["gain"] == approx(8 / 525)
    assert facts["income"]["gain"] == approx(1 / 75)
    assert facts["loans"]["gain"] == approx(8 / 1725)


@pytest.mark.parametrize(
    ("ask", "rounded"),
    [("income", (1.389, 0.239)), ("gender", (1.587, 0.208)), ("loans", (0.483, 0.487))],
)
def test_chi_squared_agrees_with_scipy(ask, rounded):
    facts, test = impurity_shuffle(ask=ask).facts, chi2_contingency(COUNTS[ask], correction=False)
    assert (facts["chi_squared"], facts["p_value"]) == approx((test.statistic, test.pvalue))
    assert (round(facts["chi_squared"], 3), round(facts["p_value"], 3)) == rounded


@pytest.mark.parametrize("ask", COUNTS)
def test_the_shuffles_come_near_the_exact_chance(ask):
    approved, size = COUNTS[ask][0][0], sum(COUNTS[ask][0])
    as_uneven = [
        n for n in range(size + 1) if abs(5 * n - 2 * size) >= abs(5 * approved - 2 * size)
    ]
    exact = sum(comb(20, n) * comb(30, size - n) for n in as_uneven) / comb(50, size)
    lucky = impurity_shuffle(ask=ask, shuffles=1000).facts["lucky"]
    assert lucky == approx(exact, abs=3 * sqrt(exact * (1 - exact) / 1000))


@pytest.mark.parametrize("ask", [*COUNTS, "best"])
def test_the_histogram_holds_every_shuffle_on_its_own_side_of_the_real_gain(ask):
    scene = impurity_shuffle(ask=ask, shuffles=1000)
    fewer, more = scene.panels[1].view.series
    assert (sum(fewer.y) + sum(more.y), sum(more.y) / 1000) == (1000, scene.facts["lucky"])
    assert max(fewer.x[fewer.y > 0]) < scene.facts["real"] < min(more.x[more.y > 0])


@pytest.mark.parametrize("shuffles", range(0, 1000, 97))
def test_a_shuffle_deals_every_decision_once_and_the_best_of_three_is_the_best(shuffles):
    scene = impurity_shuffle(ask="best", shuffles=shuffles)
    bags = scene.panels[0].view.bags
    dealt = sorted((dot.id, dot.tone) for bag in bags for dot in bag.dots)
    assert dealt == list(enumerate([0] * 20 + [1] * 30))
    drawn = [[sum(dot.tone == tone for dot in bag.dots) for tone in (0, 1)] for bag in bags]
    assert drawn == scene.facts["counts"]
    gains = [impurity_shuffle(ask=ask, shuffles=shuffles).facts["gain"] for ask in COUNTS]
    assert scene.facts["gain"] == approx(max(gains))
