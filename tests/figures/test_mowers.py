import pytest

from cartlab import DecisionTreeClassifier, export_text, load_mowers
from cartlab.course.lawn_mowers.figures.mower_growth import mower_growth
from cartlab.course.lawn_mowers.figures.mower_ranking import mower_ranking


def test_the_ranking_is_that_of_the_syllabus():
    top = [mower_ranking(row=row).facts for row in range(1, 7)]
    assert [(f["rank"], f["question"], round(f["after"], 6)) for f in top] == [
        (1, "income ≤ 59.7", 0.359375),
        (1, "income ≤ 78", 0.359375),
        (3, "income ≤ 84.75", 0.368421),
        (4, "income ≤ 67.5", 0.371429),
        (4, "lot size ≤ 19.8", 0.371429),
        (6, "lot size ≤ 19", 0.375),
    ]
    best = mower_ranking(row=1, criterion="entropy").facts
    assert (best["question"], round(best["after"], 6)) == ("income ≤ 84.75", 0.751650)
    assert best["candidates"] == 38


def test_the_walk_through_ends_in_ten_pure_leaves():
    second, last = mower_growth(cuts=2).facts, mower_growth(cuts=9).facts
    assert (second["question"], second["after"]) == ("income ≤ 84.75", pytest.approx(0.15))
    assert (last["leaves"], last["mixed"]) == (10, 0)


def test_carts_own_tree_has_six_leaves():
    model = DecisionTreeClassifier().fit(*load_mowers().split_off("ownership"))
    assert export_text(model).splitlines() == [
        "income ≤ 59.7?",
        "├─ yes: lot_size ≤ 21.4?",
        "│  ├─ yes: nonowner (7 of 7)",
        "│  └─ no: owner (1 of 1)",
        "└─ no: lot_size ≤ 19.8?",
        "   ├─ yes: income ≤ 84.75?",
        "   │  ├─ yes: income ≤ 61.5?",
        "   │  │  ├─ yes: owner (1 of 1)",
        "   │  │  └─ no: nonowner (5 of 5)",
        "   │  └─ no: owner (3 of 3)",
        "   └─ no: owner (7 of 7)",
    ]
