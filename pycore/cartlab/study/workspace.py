"""What is open on the "Your data" page: a table with its study, or just a saved tree."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from cartlab.data.bundled import FILES
from cartlab.data.columns import table_of
from cartlab.data.faults import LIMITS
from cartlab.data.reading import read_sheet
from cartlab.data.sheet import Sheet
from cartlab.data.table import category_name
from cartlab.figures import Panel, Scene
from cartlab.figures.rows import rows_view
from cartlab.study import report, roles, scenes
from cartlab.study.fitting import Study, fit_table
from cartlab.study.plane import typical_value
from cartlab.study.predicting import features_asked
from cartlab.tree.base import DecisionTree
from cartlab.tree.explain.saving import from_json, looks_saved

Progress = Callable[[str, float | None], object]

_PREVIEW_ROWS, _PREVIEW_COLUMNS = 5, 40


@dataclass
class Request:
    """What the reader chose.

    Attributes:
        serial: Changes with each new file, so that a file's cells are found only once.
        origin: `"file"`, `"pasted"` or `"bundled"`.
        reading: Options of `read_table`.
        fitting: Options of `fit_table`.
    """

    serial: int
    name: str
    origin: str
    reading: dict[str, Any] = field(default_factory=dict)
    fitting: dict[str, Any] = field(default_factory=dict)

    @property
    def sheet_key(self) -> tuple[Any, ...]:
        return self.serial, self.reading.get("header"), self.reading.get("sheet")


@dataclass
class Workspace:
    """A tree, and where it came from."""

    request: Request
    model: DecisionTree
    study: Study | None = None
    sheet: Sheet | None = None
    content: bytes = b""

    @staticmethod
    def open(request: Request, raw: bytes, last: "Workspace | None", tell: Progress) -> "Workspace":
        """Read and fit. Nothing of `last` changes, so a failure leaves it as it was."""
        if looks_saved(raw):
            return Workspace(request, from_json(raw))
        if request.origin == "bundled":
            raw = (FILES / request.name).read_bytes()
        is_same = last and last.request.sheet_key == request.sheet_key
        sheet = (is_same and last and last.sheet) or read(raw, request.reading, tell)
        options = request.reading
        table = table_of(
            sheet,
            options.get("kinds", {}),
            options.get("decimal"),
            lambda done: tell("Reading the columns", done),
        )
        request.fitting["target"] = request.fitting.get("target") or roles.usual_target(table)
        study = fit_table(table, **request.fitting, progress=lambda d: tell("Growing trees", d))
        return Workspace(request, study.model, study, sheet, raw * (request.origin != "file"))

    def overview(self) -> dict[str, Any]:
        """What the page shows at once."""
        study, sheet = self.study, self.sheet
        shown = {"fields": self._fields(), "tree": scenes.tree(self.model, study), "table": None}
        if study is None or sheet is None:
            return shown
        facts = report.facts(study)
        first = study.table.select(*study.table.names[:_PREVIEW_COLUMNS])[:_PREVIEW_ROWS]
        by_importance = np.argsort(-self.model.feature_importances_, kind="stable").tolist()
        return shown | {
            "table": {
                name: facts[name]
                for name in ("target", "task", "rows", "columns", "notes", "warnings")
            }
            | {
                "header": sheet.has_header,
                "sheet": sheet.sheet_name,
                "sheets": sheet.sheet_names,
                "features": [study.X.names[place] for place in by_importance],
                "preview": Scene([Panel("", rows_view(first), height=36 + 27 * len(first))], ""),
                "score": scenes.score(study),
            }
        }

    def _fields(self) -> list[dict[str, Any]]:
        """The form for one case, filled in with a typical one."""
        fields = []
        for name in features_asked(self.model):
            value = typical_value(self.study.X.column(name)) if self.study else np.nan
            text = category_name(value) if value == value else ""
            options = self.model.schema_.categories[self.model.schema_.index(name)]
            fields.append({"name": name, "value": text, "options": options})
        return fields


def read(raw: bytes, options: dict[str, Any], tell: Progress) -> Sheet:
    """A file's cells, within the limits."""
    return read_sheet(
        raw,
        header=options.get("header"),
        sheet=options.get("sheet"),
        limits=LIMITS,
        progress=lambda rows: tell(f"Reading: {rows:,} rows so far", None),
    )
