"""Judge a task by the numbers as the reader sees them."""

import ast
import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from cartlab.figures.arithmetic import Worked

_FUNCTIONS = {f.__name__: f for f in (abs, all, any, float, int, len, max, min, round, sorted, sum)}


def evaluate(expression: str, names: Mapping[str, Any]) -> Any:
    """The value of an expression from a lesson's source. Never give it a reader's text."""
    return eval(expression, {"__builtins__": _FUNCTIONS, **names})


def holds(condition: str, facts: Mapping[str, Any]) -> bool:
    """Whether a condition is true of the facts as they are printed, in decimal arithmetic.

    Examples:
        >>> facts = {"a": Worked(0.7376, "73.8%", ""), "b": Worked(0.7184, "71.8%", "")}
        >>> holds("a >= b + 0.02", facts)
        True
    """
    exact = ast.unparse(_InDecimals().visit(ast.parse(condition)))
    shown = {name: _as_shown(value) for name, value in facts.items()}
    return bool(evaluate(exact, shown | {"Decimal": Decimal}))


def _as_shown(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return list(map(_as_shown, value))
    if isinstance(value, Worked):
        text = value.text.replace("−", "-").replace(",", "")
        if found := re.fullmatch(r"\$?(-?\d+\.?\d*)(%?)", text):
            return Decimal(found[1]) / (100 if found[2] else 1)
    return Decimal(repr(float(value))) if isinstance(value, float) else value


class _InDecimals(ast.NodeTransformer):
    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        is_float = isinstance(node.value, float)
        return ast.parse(f"Decimal('{node.value!r}')", mode="eval").body if is_float else node
