"""What all views share: tones, looks and their text form."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from cartlab.arrays import Array

Tone = int | Literal["ink", "muted", "accent", "value"]
Look = Literal["", "marked", "muted"]
Patch = Mapping[str, Any] | None
Numbers = Sequence[float] | Array


@dataclass
class Key:
    """An entry in a legend."""

    label: str
    tone: Tone
    style: Literal["solid", "faint", "ringed"] = "solid"


def legend_of(class_names: Sequence[str] | Array) -> list[Key]:
    """A key for each class, with the tones in order. A data set's `Style` has its own legend."""
    return [Key(str(name), tone) for tone, name in enumerate(class_names)]


class View:
    """Something that the browser knows how to draw."""

    def text(self) -> str:
        """The same content in words."""
        raise NotImplementedError

    def data(self) -> dict[str, Any]:
        return {"type": type(self).__name__.lower(), **vars(self)}
