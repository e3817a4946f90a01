"""What all views share: tones, looks and their text form."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from cartlab.arrays import Array

Tone = int | Literal["ink", "muted", "accent", "value"]
Look = Literal["", "marked", "muted"]
Patch = Mapping[str, Any] | None
Numbers = Sequence[float] | Array

_CLASSES_BY_TONE = (
    ("owner", "repaid", "good", "safe", "approve", "approved", "edible", "blue", "Adelie"),
    ("nonowner", "defaulted", "bad", "risky", "deny", "denied", "poisonous", "orange", "Gentoo"),
    ("review manually", "green", "Chinstrap"),
    ("danger", "purple"),
)
_TONES = {name: tone for tone, names in enumerate(_CLASSES_BY_TONE) for name in names}


def tone_of(class_name: str) -> int:
    """A class's tone, the same throughout the course.

    0 is a blue circle, 1 an orange triangle, 2 a green square and 3 a purple diamond.
    """
    return _TONES[class_name]


def tones_of(labels: Iterable[Any], classes: Sequence[Any]) -> list[int]:
    """A tone for each label. Classes that are not the course's own are numbered in order."""
    tones = {name: _TONES.get(name, -1) for name in classes}
    if len(set(tones.values()) - {-1}) < len(classes):
        tones = {name: tone for tone, name in enumerate(classes)}
        return [tones.get(label, len(classes)) for label in labels]
    return [_TONES.get(label, 4) for label in labels]


@dataclass
class Key:
    """An entry in a legend."""

    label: str
    tone: Tone
    style: Literal["solid", "faint", "ringed"] = "solid"


def legend_of(class_names: Sequence[str] | Array) -> list[Key]:
    """A key for each class."""
    return sorted((Key(str(name), tone_of(name)) for name in class_names), key=lambda k: k.tone)


class View:
    """Something that the browser knows how to draw."""

    def text(self) -> str:
        """The same content in words."""
        raise NotImplementedError

    def data(self) -> dict[str, Any]:
        return {"type": type(self).__name__.lower(), **vars(self)}
