"""The key is checked against the problems as a student reads them, with plain arithmetic."""

import hashlib
import math
import re
from fractions import Fraction

import pytest

from cartlab.course.worksheets.figures.worksheet import worksheet
from cartlab.course.worksheets.problems import problems


def cells(part):
    return [row.cells for row in part.view.rows]


def gini(labels):
    return 1 - sum(Fraction(labels.count(c), len(labels)) ** 2 for c in set(labels))


def walk(nodes, row, link="t"):
    while (node := nodes[link]).tone is None:
        link += "/0" if row[node.label] <= float(node.detail[2:-1]) else "/1"
    return node


@pytest.mark.parametrize("seed", range(1, 41))
def test_the_key_answers_the_problems(seed):
    impurity, split, trace, prune = problems(seed)
    for (_, a, b, *_), answer in zip(cells(impurity.question[0]), impurity.answer[1:], strict=True):
        p, q = a / (a + b), b / (a + b)
        said = [float(line.rsplit("= ", 1)[1]) for line in answer.text.split("\n")[1:]]
        assert said == pytest.approx(
            [min(p, q), 2 * p * q, -p * math.log2(p) - q * math.log2(q)], abs=6e-4
        )

    (_, *incomes), (_, *homes), (_, *labels) = cells(split.question[0])
    sides = [[int(x) <= int(t) for x in incomes] for t in sorted(set(incomes))[:-1]]
    gains = []
    for side in [*sides, [home == "owns" for home in homes]]:
        groups = [
            [c for c, s in zip(labels, side, strict=True) if s == way] for way in (True, False)
        ]
        gains.append(float(gini(labels) - sum(len(g) * gini(g) for g in groups) / 6))
    said = [float(part.text.rsplit(" ", 1)[1]) for part in split.answer[1:]]
    assert said == pytest.approx(sorted(gains, reverse=True), abs=6e-4)
    assert said[0] > said[1]

    nodes = {node.link: node for node in trace.question[0].view.nodes}
    for (_, income, debt, *_), answer in zip(
        cells(trace.question[1]), trace.answer[1:], strict=True
    ):
        leaf = walk(nodes, {"income": income, "debt": debt})
        assert answer.text.endswith(f"predicts {leaf.label} ({leaf.detail}).")

    columns = [row[1:] for row in cells(prune.question[0])]
    rows = [{"income": int(i), "debt": int(d), "y": y} for i, d, y in zip(*columns, strict=True)]

    def pruned(link):
        """The mistakes and the leaves."""
        here = [row for row in rows if walk(nodes, row).link.startswith(link)]
        vote = ["safe", "risky"][max(nodes[link].mix, key=lambda pair: pair[1])[0]]
        as_leaf = (sum(row["y"] != vote for row in here), [(link, vote)])
        if nodes[link].tone is not None:
            return as_leaf
        (a, left), (b, right) = pruned(f"{link}/0"), pruned(f"{link}/1")
        return as_leaf if as_leaf[0] <= a + b else (a + b, left + right)

    left = [(n.link, n.label) for n in prune.answer[1].view.nodes if n.tone is not None]
    assert (left, 1 < len(left) < 5) == (pruned("t")[1], True)


def test_each_seed_has_its_own_sheet_for_good_and_the_sheet_holds_no_answer():
    sheets = [worksheet(seed=seed).text for seed in range(1, 41)]
    assert len({re.sub(r"worksheet \d+", "", sheet) for sheet in sheets}) == 40
    assert not [sheet for sheet in sheets if re.search(r"\d\.\d|predicts (safe|risky)", sheet)]
    numbers = " ".join(re.findall(r"\d+", sheets[6]))
    assert hashlib.sha256(numbers.encode()).hexdigest()[:12] == "99aadd786420"
