"""A random table, and the ways that people and spreadsheets in many countries would save it."""

import csv
import datetime
import io
from dataclasses import dataclass

from tests.workbooks import workbook

WORDS = {
    "cp1252": ["München", "Köln", "Düsseldorf", "Nürnberg"],
    "cp1251": ["Москва", "Тверь", "Самара", "Казань"],
    "gb18030": ["北京", "上海", "广州", "深圳"],
    "ascii": ["red", "green", "dark blue", 'say "hi"', "a, b"],
}
LOCALES = [(".", ","), (".", ""), (",", "."), (",", ""), (",", " "), (".", "'")]
DATES = ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %b %Y", "%m/%d/%y"]


@dataclass
class Field:
    name: str
    kind: str
    values: list
    decimals: int = 0
    unit: str = ""


def random_table(chance, n_rows):
    """Its fields, of which the last is a class; and the old encoding that can hold its words."""
    encoding, fields = chance.choice(list(WORDS)), []
    for name in chance.sample(["size", "Lot weight", "rate", "town", "kind", "born"], 4):
        kind = {"town": "words", "kind": "words", "born": "dates"}.get(name, "numbers")
        field = Field(name, kind, [], chance.choice([0, 0, 1, 2, 3]))
        field.unit = chance.choice(["", "", "kg", "%", "$"]) if kind == "numbers" else ""
        low, high = chance.choice([(0, 1), (1, 9), (-50, 50), (100, 9000), (1000, 900_000)])
        for _ in range(n_rows):
            day = datetime.date(1990, 1, 1) + datetime.timedelta(chance.randrange(9000))
            number = round(chance.uniform(low, high), field.decimals) + 0.0
            value = {"numbers": number, "words": chance.choice(WORDS[encoding]), "dates": day}[kind]
            field.values.append(None if chance.random() < 0.05 else value)
        fields.append(field)
    labels = [chance.choice(["yes", "no"]) for _ in range(n_rows)]
    return [*fields, Field("y", "words", labels)], encoding


def random_habits(chance):
    """For each separator, the marks and the dates of the program that writes it.

    Nothing could tell 1.250 between commas from one and a quarter, so no program here writes that.
    """
    between_commas = [locale for locale in LOCALES if locale[1] != "."]
    return {
        separator: (
            *chance.choice(between_commas if separator == "," else LOCALES),
            chance.choice(DATES),
        )
        for separator in ",;\t|"
    }


def saved(fields, encoding, habits, chance, rows=slice(None)):
    """The bytes of a CSV file or a workbook, with some of the clutter that real ones have."""
    is_book, separator = chance.random() < 0.25, chance.choice(list(habits))
    (mark, group, date_format), gap = habits[separator], chance.choice(["", "", "NA", "?", "n/a"])
    keeps_zeros = chance.random() < 0.5

    def cell(field, value):
        if value is None:
            return gap or None
        if field.kind == "dates":
            return value if is_book else value.strftime(date_format)
        if field.kind == "words":
            return f" {value} " if chance.random() < 0.05 else value
        if is_book:
            form = {"": "General", "kg": '0.0 "kg"', "%": "0.0%", "$": '"$"#,##0.00'}[field.unit]
            return value / 100 if field.unit == "%" else value, form
        text = f"{value:,.{field.decimals}f}"
        text = text.rstrip("0").rstrip(".") if field.decimals and not keeps_zeros else text
        text = text.translate({ord(","): group, ord("."): mark})
        return {"": text, "kg": f"{text} kg", "%": f"{text}%", "$": f"{text} $"}[field.unit]

    lines = list(zip(*([cell(f, value) for value in f.values[rows]] for f in fields), strict=True))
    if chance.random() < 0.3 and len(lines) > 7:
        sums = [f.kind == "numbers" and sum(filter(None, f.values[rows])) for f in fields]
        cells = [cell(f, s) if s is not False else None for f, s in zip(fields, sums, strict=True)]
        lines.append([*cells[:-1], chance.choice(["Total", "Grand total", "Summe"])])
    if chance.random() < 0.3:
        lines.insert(chance.randrange(1, len(lines) + 1), [])
    lines.insert(0, [chance.choice([str, str.upper])(field.name) for field in fields])
    lines[:0] = chance.choice([[], [], [["Survey of 2026"]], [["Exported by:", "Ann"], []]])
    lines += chance.choice([[], [], [[], ["Source: our own survey"]]])
    if is_book:
        return workbook(data=lines)
    ending = chance.choice(["\n", "\r\n"])
    csv.writer(text := io.StringIO(), delimiter=separator, lineterminator=ending).writerows(lines)
    return text.getvalue().encode(chance.choice(["utf-8", "utf-8-sig", "utf-16", encoding]))
