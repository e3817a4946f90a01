"""Coding exercises, which add up to a CART in plain Python.

This is the framework, which runs and checks code. The exercises themselves are in `cartlab.course`.
"""

from cartlab.exercises.exercise import Exercise, Mistake

__all__ = ["Exercise", "Mistake"]
