"""The four real tables that come with the package. `files/CREDITS.md` says whose they are."""

from pathlib import Path

from cartlab.data.reading import read_sheet, table_of
from cartlab.data.table import Table

FILES = Path(__file__).parent / "files"
SAMPLES = [
    {"label": "Penguins", "name": "penguins.csv", "target": "species"},
    {"label": "Credit", "name": "credit.csv", "target": "status"},
    {"label": "Cars", "name": "cars.csv", "target": "mpg"},
    {"label": "Riding mowers", "name": "riding_mowers.csv", "target": "ownership"},
]


def load_mowers() -> Table:
    """24 households: `income` ($1,000s), `lot_size` (1,000 sq ft) and the target `ownership`.

    From Shmueli, Bruce and Gedeck, *Machine Learning for Business Analytics*.

    Examples:
        >>> load_mowers()
        <Table of 24 rows: income, lot_size, ownership>
    """
    return _load("riding_mowers")


def load_penguins() -> Table:
    """344 penguins, with 19 missing cells. The target is `species`.

    Collected by Kristen Gorman and Palmer Station LTER; packaged by Horst, Hill and Gorman.
    """
    return _load("penguins")


def load_credit() -> Table:
    """4,454 credit applicants, with 455 missing cells. The target is `status`.

    From Lluís A. Belanche Muñoz, by way of Gaston Sanchez. The source documents no units.
    """
    return _load("credit")


def load_cars() -> Table:
    """406 cars. The target is `mpg`, which 8 of them lack; `name` is a label, not a feature.

    From Donoho and others (1982), through CMU StatLib.
    """
    return _load("cars")


def _load(name: str) -> Table:
    """These are known to be UTF-8, so reading them needs no other library."""
    return table_of(read_sheet((FILES / f"{name}.csv").read_text(encoding="utf-8")))
