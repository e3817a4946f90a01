"""Coding exercises, which add up to a CART in plain Python.

Each is one module in `catalog`: the model solution, the inputs to check, and the known mistakes.
"""

from cartlab.exercises.exercise import Exercise, Mistake

__all__ = ["Exercise", "Mistake"]
