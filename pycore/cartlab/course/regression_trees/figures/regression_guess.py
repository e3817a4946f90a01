"""One guess for eight cars, and the squared error of every guess."""

from functools import cache

import numpy as np

from cartlab import metrics
from cartlab.course.common.regression import mean_of, misses, short, squared_error_of
from cartlab.course.datasets import cars
from cartlab.figures import Number, Panel, Readout, Scene, Toggle, figure
from cartlab.figures.views import Axis, Curves, Drag, Line, Mark, Series

GUESS, ERROR = Axis("Guess (mpg)", 10, 34), Axis("Squared error", 0, 240)


@figure(
    "One number for eight cars",
    Number("guess", "Your guess", GUESS.min, GUESS.max, 0.5, default=30, unit=cars.MPG),
    Toggle("curve", "Show every guess"),
)
def regression_guess(guess: float, curve: bool) -> Scene:
    (X, y), across = cars.few(), cars.FEW_WEIGHT
    weight, error = X["weight_lb"], squared_error_of(y, guess, "cars")
    sizes = np.abs(y - guess)
    plot = Curves(
        across,
        cars.FEW_MPG,
        [],
        [*misses(weight, y, guess), Line(across.min, guess, across.max, guess, "handle")],
        [Mark(x, mpg, short(abs(mpg - guess)), "ink") for x, mpg in zip(weight, y, strict=True)],
        drag=Drag(y="guess"),
    )
    valley = Curves(
        GUESS,
        ERROR,
        [_valley()] if curve else [],
        marks=[Mark(guess, error, error.text)],
        drag=Drag(x="guess"),
    )
    worst = float(sizes.max())
    return Scene(
        [
            Panel("Each car, and its miss", plot, width=7, height=340, phone_height=230),
            Panel("The error of the guess", valley, width=5, height=340, phone_height=170),
        ],
        f"The biggest miss is {short(worst)} mpg, which counts as {short(worst**2)} once squared.",
        readouts=[Readout("Squared error", error), Readout("Biggest miss", f"{short(worst)} mpg")],
        facts={
            "error": error,
            "mean": mean_of(y),
            "worst": worst,
            "nearest": float(sizes.min()),
            "worst_share": worst**2 / len(y) / error,
            "least": float(min(_valley().y)),
        },
    )


@cache
def _valley() -> Series:
    y, guesses = cars.few()[1], np.arange(GUESS.min, GUESS.max + 0.5, 0.5)
    errors = [metrics.mean_squared_error(y, np.full(len(y), guess)) for guess in guesses]
    return Series("", guesses, errors, "muted")
