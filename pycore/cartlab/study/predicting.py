"""Put new rows through a tree, and write the predictions as CSV."""

import csv
import io
from dataclasses import replace

import numpy as np

from cartlab.arrays import Array
from cartlab.data.columns import category_key, table_of
from cartlab.data.numerals import Mark, looks_numeric
from cartlab.data.sheet import Sheet
from cartlab.data.table import Column, Kind, Table, category_name
from cartlab.study.roles import find_name
from cartlab.tree.base import DecisionTree


def features_asked(model: DecisionTree) -> list[str]:
    """The features that the tree has questions about, in the table's order."""
    tree = model.tree_
    return [model.schema_.names[i] for i in np.unique(tree.questions.feature[~tree.is_leaf])]


def rows_for(model: DecisionTree, sheet: Sheet, decimal: Mark | None = None) -> Table:
    """A sheet's rows as the model knows them. It needs only the columns that are asked about.

    Names and categories are matched whatever their case. The `notes` name any new categories.
    """
    schema, given = model.schema_, list(sheet.columns)
    if not (schema.named or set(schema.names) <= set(given)) and len(given) == len(schema.names):
        sheet = replace(sheet, columns=dict(zip(schema.names, sheet.columns.values(), strict=True)))
    cells = {
        name: sheet.columns[find_name(name, list(sheet.columns))] for name in features_asked(model)
    }
    known = dict(zip(schema.names, schema.categories, strict=True))
    kinds: dict[str, Kind] = {n: "numeric" if known[n] is None else "categorical" for n in cells}
    read = table_of(replace(sheet, columns=cells), kinds, decimal)
    notes, columns = list(read.notes), []
    for name, categories in known.items():
        values: Array = read[name] if name in cells else np.full(len(sheet.line_numbers), np.nan)
        if name in cells and categories is not None:
            spelling = {category_key(category): category for category in categories}
            found = {value: value for value in dict.fromkeys(values.tolist()) if value is not None}
            new = [value for value in found if category_key(value) not in spelling]
            found |= {v: spelling[category_key(v)] for v in found.keys() - new - set(categories)}
            values = np.array(list(map(found.get, values.tolist())), dtype=object)
            if new:
                notes.append(
                    f"{name!r} has categories that the tree never saw, such as {new[0]!r}. They "
                    "follow the larger branch."
                )
        columns.append(Column(name, values))
    return Table(columns, notes)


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
    """A spreadsheet would run `=1+1` as a formula. After an apostrophe it is text."""
    is_formula = cell.lstrip()[:1] in ("=", "+", "-", "@") and not looks_numeric(cell)
    return f"'{cell}" if is_formula else cell
