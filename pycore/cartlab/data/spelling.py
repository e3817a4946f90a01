"""When two spellings mean one category, or one column."""

import difflib
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

TRUTHS = {"true": "1", "false": "0"}


def tidy_text(cell: str) -> str:
    """A category without stray spaces, with accents written one way, and with 3.0 as 3."""
    text = unicodedata.normalize("NFC", " ".join(cell.split()))
    return text[:-2] if text.endswith(".0") and text[:-2].isdecimal() else text


def category_key(text: str, *, ignore_case: bool = True) -> str:
    """What two spellings of one category have in common."""
    key = text if text.isascii() else unicodedata.normalize("NFKC", text)
    return (key.casefold() if ignore_case else key).removesuffix(".")


def matcher(categories: Iterable[str], *, ignore_case: bool) -> Callable[[str], str | None]:
    """A function from a new cell to the one known category that it spells, if there is just one.

    It also undoes what other programs do to a column: True for 1, and 1067 for 01067.
    """

    def key(text: str) -> str:
        text = category_key(tidy_text(text), ignore_case=ignore_case)
        return text.lstrip("0") or "0" if text.isdecimal() else TRUTHS.get(text.lower(), text)

    keys = {category: key(category) for category in categories}
    sharing = Counter(keys.values())
    known = {its: category for category, its in keys.items() if sharing[its] == 1}
    return lambda cell: cell if cell in keys else known.get(key(cell))


def name_key(name: str) -> str:
    """What `Lot size`, `lot_size` and `LOT-SIZE` have in common."""
    return re.sub(r"[\s_]+|(?<=\w)-(?=\w)", " ", category_key(name)).strip()


def find_name(name: str, names: Sequence[str]) -> str:
    """The column that was meant, however it is typed. For a mistyped one, the error suggests it."""
    if name in names:
        return name
    alike = [known for known in names if name_key(known) == name_key(name)]
    if len(alike) == 1:
        return alike[0]
    folded = {name_key(known): known for known in names}
    close = alike or [folded[key] for key in difflib.get_close_matches(name_key(name), folded, 1)]
    listed = ", ".join(map(repr, names[:30])) + (", …" if len(names) > 30 else "")
    meant = " or ".join(map(repr, close))
    hint = f"Did you mean {meant}?" if close else f"The columns are {listed}."
    raise ValueError(f"There is no column {name!r}. {hint}")
