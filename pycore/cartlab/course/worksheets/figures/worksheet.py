"""A problem set to do by hand, or its answer key."""

from cartlab.course.worksheets.problems import problems
from cartlab.figures import Choice, Number, Panel, Scene, figure
from cartlab.figures.views import Paper, Part


@figure(
    "A worksheet",
    Number("seed", "Seed", 1, 9999, buttons=("Previous", "Another"), typed=True),
    Choice("show", "Show", {"problems": "Problems", "key": "Answer key"}),
)
def worksheet(seed: int, show: str) -> Scene:
    if show == "key":
        title = Part(f"Decision trees: answers to worksheet {seed}")
    else:
        title = Part(f"Decision trees: worksheet {seed}", "Name: " + "_" * 28)
    parts = [part for p in problems(seed) for part in (p.answer if show == "key" else p.question)]
    return Scene(
        [Panel("", Paper([title, *parts]))],
        f"{'The answers to' if show == 'key' else 'Four problems:'} worksheet {seed}.",
        facts={"seed": seed, "problems": len(problems(seed))},
    )
