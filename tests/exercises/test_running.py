import subprocess
import sys

import pytest

from tests.conftest import ROOT
from tests.exercises.learner import submit


def test_a_traceback_has_only_the_learners_own_lines():
    report = submit("import statistics\n\ndef f():\n    return statistics.mean([])\n\nf()")
    account = report["details"]["Error"]
    assert [line.strip() for line in account.splitlines() if "Line" in line] == [
        "Line 6",
        "Line 4, in f",
    ]
    assert ("File" in account, account.splitlines()[-1].split(":")[0]) == (
        False,
        "statistics.StatisticsError",
    )


@pytest.mark.parametrize(
    ("code", "summary"),
    [
        (
            "import cartlab\ncartlab.load_credit()",
            "A table of 4,454 rows. The first 100 are shown.",
        ),
        ("[{'a': 1}, {'a': None}]", "A table of 2 rows."),
        (
            "{'feature': 'x', 'threshold': 1, 'yes': 'p', 'no': 'q'}",
            "A tree of depth 1, with 2 leaves.",
        ),
        (
            "import cartlab\ncartlab.DecisionTreeRegressor().fit([[1], [2], [3]], [1, 2, 4])",
            "A tree of depth 2, with 3 leaves.",
        ),
    ],
)
def test_a_tree_or_table_on_the_last_line_is_drawn(code, summary):
    assert [scene["summary"] for scene in submit(code)["scenes"]] == [summary]


def test_any_other_value_is_written_out():
    assert submit("print('a')\n[{'a': 1}, {'a': 'x'}]")["details"] == {
        "Result": "[{'a': 1}, {'a': 'x'}]"
    }


def test_changing_the_given_data_does_not_last():
    submit("mowers[0].clear(); del mowers[1:]", "write-grow")
    assert submit("print(len(mowers), len(mowers[0]))", "write-grow")["printed"] == "24 3\n"


@pytest.mark.parametrize(
    ("code", "spoils"),
    [
        ("import statistics, fractions, numpy.random\nlen = 3\nstatistics.mean([1])", False),
        ("import math\nmath.log2 = math.log", True),
        ("import statistics\nstatistics.mean = max", True),
        ("import collections\ncollections.Counter.most_common = None", True),
        ("import builtins\nbuiltins.extra = 1", True),
        ("import sys\nsys.setrecursionlimit(90)", True),
        ("import sys\ndel sys.modules['math']", True),
        ("import numpy\nnumpy.seterr(all='raise')", True),
        ("majority.__code__ = (lambda labels: 0).__code__", True),
    ],
)
def test_a_run_that_changes_python_itself_is_noticed(code, spoils):
    script = (
        "import sys; from cartlab.workers import exercises as service\n"
        "service.run(len, 'write-gini', sys.argv[1]); print(service.is_spoiled(len).decode())"
    )
    said = subprocess.check_output([sys.executable, "-c", script, code], cwd=ROOT, text=True)
    assert said.strip() == str(spoils).lower()
