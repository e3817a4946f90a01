"""Put a price on each kind of mistake, and look for the cheapest cutoff."""

from functools import cache

from cartlab import metrics
from cartlab.course.common.cutoff_handle import STOPS, handle
from cartlab.course.predictions import cutoffs
from cartlab.figures import Number, Panel, Readout, Scene, figure
from cartlab.figures.arithmetic import Worked
from cartlab.figures.views import Axis, Bar, Bars, Curves, Mark, Series

ALARM = 1_000
CUTOFF = Axis("Cutoff", 0, 1, format="percent")


@figure(
    "What the mistakes cost",
    cutoffs.CUTOFF,
    Number("miss", "Price of a miss", 250, 8_000, 250, default=ALARM, unit="${}"),
)
def cutoff_costs(cutoff: int, miss: int) -> Scene:
    result = cutoffs.outcomes(cutoff)
    accuracy = cutoffs.accuracy_of(result)
    costs = [stretch.cost(ALARM, miss) for stretch in _stretches()]
    alarms, misses = _bill(result.false_positives, ALARM), _bill(result.false_negatives, miss)
    cost = _dollars(result.cost(ALARM, miss), f"{alarms.working}\n{misses.working}\ntotal")
    lowest = _lowest(costs)
    millions = [own / 1e6 for own in (*costs, costs[-1])]
    axis = Axis("Total cost ($ millions)", 0, 1.15 * max(millions))
    curve = Curves(
        CUTOFF,
        axis,
        [Series("", [*_starts(), 1.0], millions, style="steps")],
        [handle(cutoff, axis.max)],
        [Mark(cutoff / 100, cost / 1e6, tone="ink")],
        stops=STOPS,
    )
    bars = [
        Bar("False alarms", [(cutoffs.REPAID, alarms)], alarms),
        Bar("Missed defaults", [(cutoffs.DEFAULTED, misses)], misses),
    ]
    return Scene(
        [
            Panel("", curve, height=270, phone_height=210),
            Panel("", Bars(bars, max(costs)), height=64, phone_height=60),
        ],
        f"The bank pays for {result.false_positives:,} false alarms at ${ALARM:,} each and "
        f"{result.false_negatives:,} missed defaults at ${miss:,} each.",
        readouts=[
            Readout("Accuracy", accuracy),
            Readout("Total cost", cost),
            Readout("Lowest step", lowest),
        ],
        facts={
            "cost": cost,
            "miss": miss,
            "cheapest": cost == lowest,
            "accuracy": accuracy,
            "break_even": _break_even(miss),
        },
    )


def _starts() -> list[float]:
    """The outcomes change only where the cutoff passes a leaf."""
    return [0.0, *(leaf.chance for leaf in cutoffs.leaves())]


@cache
def _stretches() -> list[metrics.Outcomes]:
    scored = cutoffs.scored(cutoffs.DEPTH)
    return [metrics.outcomes(*scored, positive=True, cutoff=start) for start in _starts()]


def _bill(mistakes: int, price: int) -> Worked:
    return _dollars(mistakes * price, f"{mistakes:,} × ${price:,}")


def _dollars(amount: float, how: str) -> Worked:
    return Worked(amount, f"${amount:,.0f}", f"{how} = ${amount:,.0f}")


def _lowest(costs: list[float]) -> Worked:
    """Neighbouring steps can be too nearly level to tell apart by eye."""
    steps = ", ".join(f"${cost:,.0f}" for cost in costs)
    return _dollars(min(costs), f"the steps, from left to right: {steps}\nthe lowest")


def _break_even(miss: int) -> Worked:
    """The probability of default at which approving and denying cost the same on average."""
    at = ALARM / (ALARM + miss)
    return Worked(at, f"{at:.0%}", f"{ALARM:,} ÷ ({ALARM:,} + {miss:,}) = {at:.0%}")
