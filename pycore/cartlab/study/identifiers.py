"""Columns that say whose a row is, such as a patient's number on each of ten visits."""

import re
from collections.abc import Sequence

import numpy as np

from cartlab.study.profile import Profile

_PERSON = (
    "patient|patienten|participant|person|individual|customer|cust|client|user|employee|respondent"
    "|kunde|kunden|paciente|cliente|usuario|utilisateur"
)
_WHO = (
    f"{_PERSON}|subject|subj|member|student|pupil|household|family|player|athlete|animal|mouse"
    "|speaker|donor|driver|borrower|buyer|visitor|worker|child"
)
_THING = "account|case|device|machine|order|invoice|policy|loan|batch|session|serial|sample|record"
_ID = "id|uid|uuid|guid|identifier|pid|mrn|ssn"
_NUMBER = "no|nr|num|number|nummer|index|row|key|#"
_TAG = f"{_ID}|{_NUMBER}|name|code|ref|email"
_SERIAL = r"[A-Za-z]{1,10}[-_ #]?\d{3,}|[0-9a-f]{8}[-0-9a-f]{8,}|\S+@\S+\.\w+"


def has_id_name(column: Profile) -> bool:
    """Whether a column's name is like `id`, `ticket_no` or `PatientID`."""
    return column.is_named(rf"(.* )?({_ID}|{_NUMBER})|id .*|({_WHO})({_ID}|{_NUMBER})")


def repeating_identifiers(columns: Sequence[Profile]) -> list[str]:
    """The best one to group by comes first: a person before a thing, large groups before small."""
    found = [column for column in columns if _is_identifier(column, columns)]
    found.sort(key=lambda column: (not _names_a_person(column), column.n_values))
    return [column.name for column in found]


def _names_a_person(column: Profile) -> bool:
    return column.is_named(rf"(({_TAG}) )?({_WHO})( ?({_TAG}))?")


def _is_identifier(column: Profile, columns: Sequence[Profile]) -> bool:
    """The weaker the sign, the more values it takes: `region_id` or `family` may be a category."""
    n_values, n_rows = column.n_values, len(column.column)
    if not (4 < n_values < len(column.known) and 2 * len(column.known) > n_rows):
        return False
    if column.dates.readings or (column.is_numeric and not column.is_whole):
        return False
    if column.is_named(_WHO):
        is_numbered = column.is_numeric or any(map(str.isdigit, column.distinct[0]))
        is_plain = column.is_named(_PERSON) or (column.is_named("subject|subj") and is_numbered)
        return n_values >= (8 if is_plain else 20)
    if _names_a_person(column):
        return True
    if column.is_named(rf"(.* )?({_ID})|id .*|({_THING}) ?({_TAG})"):
        return n_values >= 10
    if column.is_numeric or n_values < 20 or 1.5 * n_values > len(column.known):
        return False
    is_serial = all(re.fullmatch(_SERIAL, value) for value in column.distinct[:20])
    return is_serial or "name" in column.words or _has_traits(column, columns)


def _has_traits(column: Profile, columns: Sequence[Profile]) -> bool:
    """Whether two measurements, such as age and height, never change within its groups."""
    example = np.zeros(column.n_values + 1, np.intp)
    example[column.codes] = np.arange(len(column.codes))
    measured = (other for other in columns if other.is_numeric and other.n_values >= 10)
    return sum((other.codes == other.codes[example[column.codes]]).all() for other in measured) > 1
