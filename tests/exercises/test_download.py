"""The downloaded file holds the learner's functions and what they need, and no trial lines."""

import sys

import pytest

from cartlab.course.catalog import find_exercise, track
from cartlab.exercises.download import tried_download
from cartlab.exercises.source import plain_source, solution_of
from tests.exercises.learner import submit
from tests.programs import run


def model(name):
    return plain_source(find_exercise(name).solution)


def downloaded(tmp_path, passed):
    download = tried_download(track(), passed)
    (tmp_path / "my_cart.py").write_text(download.source)
    assert "Accuracy on the survey: 1.0" in run(sys.executable, "my_cart.py", cwd=tmp_path)
    assert run(sys.executable, "-c", "import my_cart", cwd=tmp_path) == ""
    return download


def test_the_starters_example_lines_are_left_out(tmp_path):
    download = downloaded(tmp_path, {e.id: solution_of(e) for e in track()})
    assert (download.n_own, download.replaced) == (len(track()), [])


@pytest.mark.parametrize(
    "trial",
    [
        "best = best_split(mowers, ['income'])\nprint(best)",
        "rows = mowers[:9]\nfeatures = ['income']\nbest_split(rows, features)",
        "for feature in ['income']:\n    print(best_split(mowers, [feature]))",
        "threshold = best_split(mowers, ['income'])[1]; print(threshold)",
    ],
)
def test_a_trial_variable_may_share_a_name_with_a_parameter_or_a_local(tmp_path, trial):
    code = f"{model('write-best-split')}\n\n{trial}\n"
    assert submit(code, "write-best-split")["result"] == "passed"
    download = downloaded(tmp_path, {"write-best-split": code})
    assert download.n_own == 1
    assert "best_split(mowers" not in download.source


def test_helpers_constants_and_imports_come_too_and_are_kept_apart(tmp_path):
    gini = """import numpy as np
POWER = 2
def helper(labels):
    return np.unique(labels, return_counts=True)[1] / len(labels)
def gini(labels):
    return float(1 - (helper(labels) ** POWER).sum())
unused = gini(["a"])
"""
    error = """def helper(labels):
    return max(map(labels.count, labels))
def error(labels):
    return 1 - helper(labels) / len(labels)
"""
    download = downloaded(tmp_path, {"write-gini": gini, "write-error": error})
    assert (download.n_own, "unused" in download.source) == (2, False)
    assert download.needs == "Besides Python, it needs numpy installed: pip install numpy."


def test_code_that_passed_an_earlier_check_but_breaks_the_file_gives_way(tmp_path):
    only_text = """def predict(tree, row):
    while not isinstance(tree, str):
        tree = tree["yes" if row[tree["feature"]] <= tree["threshold"] else "no"]
    return tree
"""
    assert submit(only_text, "write-predict")["result"] == "failed"
    passed = {"write-predict": only_text, "write-boost": model("write-boost")}
    download = downloaded(tmp_path, passed)
    assert (download.n_own, download.replaced) == (1, ["predict"])
