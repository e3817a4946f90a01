"""Slow work done a step at a time, so that a figure can show progress and be interrupted."""

from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

Result = TypeVar("Result")


class Work(Generic[Result]):
    """Steps 0, 1, 2 and so on, each done once. Cache it, and a later state carries on from here.

    Examples:
        >>> squares = Work(lambda step: step**2)
        >>> list(squares.until(2)), list(squares.until(4)), squares.results
        ([0.0, 0.5], [0.5, 0.75], [0, 1, 4, 9])
    """

    def __init__(self, step: Callable[[int], Result]) -> None:
        self._step = step
        self.results: list[Result] = []

    def until(self, n_steps: int) -> Iterator[float]:
        """Do the steps that are left. Before each, yield the share that is done."""
        while (done := len(self.results)) < n_steps:
            yield done / n_steps
            if len(self.results) == done:  # another figure may have done it meanwhile
                self.results.append(self._step(done))

    def finish(self, n_steps: int) -> list[Result]:
        """Do them without a pause."""
        for _ in self.until(n_steps):
            pass
        return self.results
