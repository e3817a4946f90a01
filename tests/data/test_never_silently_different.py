"""However a table is saved, it reads back the same or stops."""

import random
from collections import Counter

import numpy as np
import pytest

from cartlab import DecisionTreeClassifier, Table, from_json, read_table, to_json
from cartlab.data.reading import Ambiguous
from tests.data.saving_ways import random_habits, random_table, saved
from tests.fuzz.mutations import RUNS


def clean(fields):
    def number(value):
        return int(value.strftime("%Y%m%d")) if hasattr(value, "year") else value

    return Table({field.name: list(map(number, field.values)) for field in fields})


def dates_as_numbers(fields):
    return {field.name: "numeric" for field in fields if field.kind == "dates"}


def read(raw, encoding, **options):
    """As a reader would, who corrects the encoding if the note shows a wrong guess."""
    table = read_table(raw, **options)
    if any("The text was read as" in note for note in table.notes):
        return read_table(raw, encoding=encoding, **options)
    return table


def test_a_table_reads_back_equal_or_stops():
    ends = Counter()
    for seed in range(RUNS):
        chance = random.Random(seed)
        fields, encoding = random_table(chance, chance.choice([8, 30, 90]))
        try:
            raw = saved(fields, encoding, random_habits(chance), chance)
            table = read(raw, encoding, kinds=dates_as_numbers(fields))
        except Ambiguous:
            ends["stopped"] += 1
            continue
        ends["read"] += 1
        expected = clean(fields)
        assert [name.lower() for name in table.names] == [n.lower() for n in expected.names], seed
        for ours, truth in zip(table.columns, expected.columns, strict=True):
            wanted = truth.values.tolist()
            if truth.kind == "numeric":
                wanted = pytest.approx(wanted, rel=1e-12, nan_ok=True)
            assert ours.values.tolist() == wanted, (seed, ours.name)
    assert ends["read"] > 9 * ends["stopped"] > 0


def test_fitting_on_one_form_and_predicting_on_another_gives_the_clean_predictions_or_stops():
    ends = Counter()
    for seed in range(RUNS // 2):
        chance = random.Random(-seed)
        fields, encoding = random_table(chance, 60)
        first, second = slice(40), slice(40, 40 + chance.choice([1, 3, 20]))
        habits = random_habits(chance)
        X, y = clean(fields).split_off("y")
        expected = DecisionTreeClassifier().fit(X[first], y[first]).predict(X[second])
        try:
            raw = saved(fields, encoding, habits, chance, first)
            table = read(raw, encoding, kinds=dates_as_numbers(fields))
            model = DecisionTreeClassifier().fit(*table.split_off(table.names[-1]))
            model = from_json(to_json(model))
            rows = read_table(saved(fields, encoding, habits, chance, second), like=model)
        except Ambiguous:
            ends["stopped"] += 1
            continue
        ends["predicted"] += 1
        np.testing.assert_array_equal(model.predict(rows), expected, str(seed))
    assert ends["predicted"] > 4 * ends["stopped"] > 0
