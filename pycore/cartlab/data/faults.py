"""Why a table cannot be read as it stands."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


class Ambiguous(ValueError):
    """A file that could be read in more than one way.

    Attributes:
        cause: What is unclear, and where.
        choices: For each way, some words and the options of `read_table` that choose it.
    """

    def __init__(self, cause: str, choices: Mapping[str, Mapping[str, Any]]) -> None:
        ways = (
            f"{', '.join(f'{name}={value!r}' for name, value in options.items())} ({words})"
            for words, options in choices.items()
        )
        super().__init__(f"{cause} Mend the file, or pass {' or '.join(ways)}.")
        self.cause, self.choices = cause, choices


@dataclass(frozen=True)
class SizeLimits:
    """The largest table that the page and the command take. Workbooks are always held to it."""

    bytes: int = 60_000_000
    unpacked_bytes: int = 250_000_000
    rows: int = 250_000
    columns: int = 1_000

    def check(self, what: str, size: int) -> None:
        """Refuse a file with too many of something."""
        if size > (most := getattr(self, what)):
            limit = f"{most // 10**6} MB" if "bytes" in what else f"{most:,} {what}"
            how = {"bytes": "is larger than", "unpacked_bytes": "unpacks to more than"}
            raise ValueError(f"The file {how.get(what, 'has more than')} the limit of {limit}.")


LIMITS = SizeLimits()


def quoted(cell: str) -> str:
    """A cell for a message, cut short if need be."""
    return repr(cell if len(cell) <= 60 else f"{cell[:60]}…")
