"""A made-up bank's lending policy, written by hand."""

from collections.abc import Collection
from functools import cache

from cartlab import Ask, DecisionTreeClassifier
from cartlab.figures.drawing import Drawing
from cartlab.figures.style import BLUE, GREEN, ORANGE, Style
from cartlab.figures.views import Tree

SCORE_LIMIT, INCOME_LIMIT = 650, 50_000
RULES = Ask(
    "score",
    above=SCORE_LIMIT,
    yes=Ask(
        "income",
        above=INCOME_LIMIT,
        yes="approve",
        no=Ask("debt", one_of=["low"], yes="approve", no="review manually"),
    ),
    no=Ask("employment", one_of=["stable"], yes="review manually", no="deny"),
)
STYLE = Style(
    {"score": "credit score"},
    {"income": "${}"},
    thousands=True,
    classes={"approve": BLUE, "deny": ORANGE, "review manually": GREEN},
)
LEGEND = STYLE.legend


@cache
def drawing() -> Drawing:
    """The policy, ready to predict and to draw."""
    return Drawing(DecisionTreeClassifier.from_rules(RULES), STYLE)


def diagram(*, path: Collection[int] = ()) -> Tree:
    """The policy's tree. A decision of two words takes two lines, so that it fits on a phone."""
    tree = drawing().tree(path=path)
    for node in tree.nodes:
        if node.tone is not None:
            node.label, _, node.detail = node.label.partition(" ")
    return tree
