"""Figures: pure functions from a small state to a scene that the browser draws.

Each figure is one module in `catalog`, named after its id.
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
