"""Printed arithmetic adds up, or says ≈."""

import html
import json
import math
import re

import pytest

from cartlab.course.catalog import figure_ids, find_figure
from cartlab.figures.scene import encode
from cartlab.figures.tasks import holds
from tests.scenes import flattened, random_states

NUMBER = r"\$?\d[\d,]*(?:\.\d+)?%?"
CHARACTER = r"(?:[\d$% ()+−×÷/²√]|[.,](?=\d)|log₂)"
EQUATION = rf"(?<![\d$%()+−×÷/²√])({CHARACTER}+) = (−?{NUMBER})(?![\d/²]|[.,]\d| [+−×÷])"


def false_equations(text):
    """Those whose left side, worked from the digits shown, does not round to the right side."""
    for found in re.finditer(EQUATION, text) if " = " in text else ():
        left, right = found[1].strip(), found[2]
        is_part = re.search(r"[a-z₂α]$", text[: found.start()].rstrip()) and left[:1] in "+−×÷/)"
        if is_part or not re.search(r"\d.*[+−×÷/²]|√", left) or left.count("(") != left.count(")"):
            continue
        source = re.sub(r"√([\d.,]+)", r"(\1)**0.5", left).replace(" log₂", " * log2")
        source = source.translate(
            str.maketrans({"−": "-", "×": "*", "÷": "/", "²": "**2", ",": "", "$": "", "%": "/100"})
        )
        is_percent = right.endswith("%") or re.match(r" (percentage )?points", text[found.end() :])
        value = eval(source, {"log2": math.log2}) * (100 if is_percent and "%" in found[0] else 1)
        digits = re.sub(r"[$,%]", "", right).replace("−", "-")
        if abs(value - float(digits)) > 0.5 * 10 ** -len(digits.partition(".")[2]) * (1 + 1e-6):
            yield found[0].strip()


def test_a_false_equation_is_noticed():
    line = "after: 16/24 × 0.430 + 8/24 × 0.219 = 0.359\n3 ÷ 8 = 38%"
    assert list(false_equations(line)) == ["16/24 × 0.430 + 8/24 × 0.219 = 0.359"]


@pytest.mark.parametrize("figure_id", figure_ids())
def test_the_arithmetic_in_a_figure_adds_up_or_says_so(figure_id):
    figure = find_figure(figure_id)
    states = [{}, *random_states(figure, 6)]
    scenes = (flattened(json.loads(encode(figure(**state)))) for state in states)
    texts = {text for scene in scenes for text in scene.values() if isinstance(text, str)}
    assert {equation for text in texts for equation in false_equations(text)} == set()


def test_the_arithmetic_in_the_lessons_adds_up_or_says_so(site):
    found = set()
    for path in site.glob("lessons/*/index.html"):
        page = re.sub(r"(?s)<(template|script|pre|math)\b.*?</\1>", "¶", path.read_text())
        notes = re.findall(r'data-note="([^"]*)"', page)
        for text in (*notes, " ".join(re.sub(r"<[^>]*>", "", page).split())):
            found |= set(false_equations(html.unescape(text)))
    assert found == set()


def test_a_task_is_judged_by_the_digits_on_screen():
    scenes = (find_figure("overfit-credit")(depth=depth) for depth in range(1, 16))
    shown = {scene.facts["validation"].text: scene.facts for scene in scenes}["73.8%"]
    assert shown["baseline"].text == "71.8%"
    assert shown["validation"] < shown["baseline"] + 0.02
    assert holds("validation >= baseline + 0.02", shown)
