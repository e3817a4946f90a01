"""Put new rows through a tree, and write the predictions as CSV."""

import csv
import io
import re

import numpy as np

from cartlab.data.reading import Options, Sheet, table_like
from cartlab.data.reading.numerals import numeral
from cartlab.data.table import Table, category_name
from cartlab.tree.base import DecisionTree


def features_asked(model: DecisionTree) -> list[str]:
    """The features that the tree has questions about, in the table's order."""
    tree = model.tree_
    return [model.schema_.names[i] for i in np.unique(tree.questions.feature[~tree.is_leaf])]


def rows_for(model: DecisionTree, sheet: Sheet, options: Options | None = None) -> Table:
    """A sheet's rows as the model knows them. It needs only the columns that are asked about."""
    return table_like(sheet, options or Options(), model.schema_, features_asked(model))


def predictions_csv(model: DecisionTree, sheet: Sheet, X: Table, **more: list[str]) -> str:
    """The sheet's own cells, then the prediction and, for a class, its probability."""
    leaves, tree = model.apply(X), model.tree_
    said = [category_name(value) for value in model.prediction_at(np.arange(len(tree))).tolist()]
    added = {**more, "prediction": [said[leaf] for leaf in leaves.tolist()]}
    if model.kind == "classifier":
        shares = [f"{share:.4g}" for share in tree.value.max(axis=1) / tree.value.sum(axis=1)]
        added["probability"] = [shares[leaf] for leaf in leaves.tolist()]
    names = [*sheet.columns, *(f"tree_{n}" if n in sheet.columns else n for n in added)]
    columns = (map(_inert, cells) for cells in (*sheet.columns.values(), *added.values()))
    writer = csv.writer(text := io.StringIO(newline=""))
    writer.writerow(map(_inert, names))
    writer.writerows(zip(*columns, strict=True))
    return text.getvalue()


def _inert(cell: str) -> str:
    """A spreadsheet would run `=1+1` as a formula. After an apostrophe it is text.

    A number is no formula, and nor are signs alone, as in the classes `+` and `-`.
    """
    if cell.lstrip()[:1] not in ("=", "+", "-", "@") or re.fullmatch(r"[-+/\s]+", cell):
        return cell
    return cell if numeral(cell) else f"'{cell}"
