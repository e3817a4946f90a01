"""Declare an exercise."""

import marshal
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from cartlab import textbook
from cartlab.figures import Scene

Function = Callable[..., Any]
TOOLS = (textbook.labels_of, textbook.split)
"""What every exercise is given."""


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
        earlier: The solutions before it. The catalog fills this in.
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
    earlier: Sequence[Function] = ()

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
        functions = {function.__name__: function for function in (*TOOLS, *self.earlier)}
        return functions | {name: make() for name, make in self.data.items()}
