"""The lessons, as their front matter describes them."""

import re
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from cartlab.site.tools import BuildError


@dataclass(frozen=True)
class Lesson:
    """One page of `docs/lessons`. `needs` holds the numbers of the lessons that it builds on."""

    slug: str
    number: int
    title: str
    description: str
    minutes: int
    needs: list[int]
    source: str = field(repr=False)

    def ids_of(self, block: str) -> list[str]:
        """The ids of its blocks of one kind, such as `"question"`."""
        return re.findall(rf"^///+ {block} \| (\S+)", self.source, re.M)


def read_lessons(docs: Path) -> list[Lesson]:
    """Every lesson, in order."""
    lessons = []
    for path in (docs / "lessons").glob("*.md"):
        if path.stem == "index":
            continue
        try:
            source = path.read_text(encoding="utf-8")
            front_matter = yaml.safe_load(source.split("---\n")[1])
            lessons.append(Lesson(path.stem, **front_matter, source=source))
        except (IndexError, TypeError, yaml.YAMLError) as error:
            raise BuildError(
                f"lessons/{path.name}: the front matter needs number, title, description, minutes "
                f"and needs ({error})."
            ) from None
    return sorted(lessons, key=lambda lesson: lesson.number)
