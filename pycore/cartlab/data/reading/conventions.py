"""A file has one decimal mark and one order for dates. Any of its cells may show which."""

from collections.abc import Callable, Iterable
from functools import cached_property

from cartlab.data.cell_format import CellFormat, DateOrder, Mark
from cartlab.data.reading.amounts import Amounts
from cartlab.data.reading.cells import Cells
from cartlab.data.reading.notes import Ambiguous, quoted
from cartlab.data.reading.options import Options
from cartlab.data.reading.sheet import Sheet

MARK_NAMES = {".": "point", ",": "comma"}
_CUSTOM: dict[str, Mark] = {",": ".", ";": ","}
"""The decimal mark that spreadsheets write beside each separator."""


class Conventions:
    """Proof in the column comes first, then an option, then the rest of the file, then memory."""

    def __init__(self, columns: Callable[[], Iterable[Amounts]], options: Options) -> None:
        self._columns, self._options = columns, options

    @cached_property
    def proven_mark(self) -> Mark | None:
        """The decimal mark of the file, if it was given or all the proof agrees."""
        return self._options.decimal or (next(iter(self._proof)) if len(self._proof) == 1 else None)

    def mark_for(self, amounts: Amounts, before: CellFormat | None) -> Mark | None:
        """The decimal mark of one column. `before` is how it was read in the first file."""
        cells, proof = amounts.cells, amounts.proof
        as_categories = {} if before else {"treat it as categories": cells.choice_of("categorical")}
        if len(proof) == 2:
            line = cells.sheet.line_numbers[cells.all.index(proof[","])]
            raise Ambiguous(
                f"{cells.place(proof[','])}: {quoted(proof[','])} has a decimal comma, "
                f"but {quoted(proof['.'])} has a point.",
                as_categories or {"leave that line out": {"skip_lines": [line]}},
            )
        if "," in proof and not self.proven_mark and (other := self._proof.get(".")):
            raise Ambiguous(
                f"{cells.place(proof[','])}: {quoted(proof[','])} seems to have a decimal comma, "
                f"but column {other.cells.name!r} has points, as in {quoted(other.proof['.'])}.",
                {"read it as a number": {"decimal": ","}} | as_categories,
            )
        if proof or self.proven_mark or not amounts.doubt:
            return next(iter(proof), self.proven_mark)
        if not self._proof and (mark := _by_custom(amounts, before)):
            return mark
        sign = "point" if "." in amounts.doubt else "comma"
        raise Ambiguous(
            f"{cells.place(amounts.doubt)}: the {sign} in {quoted(amounts.doubt)} could mark "
            "decimals or thousands.",
            {f"read it with a decimal {name}": {"decimal": m} for m, name in MARK_NAMES.items()},
        )

    def order_for(self, cells: Cells, before: CellFormat | None) -> DateOrder | None:
        """The order of one column's dates, if anything settles it."""
        orders = cells.dates.orders
        if not orders or cells.dates.agree(orders):
            return next(iter(orders), None)
        remembered = before.date_order if before and _is_saved_alike(cells.sheet, before) else None
        candidates = (self._options.date_order, self._proven_order, remembered)
        return next((order for order in candidates if order in orders), None)

    @cached_property
    def _proof(self) -> dict[Mark, Amounts]:
        """For each mark, a column of numbers that must have it."""
        kinds = self._options.kinds
        return {
            mark: amounts
            for amounts in self._columns()
            if kinds.get(amounts.cells.name) != "categorical" and amounts.verdict == "numbers"
            for mark in amounts.proof
        }

    @cached_property
    def _proven_order(self) -> DateOrder | None:
        found = {
            dates.orders[0]
            for amounts in self._columns()
            if amounts.verdict == "words" and len((dates := amounts.cells.dates).orders) == 1
        }
        return found.pop() if len(found) == 1 else None


def _is_saved_alike(sheet: Sheet, before: CellFormat) -> bool:
    """With another separator, a file comes from another program, which may have other habits."""
    return sheet.separator == before.separator or len(sheet.columns) == 1


def _by_custom(amounts: Amounts, before: CellFormat | None) -> Mark | None:
    """The mark for cells such as 1,234, where nothing in the file proves it."""
    sheet, remembered = amounts.cells.sheet, before.decimal if before else None
    if before and remembered and _is_saved_alike(sheet, before):
        return remembered
    custom = _CUSTOM.get(sheet.separator)
    mark: Mark = "," if "." in amounts.doubt else "."  # if the cells are in thousands
    if amounts.runs_into_thousands:
        is_plain = custom in (mark, None)
    else:  # 1.250 between commas is what every program writes for one and a quarter
        is_plain, mark = (custom, mark) == (".", ","), "."
    return mark if is_plain and remembered in (mark, None) else None
