import re
import subprocess
import sys

import pytest
from sklearn.tree import DecisionTreeClassifier

from cartlab import make_points
from cartlab.course.catalog import find_exercise, track
from cartlab.exercises import checking
from cartlab.exercises.download import assemble
from cartlab.exercises.source import mistaken, plain_source, solution_of, starter_of
from cartlab.workers import exercises as service
from tests.exercises.learner import other_solution, submit


@pytest.mark.parametrize("exercise", track(), ids=lambda exercise: exercise.name)
def test_right_answers_pass_and_each_mistake_gets_its_own_advice(exercise):
    for code in (solution_of(exercise), other_solution(exercise)):
        report = submit(code, exercise.id)
        assert (report["result"], len(report["scenes"])) == ("passed", 1), report["details"]
    ran = submit(solution_of(exercise), exercise.id, service.run)
    assert ran["result"] is None
    assert ran["details"] or ran["printed"] or len(ran["scenes"]) == 2

    printing = re.sub(
        r"return (\{\n.*\}|[^\n]*)", r"print(\1)", plain_source(exercise.solution), flags=re.S
    )
    wrong = {starter_of(exercise): "returns nothing for", printing: "prints something but"}
    wrong |= {mistaken(exercise, mistake): mistake.advice for mistake in exercise.mistakes}
    assert len(set(wrong.values())) == len(wrong) >= 5
    for code, advice in wrong.items():
        report = submit(code, exercise.id)
        assert report["result"] == "failed", code
        assert advice in report["message"], code
        assert {"Smallest failing input", "Expected"} < report["details"].keys()


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("grow", "grow(yes, features, max_depth - 1)", "grow(yes, features, max_depth)"),
        ("grow", "None:\n        return majority(labels)", "None:\n        return labels[-1]"),
        ("best-split", "in features:", "in features[:2]:"),
        ("best-split", "in features:", "in sorted(rows[0].keys() - {'label'}):"),
        (
            "best-split",
            "in features:",
            "in features:\n        if len({row[feature] for row in rows}) == 1: return None",
        ),
        ("predict", "isinstance(tree, dict)", "not isinstance(tree, str)"),
    ],
)
def test_code_that_is_wrong_only_on_richer_inputs_fails(name, right, wrong):
    source = plain_source(find_exercise(f"write-{name}").solution)
    assert right in source
    report = submit(source.replace(right, wrong), f"write-{name}")
    assert report["result"] == "failed"
    captions = " ".join(scene["summary"] for scene in report["scenes"])
    assert not re.search("right answers|same tree|ties", captions)


def test_no_reason_is_given_that_does_not_fit():
    by_entropy = plain_source(find_exercise("write-best-split").solution).replace(
        "gain([labels_of(yes), labels_of(no)])",
        "9 - sum(len(side) * entropy(labels_of(side)) for side in (yes, no)) / len(rows)",
    )
    report = submit(by_entropy, "write-best-split")
    assert (report["result"], report["message"]) == ("failed", "That is not the right answer.")
    assert {"Smallest failing input", "Expected", "Got"} <= report["details"].keys()
    only_blue = "def gini(xs):\n    p = xs.count('blue') / len(xs)\n    return 2 * p * (1 - p)"
    assert "“blue”" in submit(only_blue, "write-gini")["message"]


def test_a_failure_shows_the_smallest_input_even_for_an_unknown_mistake():
    report = submit("def gini(labels):\n    return 0 if len(labels) < 2 else 7", "write-gini")
    assert report["message"] == "That is not the right answer."
    assert report["details"] == {
        "Smallest failing input": "labels = ['a', 'a']",
        "Expected": "0.0",
        "Got": "7",
    }


def test_a_mistake_is_known_by_what_the_code_does_not_by_how_it_is_written():
    code = """
from math import log
from collections import Counter
def entropy(xs):
    total = 0
    for n in Counter(xs).values():
        total -= n / len(xs) * log(n / len(xs))
    return total
"""
    assert "natural logarithm" in submit(code, "write-entropy")["message"]


@pytest.mark.parametrize("exercise", track(), ids=lambda exercise: exercise.name)
@pytest.mark.parametrize("junk", ["[]", "{}", "'a' * 9", "float('nan')", "10**400", "object()"])
def test_an_answer_of_any_shape_fails_without_breaking_the_checker(exercise, junk):
    report = submit(f"def {exercise.name}(*_):\n    return {junk}", exercise.id)
    assert (report["result"], "Got" in report["details"]) == ("failed", True)


@pytest.mark.parametrize("whose", ["my own", "the model solution"])
def test_the_download_is_a_working_cart(whose, tmp_path):
    source = assemble(
        track(), {e.id: other_solution(e) for e in track()} if whose == "my own" else {}
    )
    assert source.count(f"({whose})") == len(track())
    (tmp_path / "mine.py").write_text(source)
    printed = subprocess.check_output([sys.executable, "-I", tmp_path / "mine.py"], text=True)
    assert "Accuracy on the survey: 1.0\nIncome 80, lot 21: owner" in printed

    exec(source, mine := {"__name__": "mine"})
    assert all(made.is_right for e in track() for made in checking.attempts(e, mine[e.name]))
    X, y = make_points("moons", 150, noise=0.2)
    rows = [{"a": a, "b": b, "label": c} for (a, b), c in zip(X.tolist(), y.tolist(), strict=True)]
    theirs = DecisionTreeClassifier(max_depth=2).fit(X, y)
    tree = mine["grow"](rows, ["a", "b"], 2)
    assert [mine["predict"](tree, row) for row in rows] == theirs.predict(X).tolist()
