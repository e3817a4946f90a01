"""The two things that a step of reading may do: say what it did, or stop and ask."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

Choices = Mapping[str, Mapping[str, Any]]
"""For each way to read something, some words and the options of `read_table` that choose it."""


class Note(str):
    """A sentence on something that was changed or left out.

    Attributes:
        choices: The ways to overrule it.
    """

    choices: Choices

    def __new__(cls, sentence: str, choices: Choices | None = None) -> Self:
        note = super().__new__(cls, sentence)
        note.choices = choices or {}
        return note


class Ambiguous(ValueError):
    """A file that could be read in more than one way.

    Attributes:
        cause: What is unclear, and where.
        choices: For each way, some words and the options of `read_table` that choose it.
    """

    def __init__(self, cause: str, choices: Choices) -> None:
        super().__init__(cause, choices)
        self.cause, self.choices = cause, choices

    def __str__(self) -> str:
        ways = (
            f"{', '.join(f'{name}={value!r}' for name, value in options.items())} ({words})"
            for words, options in self.choices.items()
        )
        return f"{self.cause} Mend the file, or give read_table {' or '.join(ways)}."


class Notes:
    """The notes on one file. What is true of many columns is said once."""

    def __init__(self, first: Iterable[Note] = ()) -> None:
        self._single = list(first)
        self._shared: dict[str, list[str]] = {}

    def add(self, sentence: str, choices: Choices | None = None) -> None:
        """Say something, with any ways to overrule it."""
        self._single.append(Note(sentence, choices))

    def add_for(self, column: str, clause: str) -> None:
        """Say "In 'a' and 'b', " and then the clause."""
        self._shared.setdefault(clause, []).append(column)

    def all(self) -> list[Note]:
        """Everything that was said."""
        shared = (f"In {listed(names)}, {clause}." for clause, names in self._shared.items())
        return [*self._single, *map(Note, shared)]


def quoted(cell: str) -> str:
    """A cell for a message, cut short if need be."""
    cell = cell.strip()
    return repr(cell if len(cell) <= 60 else f"{cell[:60]}…")


def listed(items: Sequence[str | int], most: int = 6) -> str:
    """Cells, names or line numbers, as in "'a', 'b' and 3 more"."""
    *shown, last = (quoted(item) if isinstance(item, str) else str(item) for item in items[:most])
    if len(items) > most:
        last = f"{len(items) - len(shown):,} more"
    return f"{', '.join(shown)} and {last}" if shown else last


def lines_left_out(numbers: Sequence[int], what: str, cells: Sequence[str]) -> Note:
    """The note for some lines that are not rows of the table. `cells` are those of the first."""
    lines, were, them = ("Line", "was", "it") if len(numbers) == 1 else ("Lines", "were", "them")
    return Note(
        f"{lines} {listed(numbers)} {were} left out as {what}: {line_text(cells)}.",
        {f"keep {them}": {"keep_lines": list(numbers)}},
    )


def line_text(cells: Sequence[str]) -> str:
    """A row for a message."""
    return quoted(" ".join(filled(cells)))


def filled(cells: Sequence[str]) -> list[str]:
    """The cells that are not empty."""
    return [cell.strip() for cell in cells if cell.strip()]
