"""How a data set looks: its wording, and the colour and marker of each class."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from cartlab.figures.views import Key
from cartlab.tree.wording import Wording

BLUE, ORANGE, GREEN, PURPLE = range(4)
"""The first tones. Their markers are a circle, a triangle, a square and a diamond."""


@dataclass(frozen=True)
class Style(Wording):
    """A `Wording` that also gives each class its tone.

    Examples:
        >>> Style(classes={"spam": ORANGE, "ham": BLUE}).tones(["spam", "spam", "ham"])
        [1, 1, 0]
    """

    classes: Mapping[str, int] = field(default_factory=dict)

    def tone(self, label: Any) -> int:
        """A class's tone. Any that the data set does not have share a spare one."""
        return self.classes.get(label, len(self.classes))

    def tones(self, labels: Iterable[Any]) -> list[int]:
        return list(map(self.tone, labels))

    @property
    def legend(self) -> list[Key]:
        """A key for each class."""
        return [Key(name, self.classes[name]) for name in sorted(self.classes, key=self.tone)]

    def knows(self, classes: Iterable[Any]) -> bool:
        return all(name in self.classes for name in classes)

    def for_classes(self, classes: Sequence[Any]) -> Self:
        """Itself if it knows them all. Otherwise they take the tones in order."""
        in_order = {name: tone for tone, name in enumerate(classes)}
        return self if self.knows(classes) else replace(self, classes=in_order)


UNSTYLED = Style()
