"""Put each question on trial, from the bottom up, with the validation points as the jury."""

from functools import cache

from cartlab.course.common import overgrown as shared
from cartlab.figures import Number, Panel, Scene, figure
from cartlab.figures.drawing import Drawing
from cartlab.figures.views import Bar, Bars
from cartlab.tree.pruning import unhelpful

QUESTIONS = 13
SHORTEST_SCALE = 8


@figure(
    "Every question on trial",
    Number("judged", "Questions judged", 0, QUESTIONS, buttons=("Rewind", "Judge")),
)
def prune_reduced_error(judged: int) -> Scene:
    trials, rows = _trials(), shared.rows()
    cuts = frozenset(node for node, is_cut in trials[:judged] if is_cut)
    pruned = shared.without(cuts)
    drawing, finished = pruned.drawing, judged >= len(trials)
    node = 0 if finished else shared.place_in(drawing, trials[judged][0])
    if_kept, if_cut = _mistakes(drawing, node)
    if finished:
        at_first, _ = _mistakes(shared.whole(), 0)
        where, counts = "in the whole tree", {"at first": at_first, "now": if_kept}
        news = f"Done: {len(cuts)} of {judged} were cut."
    else:
        where, counts = "in this region", {"if kept": if_kept, "if cut": if_cut}
        news = f"On trial: “{drawing.question(node)}”."
    if judged:
        news = f"The last question {'was cut' if trials[judged - 1][1] else 'stays'}. {news}"

    bars = [Bar(label, [("accent", count)], count) for label, count in counts.items()]
    tally = Bars(bars, max(*counts.values(), SHORTEST_SCALE))
    branch = [] if finished else shared.subtree(drawing, node)
    plane = pruned.plane([pruned.validation_points(rows)], [] if finished else [node])
    return Scene(
        [
            Panel(f"Validation mistakes {where}", tally, width=5, height=80),
            Panel("", drawing.tree(marked=branch), width=7, height=410, rows=2, phone_height=330),
            Panel("", plane, width=5, height=320, phone_height=260),
        ],
        news,
        readouts=pruned.readouts,
        legend=shared.LEGEND,
        facts={
            **pruned.facts,
            "question": drawing.question(node),
            "if_kept": if_kept,
            "if_cut": if_cut,
            "cut": len(cuts),
            "questions": len(trials),
        },
    )


def _mistakes(drawing: Drawing, node: int) -> tuple[int, int]:
    """The validation mistakes in a node's region: as things stand, and with one leaf there."""
    tree, rows = drawing.model.tree_, shared.rows()
    errors = drawing.model.errors_by_node(rows.X_held, rows.y_held)
    return int(errors[tree.under(node) & tree.is_leaf].sum()), int(errors[node])


@cache
def _trials() -> list[tuple[int, bool]]:
    """Each question of the whole tree, deepest first, and whether it is cut."""
    model, rows = shared.whole().model, shared.rows()
    tree = model.tree_
    cut = unhelpful(tree, model.errors_by_node(rows.X_held, rows.y_held))
    inner = sorted((~tree.is_leaf).nonzero()[0].tolist(), key=lambda node: -tree.depth[node])
    return [(node, bool(cut[node])) for node in inner]
