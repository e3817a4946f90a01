"""Views made of words and numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from cartlab.data.showing import grid_text
from cartlab.figures.arithmetic import Shown, shown
from cartlab.figures.views.common import Look, Patch, Tone, View


@dataclass
class Row:
    """A row of a table. A `tone` puts a class marker before its last cell."""

    cells: Sequence[Shown]
    tone: int | None = None
    link: str = ""
    look: Look = ""
    set: Patch = None

    def data(self) -> dict[str, Any]:
        return vars(self) | {"cells": [shown(cell) for cell in self.cells]}


@dataclass
class Table(View):
    """A table that scrolls to its marked row. `align` has an `l` or an `r` for each column."""

    columns: Sequence[str]
    rows: Sequence[Row]
    align: str = ""

    def text(self) -> str:
        return grid_text(
            [self.columns, *([shown(c)["text"] for c in row.cells] for row in self.rows)]
        )


@dataclass
class Cell:
    """A cell of a matrix, shaded by `strength` from 0 to 1."""

    value: Shown
    note: str = ""
    tone: Tone = "muted"
    strength: float = 0.0
    link: str = ""

    def data(self) -> dict[str, Any]:
        return vars(self) | {"value": shown(self.value)}


@dataclass
class Matrix(View):
    """A grid of counts with named rows and columns, such as a confusion matrix."""

    rows: Sequence[str]
    columns: Sequence[str]
    cells: Sequence[Sequence[Cell]]

    def text(self) -> str:
        body = (
            [name, *(shown(cell.value)["text"] for cell in cells)]
            for name, cells in zip(self.rows, self.cells, strict=True)
        )
        return grid_text([["", *self.columns], *body])


@dataclass
class Listing(View):
    """Numbered lines, such as pseudocode or a chain of reasons. Leading spaces indent a line."""

    lines: Sequence[str]
    marked: int | None = None
    links: Sequence[str] = field(default_factory=tuple)

    def text(self) -> str:
        return "\n".join(
            line + (" ←" if i == self.marked else "") for i, line in enumerate(self.lines)
        )


@dataclass
class Part:
    """A piece of a `Paper`: a heading, some text and then a view, any of which may be absent.

    Attributes:
        room: The view's height in pixels if it is not a table; without a view, space to write in.
    """

    heading: str = ""
    text: str = ""
    view: View | None = None
    room: int = 0


@dataclass
class Paper(View):
    """A document to print. Its panel is as tall as it needs to be."""

    parts: Sequence[Part]

    def text(self) -> str:
        pieces = ((p.heading, p.text, p.view.text() if p.view else "") for p in self.parts)
        return "\n\n".join(piece for part in pieces for piece in part if piece)
