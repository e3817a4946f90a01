"""`cartlab fit` and `cartlab predict`."""

import json
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer
from typer import Argument, Option

from cartlab.data.columns import table_of
from cartlab.data.faults import LIMITS, Ambiguous
from cartlab.data.reading import read_sheet
from cartlab.data.sheet import Sheet
from cartlab.study import fit_table, report
from cartlab.study.predicting import predictions_csv, rows_for
from cartlab.study.roles import find_name
from cartlab.tree.explain.saving import from_json, looks_saved, to_json

_QUIET_SECONDS = 1.0


class Task(StrEnum):
    CLASSIFICATION = "classification"
    REGRESSION = "regression"


class Decimal(StrEnum):
    POINT = "point"
    COMMA = "comma"


def _names(name: str, meaning: str) -> Any:
    return Option(name, metavar="COLUMN", help=f"{meaning} Repeat it for more.")


File = Annotated[Path, Argument(metavar="FILE", help="A CSV, TSV or .xlsx file; - for the input.")]
SheetName = Annotated[str | None, Option(help="A workbook's sheet, if not the first with a table.")]
Mark = Annotated[Decimal | None, Option(help="The decimal mark, if the file leaves it in doubt.")]
Header = Annotated[
    bool | None, Option(help="Whether the first row names the columns, if not judged by its cells.")
]


def fit(
    file: File,
    target: Annotated[str, Option(metavar="COLUMN", help="The column to predict.")],
    task: Annotated[Task | None, Option(help="By default it follows from the target.")] = None,
    drop: Annotated[list[str] | None, _names("--drop", "Leave a column out.")] = None,
    keep: Annotated[list[str] | None, _names("--keep", "Use one that looks like an ID.")] = None,
    numeric: Annotated[list[str] | None, _names("--numeric", "Read as numbers.")] = None,
    categorical: Annotated[list[str] | None, _names("--categorical", "Read as categories.")] = None,
    decimal: Mark = None,
    header: Header = None,
    sheet: SheetName = None,
    seed: Annotated[int, Option(min=0, help="Picks the test rows and the folds.")] = 1,
    as_json: Annotated[bool, Option("--json", help="Print the report as JSON.")] = False,
    save: Annotated[Path | None, Option(help="Write the tree here, for cartlab predict.")] = None,
) -> None:
    """Grow a tree that predicts one column of a table, and print its rules and its score.

    A quarter of the rows are set aside as a test. Cross-validation on the rest sizes the tree.

    Example: cartlab fit loans.csv --target outcome --save tree.json
    """
    with _faults_told(file):
        if save and save.is_file() and not looks_saved(save.read_bytes()) and save.stat().st_size:
            fail(f"{save} exists and is not a saved tree, so it was left alone. Choose a new name.")
        progress = _Progress()
        cells = _read(file, header, sheet, progress)
        target = find_name(target, list(cells.columns))
        kinds: dict[str, Any] = {
            find_name(name, list(cells.columns)): kind
            for kind, names in (("numeric", numeric), ("categorical", categorical))
            for name in names or ()
        }
        study = fit_table(
            table_of(cells, kinds, _MARKS[decimal], lambda done: progress(f"Columns: {done:.0%}")),
            target,
            task=_TASKS.get(task),
            drop=drop or (),
            keep=keep or (),
            seed=seed,
            progress=lambda done: progress(f"Growing trees: {done:.0%}"),
        )
        if save:
            save.write_text(to_json(study.model) + "\n", encoding="utf-8")
        _say(json.dumps(report.facts(study), indent=1) if as_json else report.as_text(study))


def predict(
    tree: Annotated[Path, Argument(metavar="TREE", help="From cartlab fit --save, or the site.")],
    file: File,
    output: Annotated[
        Path | None, Option(help="A new file to write, in place of printing.")
    ] = None,
    decimal: Mark = None,
    header: Header = None,
    sheet: SheetName = None,
) -> None:
    """Print a table's rows as CSV, each with a saved tree's prediction.

    Example: cartlab predict tree.json applicants.csv --output decided.csv
    """
    with _faults_told(tree):
        model = from_json(tree.read_bytes())
    with _faults_told(file):
        cells = _read(file, header, sheet, _Progress())
        rows = rows_for(model, cells, _MARKS[decimal])
        text = predictions_csv(model, cells, rows)
        for note in rows.notes:
            _say(note, err=True)
        if output:
            with output.open("x", encoding="utf-8-sig", newline="") as new:  # Excel needs the mark
                new.write(text)
        else:
            text = text.replace("\r\n", "\n")
            typer.echo((_visible(text) if sys.stdout.isatty() else text).encode(), nl=False)


_MARKS: dict[Decimal | None, Any] = {None: None, Decimal.POINT: ".", Decimal.COMMA: ","}
_TASKS: dict[Task | None, Any] = {task: task.value for task in Task}


class _Progress:
    """Says how far the work has got, once a second. Quick work says nothing."""

    def __init__(self) -> None:
        self._last = time.monotonic()

    def __call__(self, doing: str) -> None:
        if time.monotonic() - self._last >= _QUIET_SECONDS:
            self._last = time.monotonic()
            _say(doing, err=True)


def _read(file: Path, header: bool | None, sheet: str | None, progress: _Progress) -> Sheet:
    with sys.stdin.buffer if str(file) == "-" else file.open("rb") as stream:
        raw = stream.read(LIMITS.bytes + 1)
    return read_sheet(
        raw,
        header=header,
        sheet=sheet,
        limits=LIMITS,
        progress=lambda rows: progress(f"Reading: {rows:,} rows"),
    )


@contextmanager
def _faults_told(file: Path) -> Iterator[None]:
    try:
        yield
    except Ambiguous as doubt:
        ways = "".join(f"\n  {_flag(o)} to {words}" for words, o in doubt.choices.items())
        fail(f"{file}: {doubt.cause} Mend the file, or add{ways}")
    except ValueError as error:
        fail(f"{file}: {error}")
    except MemoryError:
        fail(f"{file}: This table needs more memory than there is.")
    except BrokenPipeError:
        raise  # the reader, such as `head`, has had enough; Typer ends quietly
    except OSError as error:
        fail(f"{error.filename or file}: {error.strerror}.")


def _flag(options: Any) -> str:
    if "decimal" in options:
        return f"--decimal {next(name for name in _MARKS if _MARKS[name] == options['decimal'])}"
    ((name, kind),) = options["kinds"].items()
    return f"--{kind} {name!r}"


def _visible(text: str) -> str:
    """A cell must not be able to send commands to the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", lambda found: repr(found[0])[1:-1], text)


def _say(text: str, *, err: bool = False) -> None:
    typer.echo(_visible(text).encode(errors="replace"), err=err)


def fail(message: str) -> NoReturn:
    """End the command with a message."""
    _say(message, err=True)
    raise typer.Exit(1)
