"""Declare an exercise, and find one by its id."""

import importlib
import marshal
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cache, cached_property
from typing import Any, NamedTuple

from cartlab.exercises import catalog, toolbox
from cartlab.figures import Scene
from cartlab.figures.figure import modules_in

Function = Callable[..., Any]


class Mistake(NamedTuple):
    """A likely slip, as an edit to the solution. Code that behaves like it gets the advice."""

    right: str
    wrong: str
    advice: str


class Case(NamedTuple):
    """An input and the solution's answer, frozen so that no code can change them."""

    frozen: bytes

    @property
    def arguments(self) -> tuple[Any, ...]:
        """A fresh copy of the input."""
        return tuple(marshal.loads(self.frozen)[0])

    @property
    def expected(self) -> Any:
        """A fresh copy of the answer."""
        return marshal.loads(self.frozen)[1]


@dataclass(frozen=True, eq=False)
class Exercise:
    """One function for the learner to write.

    Attributes:
        solution: The model solution. Its docstring and comments, without its code, are the starter.
        place: Its lesson's number, and its position there. It may use any earlier solution.
        example: Code that follows the function in the editor, so that Run has something to show.
        inputs: Gives the arguments to check with, as plain Python values.
        accepts: Takes an answer and then the arguments. It judges answers that differ from the
            solution's, where several are right.
        picture: Takes the learner's function and draws something with it.
        data: Named values that the learner's code can use.
    """

    title: str
    solution: Function
    _: KW_ONLY
    place: tuple[int, int]
    example: str
    inputs: Callable[[], Iterable[tuple[Any, ...]]]
    mistakes: Sequence[Mistake]
    picture: Callable[[Function], Scene]
    accepts: Callable[..., bool] | None = None
    data: Mapping[str, Callable[[], Any]] = field(default_factory=dict)

    @property
    def name(self) -> str:
        """The function's name, which is also its module's."""
        return self.solution.__name__

    @property
    def id(self) -> str:
        """Its id in pages, links and saved progress."""
        return f"write-{self.name.replace('_', '-')}"

    @cached_property
    def cases(self) -> list[Case]:
        """The smallest first."""
        inputs = sorted(self.inputs(), key=lambda arguments: len(repr(arguments)))
        return [Case(marshal.dumps((given, self.solution(*given)))) for given in inputs]

    def given(self) -> dict[str, Any]:
        """What the learner's code starts with."""
        earlier = [other.solution for other in track() if other.place < self.place]
        functions = {function.__name__: function for function in (*toolbox.TOOLS, *earlier)}
        return functions | {name: make() for name, make in self.data.items()}


@cache
def track() -> tuple[Exercise, ...]:
    """Every exercise, in the order of the course."""
    modules = (importlib.import_module(f"{catalog.__name__}.{n}") for n in modules_in(catalog))
    return tuple(sorted((module.EXERCISE for module in modules), key=lambda one: one.place))


def find_exercise(exercise_id: str) -> Exercise:
    """The exercise with this id."""
    known = {exercise.id: exercise for exercise in track()}
    if exercise_id not in known:
        raise ValueError(f"There is no exercise {exercise_id!r}. There are: {', '.join(known)}.")
    return known[exercise_id]
