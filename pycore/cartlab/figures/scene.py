"""What a figure shows for one state."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import numpy as np

from cartlab.figures.arithmetic import Shown, shown
from cartlab.figures.views import Key, View


@dataclass
class Panel:
    """A view and its place. Panels fill rows twelve columns wide; on a phone they stack.

    Attributes:
        title: A few words above the view.
        width: In columns.
        height: In pixels. It is fixed, so that nothing moves when the state changes.
        rows: How many rows of panels it reaches down through.
        phone_height: Its height when stacked, if that should differ.
        phone_width: Its columns on a phone, for small panels that can stay side by side.
    """

    title: str
    view: View
    _: KW_ONLY
    width: int = 12
    height: int = 300
    rows: int = 1
    phone_height: int | None = None
    phone_width: int = 12


@dataclass
class Readout:
    """A headline number. A `Worked` value opens to show its arithmetic."""

    label: str
    value: Shown

    def data(self) -> dict[str, Any]:
        return {"label": self.label, "value": shown(self.value)}


@dataclass
class Action:
    """A button that sets controls. With nothing to `set` it is disabled."""

    label: str
    set: Mapping[str, Any] | None


@dataclass
class Scene:
    """Everything that the browser needs to draw a figure.

    Attributes:
        panels: The views.
        summary: A sentence or two on this state, shown under the panels and read aloud.
        readouts: Headline numbers, above the panels.
        legend: What the markers mean.
        actions: Buttons, beside the controls.
        facts: Named results that the lesson's prose, checks and questions may use.
        progress: From 0 to 1 in a partial scene; `None` in a whole one.
    """

    panels: Sequence[Panel]
    summary: str
    _: KW_ONLY
    readouts: Sequence[Readout] = ()
    legend: Sequence[Key] = ()
    actions: Sequence[Action] = ()
    facts: Mapping[str, Any] = field(default_factory=dict)
    progress: float | None = None

    @property
    def text(self) -> str:
        """The scene without pictures: for screen readers, print and pages without JavaScript."""
        numbers = "\n".join(f"{r.label}: {shown(r.value)['text']}" for r in self.readouts)
        views = (f"{panel.title}\n{panel.view.text()}".strip() for panel in self.panels)
        return "\n\n".join(part for part in (self.summary, numbers, *views) if part)

    def data(self) -> dict[str, Any]:
        return vars(self) | {"text": self.text}


_NUMPY = (np.ndarray, np.generic)


def encode(value: Any) -> str:
    """JSON for scenes and anything that holds them."""
    return json.dumps(
        value,
        default=_plain,
        allow_nan=False,
        check_circular=False,
        ensure_ascii=False,
        separators=(",", ":"),
    )


def reply(value: Any) -> bytes:
    """The same for a worker's answer. Pyodide hands bytes over far faster than text."""
    return encode(value).encode(errors="replace")


def _plain(value: Any) -> Any:
    if isinstance(value, _NUMPY):
        return value.tolist()
    return value.data() if hasattr(value, "data") else vars(value)
