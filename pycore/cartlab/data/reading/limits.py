"""The largest table that the page and the command take. Workbooks are always held to it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SizeLimits:
    """How much of each thing a file may have."""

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
