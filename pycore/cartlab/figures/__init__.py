"""Figures: pure functions from a small state to a scene that the browser draws.

This is the framework. The figures themselves are in `cartlab.course`.
"""

from cartlab.figures.controls import Choice, Heights, Moves, Nudge, Number, Point, Refusal, Toggle
from cartlab.figures.figure import Figure, figure
from cartlab.figures.scene import Action, Panel, Readout, Scene

__all__ = [
    "Action",
    "Choice",
    "Figure",
    "Heights",
    "Moves",
    "Nudge",
    "Number",
    "Panel",
    "Point",
    "Readout",
    "Refusal",
    "Scene",
    "Toggle",
    "figure",
]
