"""A leaf's counts, as probabilities."""

from collections.abc import Mapping

from cartlab.figures.arithmetic import Worked, share_of
from cartlab.figures.style import Style
from cartlab.figures.views import Bar, Bars


def shares(counts: Mapping[str, int], rows: str) -> dict[str, Worked]:
    """Each class's share of a leaf."""
    size = sum(counts.values())
    return {name: share_of(n, size, f"{rows} in the leaf: {name}") for name, n in counts.items()}


def bars(probabilities: Mapping[str, Worked], winner: str, style: Style) -> Bars:
    """A bar for each class, with the prediction marked."""
    return Bars(
        [
            Bar(name, [(style.tone(name), share)], share, look="marked" if name == winner else "")
            for name, share in probabilities.items()
        ],
        max=1,
    )
