"""Repeat the checkerboard experiment on 99 draws, with three kinds of model."""

from collections.abc import Iterator
from functools import cache

from cartlab import DecisionTreeClassifier
from cartlab.baselines import Logistic
from cartlab.figures import Choice, Number, Panel, Readout, Scene, Toggle, figure
from cartlab.figures.arithmetic import Worked
from cartlab.figures.catalog import _board as board
from cartlab.figures.catalog._points import CLASSES
from cartlab.figures.views import Axis, Curves, Drag, Mark, Series, legend_of

_DRAWS = 99
_DRAW = Axis("Draw", 0, _DRAWS + 1, format="whole")
_RIGHT = Axis("Whole-board accuracy", 0.3, 1.02, format="percent")
_GUESSING = Series("guessing", [_DRAW.min, _DRAW.max], [0.5, 0.5], "muted", style="dashed")
_DRAWS_A_SCENE = {"greedy": 10, "best": 1, "line": 30}

Result = board.Result[DecisionTreeClassifier | Logistic]


@figure(
    "Was it just bad luck?",
    Choice("model", "Model", {"greedy": "Greedy", "best": "Best of depth 2", "line": "Line"}),
    Toggle("repeat", f"Run all {_DRAWS}"),
    Number("draw", "Draw on show", 1, _DRAWS),
    Number("depth", "Depth", 1, 8, default=2, when={"model": "greedy"}),
)
def board_draws(model: str, repeat: bool, draw: int, depth: int) -> Iterator[Scene]:
    wanted = range(1, _DRAWS + 1) if repeat else range(draw, draw + 1)
    depth = depth if model == "greedy" else 2
    known, batch = _finished(model, depth), _DRAWS_A_SCENE[model]

    def so_far() -> dict[int, Result]:
        return {seed: known[seed] for seed in wanted if seed in known}

    missing = sorted(set(wanted) - set(known), key=lambda seed: (seed != draw, seed))
    for place, seed in enumerate(missing):
        if place % batch == 0 and len(missing) >= batch:
            yield _scene(
                model, depth, so_far(), draw, progress=1 - (len(missing) - place) / len(wanted)
            )
        known[seed] = _run(model, depth, seed)
    yield _scene(model, depth, so_far(), draw)


@cache
def _finished(model: str, depth: int) -> dict[int, Result]:
    """The draws done so far with this model. They outlast a run that is interrupted."""
    return {}


def _run(model: str, depth: int, seed: int) -> Result:
    if model == "greedy":
        return board.greedy(seed, depth)
    return board.best(seed) if model == "best" else board.straight(seed)


def _scene(
    model: str, depth: int, results: dict[int, Result], draw: int, progress: float | None = None
) -> Scene:
    shown, scores = results.get(draw), [result.board for result in results.values()]
    perfect = [seed for seed, result in results.items() if result.train >= 1]
    middle, mean = _middle(scores), _mean(scores)
    curves = Curves(
        _DRAW,
        _RIGHT,
        [Series("one draw", list(results), scores, "ink", style="dots"), _GUESSING],
        marks=[Mark(draw, shown.board)] if shown else [],
        drag=Drag(x="draw"),
    )
    plane = board.plane(shown.model if shown else None, draw)
    summary = f"Working on draw {draw}."
    if shown:
        summary = (
            f"On draw {draw}, the model gets {shown.train.text} of its {board.POINTS} training "
            f"points right, and {shown.board.text} of the whole board."
        )
    return Scene(
        [
            Panel("", curves, width=7, height=360, phone_height=210),
            Panel(f"Draw {draw}", plane, width=5, height=360, phone_height=280),
        ],
        summary,
        readouts=[
            Readout("Perfect fits", f"{len(perfect)} of {len(results)}"),
            Readout("Middle score", middle),
            Readout("Average score", mean),
        ],
        legend=legend_of(CLASSES),
        facts={
            "draws": len(results),
            "perfect": len(perfect),
            "middle": middle,
            "mean": mean,
            "train": shown.train if shown else None,
            "board": shown.board if shown else None,
            "model": model,
            "depth": depth,
        },
        progress=progress,
    )


def _middle(scores: list[Worked]) -> Worked:
    if not scores:
        return Worked(0.0, "–", "No draw is finished yet.")
    place = len(scores) // 2
    score = sorted(scores)[place]
    order = f"Put the scores in order, and take number {place + 1} of {len(scores)}:"
    return Worked(score, score.text, f"{order}\n{score.working}")


def _mean(scores: list[Worked]) -> Worked:
    if not scores:
        return Worked(0.0, "–", "No draw is finished yet.")
    total = round(sum(scores), 6)
    mean = total / len(scores)
    working = f"The scores add up to {total:,.2%}\n{total:,.2%} ÷ {len(scores)} = {mean:.0%}"
    return Worked(mean, f"{mean:.0%}", working)
