"""The engine: arrays of numbers in, a tree out.

It grows the trees of `cartlab.textbook`, but a whole level at a time. Begin with `growth`.
"""
