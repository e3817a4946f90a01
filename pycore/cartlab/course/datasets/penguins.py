"""The real penguins table."""

from cartlab.figures.style import BLUE, GREEN, ORANGE, Style

NAMES = {"flipper_length_mm": "flipper", "bill_length_mm": "bill"}
STYLE = Style(
    NAMES,
    dict.fromkeys(NAMES, "{} mm"),
    classes={"Adelie": BLUE, "Gentoo": ORANGE, "Chinstrap": GREEN},
)
