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
        return block_ids(self.source, block)

    @property
    def objectives(self) -> list[str]:
        """The list under "By the end you can", in plain words."""
        listed = self.source.partition('"By the end you can"\n')[2].partition("\n\n")[0]
        return [" ".join(item.split()) for item in re.split(r"^ +- ", listed, flags=re.M)[1:]]


def block_ids(source: str, block: str) -> list[str]:
    """The ids of a page's blocks of one kind."""
    return re.findall(rf"^///+ {block} \| (\S+)", source, re.M)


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
