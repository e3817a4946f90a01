"""Put each question on trial, from the bottom up, with the validation points as the jury."""

from functools import cache

from cartlab.figures import Number, Panel, Scene, figure
from cartlab.figures.catalog import _prune as shared
from cartlab.figures.views import Bar, Bars
from cartlab.tree.pruning import unhelpful

QUESTIONS = 13


@figure(
    "Every question on trial",
    Number("judged", "Questions judged", 0, QUESTIONS, buttons=("Rewind", "Judge")),
)
def prune_reduced_error(judged: int) -> Scene:
    trials, rows = _trials(), shared.rows()
    pruned = shared.without(frozenset(node for node, cut in trials[:judged] if cut))
    drawing, tree = pruned.drawing, pruned.drawing.model.tree_
    finished = judged >= len(trials)
    node = 0 if finished else shared.place_in(drawing, trials[judged][0])
    branch = shared.subtree(drawing, node)
    errors = drawing.model.errors_by_node(rows.X_held, rows.y_held)
    as_leaf, as_branch = int(errors[node]), int(sum(errors[n] for n in branch if tree.is_leaf[n]))
    cut = sum(cut for _, cut in trials[:judged])

    bars = [
        Bar("if kept", [("accent", as_branch)], as_branch),
        Bar("if cut", [("accent", as_leaf)], as_leaf),
    ]
    last = (
        ""
        if not judged
        else f"The last question {'was cut' if trials[judged - 1][1] else 'stays'}. "
    )
    coming = (
        f"Done: {cut} of {judged} were cut."
        if finished
        else f"On trial: “{drawing.question(node)}”."
    )
    plane = pruned.plane([pruned.validation_points(rows)], [] if finished else [node])
    return Scene(
        [
            Panel(
                "Validation mistakes in this region",
                Bars(bars, max(as_leaf, as_branch, 8)),
                width=5,
                height=80,
            ),
            Panel(
                "",
                drawing.tree(marked=[] if finished else branch),
                width=7,
                height=410,
                rows=2,
                phone_height=330,
            ),
            Panel("", plane, width=5, height=320, phone_height=260),
        ],
        last + coming,
        readouts=pruned.readouts,
        legend=shared.LEGEND,
        facts={
            **pruned.facts,
            "question": drawing.question(node),
            "if_kept": as_branch,
            "if_cut": as_leaf,
            "cut": cut,
            "questions": len(trials),
        },
    )


@cache
def _trials() -> list[tuple[int, bool]]:
    """Each question of the whole tree, deepest first, and whether it is cut."""
    model, rows = shared.whole().model, shared.rows()
    tree = model.tree_
    cut = unhelpful(tree, model.errors_by_node(rows.X_held, rows.y_held))
    inner = sorted((~tree.is_leaf).nonzero()[0].tolist(), key=lambda node: -tree.depth[node])
    return [(node, bool(cut[node])) for node in inner]
