"""Declare a figure."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cartlab.figures.controls import Control, Nudge, Refusal, State
from cartlab.figures.scene import Scene

Draw = Callable[..., Scene | Iterator[Scene]]


@dataclass(frozen=True)
class Figure:
    """A title, some controls, and the function that turns their values into a scene."""

    title: str
    controls: tuple[Control, ...]
    commands: Sequence[Nudge] | None
    draw: Draw

    @property
    def id(self) -> str:
        """The name of its module, with hyphens."""
        return self.draw.__module__.rpartition(".")[2].replace("_", "-")

    def state(self, changes: Mapping[str, Any]) -> State:
        """The defaults with these changes, checked."""
        controls = {control.name: control for control in self.controls}
        for name, value in changes.items():
            if name not in controls:
                raise Refusal(f"{self.id} has no control {name!r}. It has: {', '.join(controls)}.")
            if not controls[name].accepts(value):
                raise Refusal(f"{name} must be {controls[name].allowed}, not {value!r}.")
        return {name: c.clean(changes.get(name, c.default)) for name, c in controls.items()}

    def scenes(self, changes: Mapping[str, Any]) -> Iterator[Scene]:
        """Any partial scenes for this state, then the whole one."""
        state = self.state(changes)
        drawn = self.draw(**{name.replace("-", "_"): value for name, value in state.items()})
        yield from [drawn] if isinstance(drawn, Scene) else drawn

    def __call__(self, **changes: Any) -> Scene:
        """The whole scene. Underscores stand for the hyphens in names."""
        *_, scene = self.scenes({name.replace("_", "-"): v for name, v in changes.items()})
        if scene.progress is not None:
            raise ValueError(f"The last scene of {self.id} still shows progress.")
        return scene

    def describe(self) -> dict[str, Any]:
        """The declaration, for the browser."""
        return {
            "title": self.title,
            "controls": [control.describe() for control in self.controls],
            "commands": None if self.commands is None else [vars(c) for c in self.commands],
        }


def figure(
    title: str, *controls: Control, commands: Sequence[Nudge] | None = None
) -> Callable[[Draw], Figure]:
    """Make a figure of a function that takes the controls' values by name.

    The function returns a `Scene`. A slow one yields scenes with `progress` as it works, and one
    without to finish. With `commands`, even an empty list, the figure gets a command field.
    """
    return lambda draw: Figure(title, controls, commands, draw)
