import numpy as np
import pytest
from sklearn.metrics import mean_squared_error
from sklearn.tree import DecisionTreeRegressor

from cartlab.course.datasets import cars
from cartlab.course.regression_trees.figures.regression_cars import regression_cars
from cartlab.course.regression_trees.figures.regression_cut import regression_cut
from cartlab.course.regression_trees.figures.regression_guess import regression_guess
from cartlab.course.regression_trees.figures.regression_stairs import FARES, regression_stairs

MPG = [33, 27, 24, 24, 17, 18, 13, 12]


def test_the_eight_cars_are_those_in_the_prose_and_their_mean_is_the_best_guess():
    assert cars.few()[1].tolist() == MPG
    facts = regression_guess(guess=21).facts
    assert facts["error"] == facts["least"] == (144 + 36 + 9 + 9 + 16 + 9 + 64 + 81) / 8
    assert "12² + 6² + 3² + 3² + 4² + 3² + 8² + 9² = 368" in facts["error"].working


@pytest.mark.parametrize(("weight", "lighter"), [(1800, 1), (2900, 4), (3300, 5), (4450, 7)])
def test_a_cut_gains_the_drop_in_weighted_variance(weight, lighter):
    facts, yes, no = regression_cut(weight=weight).facts, MPG[:lighter], MPG[lighter:]
    after = (len(yes) * np.var(yes) + len(no) * np.var(no)) / 8
    found = [facts[name] for name in ("light", "heavy", "after", "gain", "best")]
    assert found == pytest.approx([np.mean(yes), np.mean(no), after, 46 - after, 36])


@pytest.mark.parametrize("fares", [FARES, (5, 7, 30, *FARES[3:]), (20,) * 10])
@pytest.mark.parametrize("depth", [1, 2, 4])
def test_the_quotes_are_those_of_scikit_learn_inside_and_outside_the_rides(depth, fares):
    theirs = DecisionTreeRegressor(max_depth=depth).fit([[km] for km in range(1, 11)], fares)
    for ride in (0.2, 4.4, 16):
        quote = regression_stairs(depth=depth, ride=ride, fares=fares).facts["quote"]
        assert quote == pytest.approx(theirs.predict([[ride]])[0])


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_the_errors_on_the_cars_are_those_of_scikit_learn(depth):
    X, y, X_held, y_held = cars.parts()
    X, X_held = (np.column_stack([t["weight_lb"], t["year"]]) for t in (X, X_held))
    theirs = DecisionTreeRegressor(max_depth=depth).fit(X, y)
    facts = regression_cars(depth=depth).facts
    assert facts["rows"] == [265, 133]
    assert facts["train"] == pytest.approx(mean_squared_error(y, theirs.predict(X)))
    assert facts["validation"] == pytest.approx(mean_squared_error(y_held, theirs.predict(X_held)))
    assert facts["r2"] == pytest.approx(theirs.score(X_held, y_held))


def test_the_years_are_those_in_the_prose():
    assert set(cars.parts().X["year"]) == set(range(1970, 1983)) - {1981}


def test_the_eight_leaves_have_short_labels_for_a_phone():
    briefs = [node.brief for node in regression_cars(depth=3).panels[2].view.nodes if node.brief]
    assert briefs == ["29", "23", "37", "30", "18", "23", "13", "16"]
