"""The chosen tree as rules, and its reasons for one real applicant."""

import re
from dataclasses import replace
from functools import cache
from typing import Any

from cartlab import DecisionTreeClassifier, explain, export_rules
from cartlab.course.datasets import credit
from cartlab.course.datasets.credit import LEGEND
from cartlab.course.trees_in_practice import capstone as shared
from cartlab.figures import Choice, Number, Panel, Readout, Scene, Toggle, figure
from cartlab.figures.arithmetic import Worked, share_of
from cartlab.figures.drawing import Drawing
from cartlab.figures.views import Listing, Node

APPLICANT = 420
"""A row of the training set. The controls open at its values."""

JOBS = {job: job for job in ("fixed", "freelance", "partime")}


@figure(
    "Why was I refused?",
    Number("seniority", "Seniority", 0, 10, default=1),
    Number("income", "Income", 50, 350, default=158),
    Choice("job", "Job", JOBS, default="freelance"),
    Toggle("records", "Has records"),
)
def capstone_reasons(seniority: int, income: int, job: str, records: bool) -> Scene:
    drawing, real = _drawing(), shared.our_trial().X.row(APPLICANT)
    changes = {"seniority": seniority, "income": income, "job": job}
    row = real | changes | {"records": "yes" if records else "no"}
    path = drawing.model.decision_path([row])[0]
    chance, decision = _chance(path[-1]), _decision(path[-1])
    tree = drawing.tree(path=path)
    tree.nodes = [_asking(node) if node.tone is None else _decided(node) for node in tree.nodes]
    reasons = Listing(_reasons(row), links=[drawing.links[node] for node in path[1:]])
    rules = _approvals()
    followed = list(rules).index(path[-1]) if path[-1] in rules else None
    ways = Listing(list(rules.values()), followed, [drawing.links[leaf] for leaf in rules])
    return Scene(
        [
            Panel("", tree, height=262, phone_height=270),
            Panel("This applicant’s answers", reasons, width=4, height=144),
            Panel(
                "The rules: approve if any one holds", ways, width=8, height=144, phone_height=160
            ),
        ],
        f"Of the training applicants in this leaf, {chance.text} were rated bad. That is "
        f"{'above' if decision == 'refuse' else 'not above'} the cutoff of "
        f"{shared.CUTOFF.default}%.",
        readouts=[Readout("Decision", decision), Readout("Chance of “bad”", chance)],
        legend=LEGEND,
        facts={
            "decision": decision,
            "chance": chance,
            "rules": len(rules),
            "age": int(shared.training()[0]["age"][APPLICANT]),
            "rating": shared.training()[1][APPLICANT],
            "asked": _asked(),
        },
    )


@cache
def _drawing() -> Drawing:
    model = shared.our_trial().model
    assert isinstance(model, DecisionTreeClassifier)
    return Drawing(model, credit.STYLE)


@cache
def _chance(leaf: int) -> Worked:
    model = _drawing().model
    bad = int(model.tree_.value[leaf, model.classes_.tolist().index("bad")])
    return share_of(bad, model.tree_.size.item(leaf), "applicants in this leaf were rated bad", 1)


def _decision(leaf: int) -> str:
    return "refuse" if _chance(leaf) > shared.CUTOFF.default / 100 else "approve"


def _asking(node: Node) -> Node:
    """The engine's “records is yes?” reads badly above branches that say yes and no."""
    return replace(node, detail="on file?") if node.detail == "is yes?" else node


def _decided(node: Node) -> Node:
    """A leaf shows what the cutoff makes of it, rather than its commonest class."""
    leaf = _drawing().links.index(node.link)
    decision, share = _decision(leaf), _chance(leaf).text
    tone = credit.STYLE.tone("bad" if decision == "refuse" else "good")
    return replace(
        node, label=decision, detail=f"{share} bad", brief=f"{_chance(leaf):.0%}", tone=tone
    )


def _reasons(row: dict[str, Any]) -> list[str]:
    """The engine's explanation, trimmed to fit."""
    *reasons, _ = explain(_drawing().model, row).splitlines()
    return [
        _plainly(reason.replace(", which is", ",").partition(", not ")[0].removesuffix("."))
        for reason in reasons
    ]


@cache
def _approvals() -> dict[int, str]:
    """The conditions that lead to each leaf that approves."""
    drawing = _drawing()
    leaves = sorted(
        drawing.model.tree_.is_leaf.nonzero()[0].tolist(), key=drawing.links.__getitem__
    )
    rules = zip(leaves, export_rules(drawing.model).splitlines(), strict=True)
    return {leaf: _conditions(rule) for leaf, rule in rules if _decision(leaf) == "approve"}


def _conditions(rule: str) -> str:
    """A rule without its verdict. No line may break beside a sign."""
    text = _plainly(rule.removeprefix("If ").partition(", then")[0])
    return re.sub(" ([≤>]) ", "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", text)


def _plainly(text: str) -> str:
    """Say whether there are records, without the column's own yes and no."""
    text = re.sub("records is (not yes|no)", "no records", text)
    return text.replace("records is yes", "has records")


@cache
def _asked() -> list[str]:
    trial = shared.our_trial()
    shares = zip(trial.X.names, trial.model.feature_importances_, strict=True)
    return [name for name, share in shares if share]
