"""Turn `X`, in any of the forms that people keep it, into the engine's matrix of numbers."""

import contextlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import Any

import numpy as np

from cartlab.arrays import Array, Floats
from cartlab.data.table import Column, Kind, Table, category_name
from cartlab.tree.core.features import Features

UNKNOWN = -1
"""The code of a category that training never saw."""


@dataclass(frozen=True)
class Schema:
    """The columns that a model was trained on.

    Attributes:
        names: Their names; `x0`, `x1`, … if `X` had none.
        categories: Each column's categories in order of code, or `None` if it is numeric.
        named: Whether the names came with `X`.
    """

    names: tuple[str, ...]
    categories: tuple[tuple[str, ...] | None, ...]
    named: bool

    @staticmethod
    def learn(X: Any) -> "tuple[Schema, Features]":
        """Read training data."""
        data, names = read_columns(X)
        n_rows, n_features = data.shape
        if not n_rows or not n_features:
            lack = "feature(s)" if n_rows else "rows"
            raise ValueError(
                f"X has 0 {lack} (shape={data.shape}) while a minimum of 1 is required."
            )
        categories: tuple[tuple[str, ...] | None, ...] = (None,) * n_features
        if isinstance(data, Table):
            categories = tuple(
                None if column.kind == "numeric" else tuple(sorted(set(column.values) - {None}))
                for column in data.columns
            )
        schema = Schema(tuple(names or _default_names(n_features)), categories, bool(names))
        matrix = np.ascontiguousarray(schema._encode(data))
        has_gaps = schema._has_gaps(matrix)
        gappy = np.isnan(matrix).any(axis=0) if has_gaps else np.zeros(n_features, bool)
        return schema, Features(matrix, np.array([c is not None for c in categories]), gappy)

    def read(self, X: Any, model_name: str) -> tuple[Array, bool]:
        """Read new rows; also say whether any value is missing."""
        data, names = read_columns(X, self)
        if names and self.named and isinstance(data, Table):
            if set(names) != set(self.names):
                raise ValueError(_different_columns(names, self.names))
            data = data.select(*self.names)
        if data.shape[1] != len(self.names):
            raise ValueError(
                f"X has {data.shape[1]} features, but {model_name} is expecting "
                f"{len(self.names)} features as input: {', '.join(self.names[:20])}."
            )
        matrix = self._encode(data)
        return matrix, self._has_gaps(matrix)

    def index(self, feature: str | int) -> int:
        """The position of a feature given by name or by position."""
        if feature in self.names:
            return self.names.index(str(feature))
        if isinstance(feature, int | np.integer) and 0 <= feature < len(self.names):
            return int(feature)
        raise ValueError(f"There is no feature {feature!r}. There are: {', '.join(self.names)}.")

    @cached_property
    def codes(self) -> dict[int, dict[str, int]]:
        """For each categorical feature, the code of each category."""
        return {
            feature: {name: code for code, name in enumerate(listed)}
            for feature, listed in enumerate(self.categories)
            if listed is not None
        }

    def _encode(self, data: Table | Array) -> Array:
        if not isinstance(data, Table):
            if not self.codes:
                return data
            data = Table(Column.of(n, cells) for n, cells in zip(self.names, data.T, strict=True))
        matrix = np.empty(data.shape)
        for feature, column in enumerate(data.columns):
            matrix[:, feature] = self._encode_column(feature, column)
        return matrix

    def _encode_column(self, feature: int, column: Column) -> Floats:
        if feature in self.codes:
            code: dict[str | None, float] = {None: np.nan}
            code.update(self.codes[feature].items())
            if column.kind == "numeric":
                column = Column.of(column.name, column.values, "categorical")
            codes = map(code.get, column.values.tolist(), repeat(UNKNOWN))
            return np.fromiter(codes, np.float64, len(column))
        try:
            return column.values.astype(np.float64, copy=False)
        except ValueError as error:
            raise ValueError(f"{self.names[feature]!r} must hold numbers: {error}.") from None

    def _has_gaps(self, matrix: Array) -> bool:
        if np.count_nonzero(np.isfinite(matrix)) == matrix.size:
            return False
        if len(infinite := np.argwhere(np.isinf(matrix))):
            row, feature = infinite[0]
            raise ValueError(
                f"X holds {matrix[row, feature]} in row {row} of {self.names[feature]!r}. "
                "Infinity cannot be split; write NaN for a missing value."
            )
        return True


def read_columns(X: Any, known: Schema | None = None) -> tuple[Table | Array, list[str] | None]:
    """`X` as a matrix of numbers if it is one, or else as a table; and its names if it has any."""
    if not isinstance(X, np.ndarray):
        if hasattr(X, "toarray"):
            raise TypeError("X is a sparse matrix, which is not supported. Pass X.toarray().")
        if isinstance(X, Sequence) and X and isinstance(X[0], Mapping):
            names = dict.fromkeys(name for row in X for name in row)
            X = {name: [row.get(name) for row in X] for name in names}
        if isinstance(X, Mapping):
            X = Table(X)
        if isinstance(X, Table):
            return X, X.names
        if hasattr(X, "columns") and hasattr(X, "iloc"):
            return _read_frame(X)
    cells = _as_array(X)
    if cells.dtype.kind in "biuf":
        # Small types stay as they are, to save memory. Float64 holds all their values exactly.
        is_small = cells.dtype.itemsize <= 4 and cells.dtype.kind != "b"
        return np.asarray(cells) if is_small else np.asarray(cells, np.float64), None
    names = dict.fromkeys(_default_names(cells.shape[1]))
    text = known.codes if known else {}
    return Table(_untyped(name, cells[:, i], i in text) for i, name in enumerate(names)), None


def _as_array(X: Any) -> Array:
    try:
        cells = np.asarray(X)
    except ValueError:
        lengths = sorted({np.size(np.array(row, dtype=object)) for row in X})
        raise ValueError(f"The rows of X have unequal lengths: {lengths}.") from None
    if cells.shape == (0,):
        raise ValueError("X has no rows: got [].")
    if cells.ndim != 2:
        raise ValueError(
            f"X must be a table of rows and columns, but its shape is {cells.shape}. Reshape your "
            "data: [[1], [2]] is two rows of one feature, and [[1, 2]] is one row of two."
        )
    _refuse_odd_types("X", cells.dtype)
    return np.array(X, dtype=object) if cells.dtype.kind in "US" else cells


def _untyped(name: str, cells: Array, is_text: bool) -> Column:
    """A column of a list or array. These declare no types, so text such as "2.5" is a number."""
    if is_text:
        return Column.of(name, cells, "categorical")
    with contextlib.suppress(TypeError, ValueError):
        return Column(name, cells.astype(np.float64))
    return Column.of(name, cells)


def _read_frame(frame: Any) -> tuple[Table, list[str] | None]:
    columns = []
    for name, series in frame.items():
        _refuse_odd_types(f"Column {name!r}", series.dtype)
        kind: Kind | None = "categorical" if series.dtype.name == "category" else None
        if series.dtype.kind in "biuf":
            cells = series.to_numpy(np.float64, na_value=np.nan)
        else:
            cells = series.to_numpy(object, na_value=None) if not kind else series.astype(object)
        columns.append(Column.of(category_name(name), cells, kind))
    table = Table(columns)
    return table, table.names if all(isinstance(name, str) for name in frame.columns) else None


def _refuse_odd_types(what: str, dtype: Any) -> None:
    if dtype.kind == "c":
        raise ValueError(f"Complex data not supported: {what} has the type {dtype}.")
    if dtype.kind in "mM":
        raise TypeError(f"{what} holds times ({dtype}). Turn them into numbers, such as days.")


def _default_names(n_features: int) -> list[str]:
    return [f"x{i}" for i in range(n_features)]


def _different_columns(given: Sequence[str], known: Sequence[str]) -> str:
    faults = [f"it lacks {name!r}" for name in known if name not in given]
    faults += [f"it has an extra {name!r}" for name in given if name not in known]
    return f"The columns of X are not those that the model knows: {'; '.join(faults)}."
