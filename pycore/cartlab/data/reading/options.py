"""The reader's say over how a file is read. `read_table` describes each option."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from cartlab.data.cell_format import CellFormat, DateOrder, Mark
from cartlab.data.spelling import find_name
from cartlab.data.table import Kind

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "}


@dataclass(frozen=True, kw_only=True)
class Options:
    """Whatever is not given is judged from the file."""

    encoding: str | None = None
    separator: str | None = None
    multiline: bool | None = None
    sheet: str | None = None
    header: bool | None = None
    skip_lines: Collection[int] = ()
    keep_lines: Collection[int] = ()
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    decimal: Mark | None = None
    date_order: DateOrder | None = None
    missing: Mapping[str, Sequence[str]] = field(default_factory=dict)
    ignore_case: Mapping[str, bool] = field(default_factory=dict)
    ignore_units: Collection[str] = ()
    fractions: Collection[str] = ()

    def __post_init__(self) -> None:
        _check("separator", self.separator, [*SEPARATORS.values(), None])
        _check("decimal", self.decimal, [".", ",", None])
        _check("date_order", self.date_order, ["dmy", "mdy", "ymd", None])
        for name, kind in self.kinds.items():
            _check(f"kinds[{name!r}]", kind, ["numeric", "categorical"])
        for words in (self.ignore_units, self.fractions, *self.missing.values()):
            if isinstance(words, str):
                raise ValueError(f"Give a list, such as {[words]}, in place of {words!r}.")

    @property
    def for_sheet(self) -> "Options":
        """Just the options that decide which cells there are."""
        by_column: dict[str, Any] = {"kinds": {}, "missing": {}, "ignore_case": {}}
        return replace(
            self, decimal=None, date_order=None, ignore_units=(), fractions=(), **by_column
        )

    def naming(self, columns: Sequence[str]) -> "Options":
        """The same, with each column's name as it stands among these."""

        def keyed(by_name: Mapping[str, Any]) -> dict[str, Any]:
            return {find_name(name, columns): value for name, value in by_name.items()}

        return replace(
            self,
            kinds=keyed(self.kinds),
            missing=keyed(self.missing),
            ignore_case=keyed(self.ignore_case),
            ignore_units=[find_name(name, columns) for name in self.ignore_units],
            fractions=[find_name(name, columns) for name in self.fractions],
        )


class Learned(Protocol):
    """What a model knows of its features: a `cartlab.tree.schema.Schema`."""

    @property
    def names(self) -> Sequence[str]: ...
    @property
    def named(self) -> bool: ...
    @property
    def categories(self) -> Sequence[Sequence[str] | None]: ...
    @property
    def formats(self) -> Mapping[str, CellFormat]: ...


def _check(name: str, value: Any, allowed: Sequence[Any]) -> None:
    if value not in allowed:
        raise ValueError(f"{name} must be {' or '.join(map(repr, allowed))}, not {value!r}.")
