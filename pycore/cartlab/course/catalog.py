"""Find figures and exercises. Each is one module of `<lesson>/figures` or `<lesson>/exercises`."""

import importlib
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from cartlab.figures import Figure, Refusal

if TYPE_CHECKING:  # the browser's Python for figures has no exercises
    from cartlab.exercises import Exercise

FOLDER = Path(__file__).parent


def modules_of(kind: str) -> dict[str, str]:
    """Each module of `"figures"` or `"exercises"` by its id, of the lessons that are loaded."""
    paths = (path for path in FOLDER.glob(f"*/{kind}/[!_]*") if path.suffix in (".py", ".pyc"))
    modules: dict[str, str] = {}
    for path in sorted(paths):
        own = f"{__package__}.{path.parts[-3]}.{kind}.{path.stem}"
        if (other := modules.setdefault(path.stem.replace("_", "-"), own)) != own:
            raise ValueError(f"{own} and {other} need different names.")
    return modules


def figure_ids() -> list[str]:
    """The id of every figure."""
    return sorted(modules_of("figures"))


@cache
def find_figure(figure_id: str) -> Figure:
    """The figure with this id."""
    if not (module := modules_of("figures").get(figure_id)):
        raise Refusal(f"There is no figure {figure_id!r}. There are: {', '.join(figure_ids())}.")
    found: Figure = getattr(importlib.import_module(module), module.rpartition(".")[2])
    return found


@cache
def track() -> "tuple[Exercise, ...]":
    """Every exercise, in the order of the course. Each may use the solutions before it."""
    found = (importlib.import_module(name).EXERCISE for name in modules_of("exercises").values())
    in_order = sorted(found, key=lambda exercise: exercise.place)
    solutions = [exercise.solution for exercise in in_order]
    return tuple(replace(one, earlier=solutions[:place]) for place, one in enumerate(in_order))


def find_exercise(exercise_id: str) -> "Exercise":
    """The exercise with this id."""
    known = {exercise.id: exercise for exercise in track()}
    if exercise_id not in known:
        raise ValueError(f"There is no exercise {exercise_id!r}. There are: {', '.join(known)}.")
    return known[exercise_id]
