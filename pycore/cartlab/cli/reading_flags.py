"""The options of `read_table` as flags, which `fit` and `predict` share."""

import inspect
import re
import shlex
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import wraps
from typing import Annotated, Any

from typer import BadParameter, Option

from cartlab.data.reading import Options
from cartlab.data.reading.conventions import MARK_NAMES
from cartlab.data.reading.dates import ORDERS
from cartlab.data.reading.options import SEPARATORS

Separator = StrEnum("Separator", list(SEPARATORS))  # type: ignore[misc]
Decimal = StrEnum("Decimal", list(MARK_NAMES.values()))  # type: ignore[misc]
DateOrder = StrEnum("DateOrder", list(ORDERS))  # type: ignore[misc]
_MARKS: dict[str | None, Any] = {name: mark for mark, name in MARK_NAMES.items()}
Names = list[str] | None


def repeated(flag: str, meaning: str, metavar: str = "COLUMN") -> Any:
    """An option that may be given several times."""
    return Option(flag, metavar=metavar, help=f"{meaning} Repeatable.")


def _options(
    encoding: Annotated[str | None, Option(metavar="NAME", help="Such as cp1252.")] = None,
    separator: Annotated[Separator | None, Option(help="Between the cells.")] = None,
    multiline: Annotated[bool | None, Option(help="Whether a quoted cell may span lines.")] = None,
    sheet: Annotated[str | None, Option(metavar="NAME", help="A workbook's sheet.")] = None,
    header: Annotated[bool | None, Option(help="Whether the first row names the columns.")] = None,
    skip_lines: Annotated[
        Names, repeated("--skip-lines", "Leave out, as in 3,7-9.", "LINES")
    ] = None,
    keep_lines: Annotated[
        Names, repeated("--keep-lines", "Keep, though like a total.", "LINES")
    ] = None,
    numeric: Annotated[Names, repeated("--numeric", "Read as numbers or dates.")] = None,
    categorical: Annotated[Names, repeated("--categorical", "Read as categories.")] = None,
    decimal: Annotated[Decimal | None, Option(help="The decimal mark, if it is in doubt.")] = None,
    date_order: Annotated[DateOrder | None, Option(help="Of day, month and year.")] = None,
    missing: Annotated[Names, repeated("--missing", "A word for a gap.", "COLUMN=WORD")] = None,
    no_missing: Annotated[Names, repeated("--no-missing", "Take NA as a category.")] = None,
    ignore_case: Annotated[Names, repeated("--ignore-case", "Take AA and aa as one.")] = None,
    match_case: Annotated[Names, repeated("--match-case", "Keep Yes and YES apart.")] = None,
    ignore_units: Annotated[
        Names, repeated("--ignore-units", "Take numbers as they stand.")
    ] = None,
    fractions: Annotated[Names, repeated("--fractions", "Read 0.15 as 15%.")] = None,
) -> Options:
    words: dict[str, list[str]] = {name: [] for name in no_missing or ()}
    for pair in missing or ():
        name, equals, word = pair.rpartition("=")
        if not equals:
            raise BadParameter(f"--missing takes COLUMN=WORD, not {pair!r}.")
        words.setdefault(name, []).append(word)
    kinds: dict[str, Any] = dict.fromkeys(numeric or (), "numeric")
    order: Any = date_order and date_order.value
    return Options(
        encoding=encoding,
        separator=SEPARATORS[separator] if separator else None,
        multiline=multiline,
        sheet=sheet,
        header=header,
        skip_lines=set(_line_numbers(skip_lines or ())),
        keep_lines=set(_line_numbers(keep_lines or ())),
        kinds=kinds | dict.fromkeys(categorical or (), "categorical"),
        decimal=_MARKS.get(decimal),
        date_order=order,
        missing=words,
        ignore_case=dict.fromkeys(ignore_case or (), True) | dict.fromkeys(match_case or (), False),
        ignore_units=ignore_units or (),
        fractions=fractions or (),
    )


def with_reading_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the flags above, in place of its parameter `reading`."""
    shared = inspect.signature(_options).parameters
    own = [one for one in inspect.signature(command).parameters.values() if one.name != "reading"]

    @wraps(command)
    def run(**given: Any) -> None:
        reading = _options(**{name: given.pop(name) for name in shared})
        command(**given, reading=reading)

    parameters = [*own, *shared.values()]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {one.name: one.annotation for one in parameters}
    return run


def flags_for(options: Mapping[str, Any]) -> str:
    """The flags that give these options of `read_table`, ready for a shell."""
    return " ".join(
        shlex.join(words) for name, value in options.items() for words in _flags(name, value)
    )


def _flags(name: str, value: Any) -> list[list[str]]:
    flag = f"--{name.replace('_', '-')}"
    match name:
        case "kinds":
            return [[f"--{kind}", column] for column, kind in value.items()]
        case "ignore_case":
            return [[flag if ignore else "--match-case", c] for c, ignore in value.items()]
        case "missing":
            pairs = [[flag, f"{column}={word}"] for column in value for word in value[column]]
            return pairs or [["--no-missing", column] for column in value]
        case "skip_lines" | "keep_lines":
            return [[flag, ",".join(_ranges(value))]]
        case "ignore_units" | "fractions":
            return [[flag, column] for column in value]
        case "header" | "multiline":
            return [[flag if value else f"--no-{name}"]]
    return [[flag, MARK_NAMES[value] if name == "decimal" else value]]


def _line_numbers(given: Sequence[str]) -> Iterator[int]:
    for part in ",".join(given).split(",") if given else ():
        if not (ends := re.fullmatch(r"(\d{1,7})(?:-(\d{1,7}))?", part.strip())):
            raise BadParameter(f"Lines are given as in 3,7-9, not {part!r}.")
        yield from range(int(ends[1]), int(ends[2] or ends[1]) + 1)


def _ranges(numbers: Sequence[int]) -> Iterator[str]:
    listed = set(numbers)
    firsts = [number for number in numbers if number - 1 not in listed]
    lasts = [number for number in numbers if number + 1 not in listed]
    for first, last in zip(firsts, lasts, strict=True):
        yield f"{first}-{last}" if last > first else str(first)
