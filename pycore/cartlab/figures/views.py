"""The general views that scenes are made of. `site_js/scene.ts` mirrors these types.

Several fields recur:

- `tone` is a class's colour and marker shape (see `tone_of`), or a colour that means no class.
  `"value"` is for a predicted number.
- `link` ties things together across views. It is a path such as `0/1/p7`. Pointing at a thing
  lights everything whose link starts with its own, or that its own starts with.
- `set` makes a thing clickable: it holds the new values of some controls.
- `look` is `"marked"` to draw the eye or `"muted"` to fade away.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

import numpy as np

from cartlab.arrays import Array
from cartlab.figures.arithmetic import Shown, shown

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


@dataclass
class Axis:
    """A scale with its name and unit.

    Attributes:
        format: How ticks are written. `"percent"` writes 0.5 as 50%.
        ticks: Where ticks go, if not at round numbers.
        names: What to write at those ticks, if not their numbers.
    """

    label: str
    min: float
    max: float
    _: KW_ONLY
    format: Literal["number", "whole", "percent", "year"] = "number"
    log: bool = False
    ticks: Sequence[float] | None = None
    names: Sequence[str] | None = None


@dataclass
class Drag:
    """The controls that dragging across a chart sets: a `Number` per direction, or a `Point`.

    With `each`, a `Heights`, the chart's first marks are its points, and the nearest one moves.
    With `x` as well, a press away from all of them sets that.
    """

    x: str | None = None
    y: str | None = None
    point: str | None = None
    each: str | None = None


@dataclass
class Line:
    """A straight line. A `"handle"` shows a grip, to say that it can be dragged."""

    x1: float
    y1: float
    x2: float
    y2: float
    style: Literal["solid", "dashed", "marked", "handle"] = "solid"
    label: str = ""


@dataclass
class Mark:
    """A single highlighted point."""

    x: float
    y: float
    label: str = ""
    tone: Tone = "accent"


@dataclass
class Region:
    """A polygon, shaded more strongly the purer it is (`strength` from 0 to 1).

    Its `label` is for the text form alone.
    """

    corners: Sequence[tuple[float, float]]
    tone: Tone
    strength: float
    label: str = ""
    link: str = ""
    look: Look = ""


@dataclass
class Points:
    """Some rows of data, all drawn in one style, as parallel lists.

    With `strength`, from 0 to 1, they show a number rather than a class: the higher, the darker.
    """

    label: str
    x: Numbers
    y: Numbers
    tone: Sequence[int] | Array
    link: Sequence[str] = ()
    style: Literal["solid", "faint", "ringed"] = "solid"
    strength: Numbers | None = None


@dataclass
class Grid:
    """Equal cells over a whole plane, row by row from the bottom left. For maps that are not boxes.

    Attributes:
        tone: A digit per cell.
        strength: A digit per cell, from 0 for the palest to 9 for the purest.
    """

    columns: int
    tone: str
    strength: str

    @staticmethod
    def of(columns: int, tone: Array, strength: Array) -> "Grid":
        """From a tone and a strength from 0 to 1 per cell."""
        digits = (tone, np.floor(np.clip(strength, 0, 1) * 9 + 0.501))
        return Grid(columns, *((d + ord("0")).astype(np.uint8).tobytes().decode() for d in digits))


@dataclass
class Plane(View):
    """A scatter plot over shaded regions. A `bare` one has no axes, for small multiples."""

    x: Axis
    y: Axis
    points: Sequence[Points]
    regions: Sequence[Region] = ()
    lines: Sequence[Line] = ()
    marks: Sequence[Mark] = ()
    drag: Drag | None = None
    grid: Grid | None = None
    bare: bool = False

    def text(self) -> str:
        sets = ", ".join(f"{len(points.x)} {points.label}" for points in self.points)
        labels = _labels(*self.lines, *self.marks, *self.regions)
        return "\n".join([f"{sets}; {self.x.label} across, {self.y.label} up.", *labels])


@dataclass
class Series:
    """One run of values. A label puts it in the key.

    Attributes:
        low: With `high`, the edges of a shaded band. Bars stand on it, and so can be stacked.
        width: How wide bars are, along the x axis. By default they nearly touch.
    """

    label: str
    x: Numbers
    y: Numbers
    tone: Tone = "ink"
    _: KW_ONLY
    style: Literal["line", "dashed", "dots", "dotted-line", "steps", "area", "bars"] = "line"
    low: Numbers | None = None
    high: Numbers | None = None
    width: float | None = None


@dataclass
class Band:
    """A shaded stretch of the x axis."""

    start: float
    end: float
    label: str = ""


@dataclass
class Stop:
    """A place on the x axis. Clicking or dragging across the chart picks the nearest."""

    x: float
    set: Patch


@dataclass
class Curves(View):
    """Lines, steps, dots or a histogram on two axes."""

    x: Axis
    y: Axis
    series: Sequence[Series]
    lines: Sequence[Line] = ()
    marks: Sequence[Mark] = ()
    bands: Sequence[Band] = ()
    drag: Drag | None = None
    stops: Sequence[Stop] = ()

    def text(self) -> str:
        lines = [f"{self.y.label} at each {self.x.label}."]
        for series in self.series:
            base = series.low if series.style == "bars" and series.low is not None else 0
            heights = np.subtract(series.y, base).tolist()
            pairs = list(zip(series.x, heights, strict=True))[:: len(series.x) // 25 + 1]
            values = "; ".join(f"{x:.4g} → {y:.3g}" for x, y in pairs)
            lines.append(f"{series.label or self.y.label}: {values}")
        return "\n".join(lines + _labels(*self.marks, *self.lines))


@dataclass
class Node:
    """A node of a drawn tree. Its `link` is its parent's plus its branch number.

    Attributes:
        answer: The label on the branch that leads here.
        label: Its feature, or for a leaf its prediction.
        detail: Its test, or for a leaf its counts.
        tone: A leaf's class. `None` for a node that asks.
        mix: How many rows of each tone reach it.
        working: What opens on a click, unless there is something to `set`.
        hidden: How many nodes under it were left out.
        brief: What a leaf says where there is little room, if not how many rows it has.
        branch_look: The look of the branch that leads here, if not the node's own.
    """

    link: str
    answer: str
    label: str
    detail: str
    tone: Tone | None = None
    mix: Sequence[tuple[int, int]] = ()
    working: str = ""
    hidden: int = 0
    brief: str = ""
    branch_look: Look | None = None
    look: Look = ""
    set: Patch = None


@dataclass
class Tree(View):
    """A tree, in reading order. With `trace`, marked nodes light up one after another."""

    nodes: Sequence[Node]
    trace: bool = False

    def text(self) -> str:
        return "\n".join(
            "  " * node.link.count("/")
            + f"{node.answer}: " * bool(node.answer)
            + f"{node.label} {node.detail}".strip()
            + f" (and {node.hidden} more nodes)" * bool(node.hidden)
            + " ←" * (node.look == "marked")
            for node in self.nodes
        )


@dataclass
class Bar:
    """A horizontal bar in one or more parts, each a tone and a length, with a value at its end."""

    label: str
    parts: Sequence[tuple[Tone, float]]
    value: Shown
    link: str = ""
    look: Look = ""
    set: Patch = None

    def data(self) -> dict[str, Any]:
        return vars(self) | {"value": shown(self.value)}


@dataclass
class Bars(View):
    """Bars on a common scale, where `max` is the full width. They glide when the order changes."""

    bars: Sequence[Bar]
    max: float

    def text(self) -> str:
        return "\n".join(f"{bar.label}: {shown(bar.value)['text']}" for bar in self.bars)


@dataclass
class Dot:
    """One row in a bag. Dots with the same `id` glide from bag to bag."""

    id: int
    tone: int
    look: Look = ""
    set: Patch = None


@dataclass
class Bag:
    """A group of dots with a label above and a value below."""

    label: str
    dots: Sequence[Dot]
    value: Shown = ""
    value_label: str = ""

    def data(self) -> dict[str, Any]:
        return vars(self) | {"value": shown(self.value)}


@dataclass
class Dots(View):
    """Bags side by side. Dots are sized to fit `capacity` in a bag; `names` goes by tone."""

    bags: Sequence[Bag]
    capacity: int
    names: Sequence[str]

    def text(self) -> str:
        lines = []
        for bag in self.bags:
            counts = sorted(Counter(dot.tone for dot in bag.dots).items())
            mix = ", ".join(f"{count} {self.names[tone]}" for tone, count in counts) or "empty"
            lines.append(f"{bag.label}: {mix}. {bag.value_label} {shown(bag.value)['text']}")
        return "\n".join(lines)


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
class Cut:
    """A threshold on one axis of parallel coordinates. Dragging sets the named `Number`."""

    axis: int
    value: float
    label: str
    control: str | None = None


@dataclass
class Parallel(View):
    """Parallel coordinates: an upright axis per feature, and a line across them per row."""

    axes: Sequence[Axis]
    rows: Sequence[Sequence[float]] | Array
    tone: Sequence[int] | Array
    link: Sequence[str] = ()
    cut: Cut | None = None

    def text(self) -> str:
        rows = ([f"{value:g}" for value in row] for row in self.rows)
        return grid_text([[axis.label for axis in self.axes], *rows])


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
        return "\n".join(line + " ←" * (i == self.marked) for i, line in enumerate(self.lines))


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


def _labels(*parts: Line | Mark | Region) -> list[str]:
    return [part.label for part in parts if part.label]


def grid_text(rows: Sequence[Sequence[str]]) -> str:
    """Rows of cells, lined up in columns."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
