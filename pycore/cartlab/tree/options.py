"""Check an estimator's options, and turn them into the engine's limits."""

import math
import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, NoReturn

import numpy as np

from cartlab.arrays import Array
from cartlab.data.seeded import random_bits
from cartlab.tree.core.limits import Limits

_WHOLE = (int, np.integer)


@dataclass(kw_only=True, eq=False, repr=False)
class TreeOptions:
    """The options of a single tree, which ensembles pass on to theirs."""

    criterion: str = ""
    max_depth: int | None = None
    min_samples_split: int | float = 2
    min_samples_leaf: int | float = 1
    min_weight_fraction_leaf: float = 0.0
    max_leaf_nodes: int | None = None
    min_impurity_decrease: float = 0.0
    max_features: int | float | str | None = None
    random_state: Any = None
    ccp_alpha: float = 0.0
    categorical_split: str = "binary"


def read_limits(options: Mapping[str, Any], shape: tuple[int, ...], weight: float) -> Limits:
    """The limits for a table of this shape and total weight."""
    n_rows, n_features = shape
    max_features = _max_features(options["max_features"], n_features)
    at_least_zero("ccp_alpha", options["ccp_alpha"])
    decrease = at_least_zero("min_impurity_decrease", options["min_impurity_decrease"])
    lightest = at_least_zero("min_weight_fraction_leaf", options["min_weight_fraction_leaf"])
    if lightest > 0.5:
        refuse("min_weight_fraction_leaf", lightest, "at most 0.5")
    style = one_of("categorical_split", options["categorical_split"], ("binary", "multiway"))
    return Limits(
        max_depth=_whole_or_none("max_depth", options["max_depth"], 1) or math.inf,
        min_split=_rows("min_samples_split", options["min_samples_split"], 2, n_rows),
        min_leaf=_rows("min_samples_leaf", options["min_samples_leaf"], 1, n_rows),
        min_weight=lightest * weight,
        min_weighted_gain=decrease * weight,
        max_leaves=_whole_or_none("max_leaf_nodes", options["max_leaf_nodes"], 2),
        max_features=max_features if max_features < n_features else None,
        multiway=style == "multiway",
    )


def read_seeds(state: Any, n: int) -> Array:
    """The first `n` seeds that a `random_state` gives."""
    if state is None or hasattr(state, "bytes"):
        state = int.from_bytes(os.urandom(8) if state is None else state.bytes(8))
    if not (is_whole(state) and state >= 0):
        refuse("random_state", state, "None, a whole number from 0 up or a NumPy generator")
    return random_bits(np.uint64(int(state) % 2**64), np.arange(1, n + 1, dtype=np.uint64))


def whole_from(name: str, value: Any, least: int) -> int:
    """`value`, if it is a whole number and at least `least`."""
    if not (is_whole(value) and value >= least):
        refuse(name, value, f"a whole number from {least} up")
    return int(value)


def share(name: str, value: Any) -> float:
    """`value`, if it is above 0 and at most 1."""
    if not ((is_whole(value) or _is_float(value)) and 0 < value <= 1):
        refuse(name, value, "a share above 0 and at most 1")
    return float(value)


def one_of(name: str, value: Any, allowed: Collection[str]) -> str:
    """`value`, if it is one of those allowed."""
    if not isinstance(value, str) or value not in allowed:
        refuse(name, value, " or ".join(map(repr, allowed)))
    return value


def at_least_zero(name: str, value: Any) -> float:
    """`value`, if it is a number that is not negative."""
    if not ((is_whole(value) or _is_float(value)) and value >= 0):
        refuse(name, value, "a number from 0 up")
    return float(value)


def is_whole(value: Any) -> bool:
    """Whether `value` is an integer and not `True` or `False`."""
    return isinstance(value, _WHOLE) and not isinstance(value, bool)


def refuse(name: str, value: Any, allowed: str) -> NoReturn:
    """Raise the error for a bad option."""
    raise ValueError(f"{name} must be {allowed}, not {value!r}.")


def _is_float(value: Any) -> bool:
    return isinstance(value, float | np.floating)


def _whole_or_none(name: str, value: Any, least: int) -> int | None:
    if value is not None and not (is_whole(value) and value >= least):
        refuse(name, value, f"None or a whole number from {least} up")
    return None if value is None else int(value)


def _rows(name: str, value: Any, least: int, n_rows: int) -> int:
    if _is_float(value) and (0 < value < 1 or value == least - 1 == 1):
        return max(least, math.ceil(float(value) * n_rows))
    if not (is_whole(value) and value >= least):
        refuse(name, value, f"a whole number from {least} up, or a share between 0 and 1")
    return min(int(value), n_rows + 1)


def _max_features(value: Any, n_features: int) -> int:
    if value is None:
        return n_features
    if isinstance(value, str) and value in ("sqrt", "log2"):
        return max(1, int((math.sqrt if value == "sqrt" else math.log2)(n_features)))
    if _is_float(value) and 0 < value <= 1:
        return max(1, int(value * n_features))
    if not (is_whole(value) and value >= 1):
        refuse("max_features", value, "None, 'sqrt', 'log2', a count or a share up to 1.0")
    return int(value)
