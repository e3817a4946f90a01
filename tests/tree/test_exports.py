import json
from pathlib import Path

import pytest

from cartlab import (
    Ask,
    DecisionTreeClassifier,
    explain,
    export_python,
    export_rules,
    export_text,
    from_json,
    load_mowers,
    to_json,
)
from tests.tables import CRITERIA, as_rows, estimator, mixed_table

POLICY = Ask(
    "score",
    above=650,
    yes=Ask("income", above=50_000, yes="approve",
            no=Ask("debt", one_of=["low"], yes="approve", no="review")),
    no=Ask("job", each={"stable": "review", "none": "deny"}),
)  # fmt: skip


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("style", ["binary", "multiway"])
def test_exported_code_and_saved_trees_predict_as_the_model_does(criterion, style):
    for seed in range(15):
        model = estimator(criterion, categorical_split=style).fit(*mixed_table(seed, criterion))
        new = as_rows(mixed_table(seed + 99, criterion, n=150)[0])
        for row in new[::9]:
            row["colour"] = "unheard of"
        expected, scope = model.predict(new).tolist(), {}
        exec(export_python(model), scope)
        assert [scope["predict"](row) for row in new] == expected
        loaded = from_json(to_json(model))
        assert loaded.predict(new).tolist() == expected
        assert to_json(loaded) == to_json(model)
        assert len(export_rules(model).splitlines()) == model.get_n_leaves()
        for row, path in zip(new[:20], model.decision_path(new), strict=False):
            assert len(explain(model, row).splitlines()) == len(path)


def test_a_hand_written_tree_is_a_model_like_any_other():
    model = from_json(to_json(DecisionTreeClassifier.from_rules(POLICY)))
    applicant = {"score": 690, "income": 42_000, "job": "stable", "debt": "medium"}
    assert explain(model, applicant).splitlines() == [
        "score is 690, which is above 650.",
        "income is 42000, which is at most 50000.",
        "debt is medium, not low.",
        "So the tree predicts review.",
    ]
    assert model.predict([applicant | {"score": 650, "job": "none"}]).tolist() == ["deny"]
    assert export_rules(model).splitlines()[0] == "If score > 650 and income > 50000, then approve."
    assert (model.get_depth(), model.get_n_leaves(), model.prune(1).get_n_leaves()) == (3, 5, 3)


@pytest.mark.parametrize(
    ("start", "message"),
    [
        (Ask("income", at_most=5), "no row there has income ≤ 5"),
        (Ask("age", at_most=5), "no feature 'age'. There are: income, lot_size"),
        (Ask("income", one_of=["a"]), "no category 'a'"),
        (Ask("income", at_most=60, yes="owner"), "cannot hold 'owner'"),
    ],
)
def test_an_impossible_start_is_refused(start, message):
    with pytest.raises(ValueError, match=message):
        DecisionTreeClassifier().fit(*load_mowers().split_off("ownership"), start=start)


def test_hand_chosen_questions_are_kept_as_written_and_cart_completes_the_rest():
    X = {"kind": ["a", "a", "a", "b", "c", None], "size": [1, 2, 3, 4, None, 6]}
    y = [0, 0, 1, 1, 0, 0]
    start = Ask("kind", one_of=["a"], no=Ask("size", above=5))
    alone = DecisionTreeClassifier().fit(X, y, start=start, complete=False)
    assert alone.tree_.size.tolist() == [6, 3, 3, 1, 2]
    assert alone.apply(X).tolist() == [1, 1, 1, 4, 4, 3]
    assert DecisionTreeClassifier().fit(X, y, start=start).score(X, y) == 1


@pytest.mark.parametrize(("if_missing", "leaf"), [("yes", 1), ("no", 2), (None, 2)])
@pytest.mark.parametrize("threshold", [1, 3])
def test_a_hand_chosen_question_decides_where_missing_values_go(if_missing, leaf, threshold):
    start = Ask("x", at_most=threshold, if_missing=if_missing)
    model = DecisionTreeClassifier().fit(
        {"x": [1, 2, 3, 4]}, [0, 1] * 2, start=start, complete=False
    )
    assert model.apply({"x": [None]}).tolist() == [leaf]


def test_a_tree_saved_in_format_1_loads():
    model = from_json((Path(__file__).parent / "saved_v1.json").read_text())
    assert model.class_weight == {"bad": 2}
    assert export_text(model).splitlines()[0] == "seniority ≤ 2.5?"
    assert model.get_n_leaves() == 8


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda saved: saved.update(version=3), "format version 3"),
        (lambda saved: saved.pop("format"), "not a saved tree"),
        (lambda saved: saved["nodes"].pop(), "damaged"),
        (lambda saved: saved["nodes"][0].update(first_child=0), "do not form a tree"),
        (lambda saved: saved["nodes"][0]["question"].update(feature="age"), "no feature 'age'"),
    ],
)
def test_a_damaged_file_is_refused(damage, message):
    saved = json.loads(to_json(DecisionTreeClassifier().fit([[1], [2], [3]], [0, 1, 0])))
    damage(saved)
    with pytest.raises(ValueError, match=message):
        from_json(json.dumps(saved))
