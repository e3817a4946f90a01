import numpy as np
import pytest

import cartlab
from cartlab import DecisionTreeClassifier, Seeded, make_loans, make_points


@pytest.mark.parametrize(
    ("name", "rows", "missing"),
    [("mowers", 24, 0), ("penguins", 344, 19), ("credit", 4454, 455), ("cars", 406, 14)],
)
def test_the_bundled_tables_are_whole(name, rows, missing):
    table = getattr(cartlab, f"load_{name}")()
    assert (len(table), sum(column.missing for column in table.columns)) == (rows, missing)


def test_the_generator_is_splitmix64():
    published = [6457827717110365317, 3203168211198807973, 9817491932198370423]  # seed 1234567
    random = Seeded(1234567)
    drawn = [*random.uniform(1), *random.uniform(2)]
    assert drawn == [(value >> 11) / 2**53 for value in published]


@pytest.mark.parametrize(
    ("pattern", "first", "total"),
    [
        ("blobs", [-1.260274, -0.46], -8.759727),
        ("moons", [-0.41865, 1.216554], -7.496302),
        ("checkerboard", [-0.218049, -1.960148], -15.353829),
    ],
)
def test_a_seed_gives_the_same_points_for_good(pattern, first, total):
    X, y = make_points(pattern, 180, noise=0.5, seed=7)
    assert (X[0].tolist(), round(float(X[y == 1].sum()), 6)) == (first, total)
    assert np.abs(X).max() <= 2


@pytest.mark.parametrize("seed", [1, 2])
def test_the_loans_have_their_stated_totals_and_structure(seed):
    X, y = make_loans(seed=seed).split_off("outcome")

    def repaid(rows):
        return (y[rows] == "repaid").sum(), rows.sum()

    purposes = [repaid(X["purpose"] == name) for name in ("car", "home", "personal")]
    assert purposes == [(385, 700), (406, 700), (306, 600)]
    high = X["credit_score"] > 650
    assert [repaid(high), repaid(~high)] == [(756, 900), (341, 1100)]
    root, low_side, high_side = map(
        DecisionTreeClassifier(max_depth=2).fit(X, y).question_at, range(3)
    )
    assert (root.feature, root.at_most) == ("credit_score", pytest.approx(650, abs=2))
    assert (low_side.feature, high_side.feature) == ("employment", "income")
