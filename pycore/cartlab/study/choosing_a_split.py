"""Choose the split under which the test rows are as new to the tree as later rows will be."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from cartlab.arrays import Array, Floats, Indexes, distinct
from cartlab.data.reading.notes import listed
from cartlab.data.showing import counted
from cartlab.study.copies import alike_rows, copies_among
from cartlab.study.profile import Profile
from cartlab.study.split import ONE_TEST_ROW_IN, Split, SplitKind
from cartlab.study.timelines import FEWEST_TIMES, Timeline, timelines

_ASKED = "as you asked"


@dataclass
class SplitChooser:
    """Every column here has just the rows with a target.

    Attributes:
        columns: All but the target, by name.
        features: Those that the tree may ask about.
        group: The column that says whose each row is, if there is one.
        time: The column that was named as giving the time, if one was.
        kept: The columns that were asked for as features.
    """

    columns: Mapping[str, Profile]
    features: Sequence[Profile]
    y: Array
    is_class: bool
    group: str | None
    time: str | None
    kept: Collection[str]

    def choose(self, kind: SplitKind | None) -> Split:
        """The split of this kind; or, with none, the one that the table calls for."""
        copies = copies_among(self.features)
        usual = self._usual(copies)
        if kind is None:
            return usual
        if kind == "time":
            return self._by_time(self._asked_timeline(), self._whole_units(copies), _ASKED)
        if kind == "groups":
            if not self.group and copies is None and (copies := self._equal_rows()) is None:
                raise ValueError("No column seems to name groups of rows. Say which one does.")
            asked = self._by_groups(copies, _ASKED)
        else:
            asked = self._at_random(_ASKED)
        has_few_copies = usual.kind == "groups" and len(distinct(usual.unit)) > 0.98 * len(self.y)
        if usual.kind in ("random", kind) or has_few_copies:
            return asked
        warning = f"The score may flatter: this table calls for a split by {usual.kind}."
        return replace(asked, warnings=(warning,))

    @cached_property
    def _timelines(self) -> list[Timeline]:
        return list(timelines(list(self.columns.values())))

    def _usual(self, copies: Indexes | None) -> Split:
        timeline, why, warnings = self._usual_timeline()
        if timeline and (not self.group or self._time_outweighs_groups(timeline)):
            split = self._by_time(timeline, self._whole_units(copies, timeline), why)
            if self.group and not _are_brief(self.units(copies), timeline.when):
                shared = f"The same {self.group!r} is among training and test rows"
                warnings = (f"{shared}, so the score does not hold for a new one.",)
        elif self.group or copies is not None:
            split = self._by_groups(copies, "")
        else:
            split = self._at_random("since no copies, groups or order in time were found")
        return replace(split, warnings=warnings)

    def _usual_timeline(self) -> tuple[Timeline | None, str, tuple[str, ...]]:
        """The one to split by, and why; or a warning about one that is passed over."""
        found = [
            one
            for one in self._timelines
            if not one.is_coarse and len(distinct(one.when)) >= FEWEST_TIMES
            if 2 * np.isnan(one.when).sum() < len(one.when)
        ]
        if timeline := next((one for one in found if one.is_in_order), None):
            return timeline, "since the table is in time order", ()
        drifting = (o for o in found if o.is_certain and o.drifts(self.y, is_class=self.is_class))
        if not (timeline := next(drifting, None)):
            return None, "", ()
        dates = self.columns[timeline.columns[0]]
        is_a_feature = dates.name in self.kept or (dates.is_numeric and len(timeline.columns) == 1)
        if not (self.is_class and is_a_feature):  # such as a date of birth
            return timeline, "since the target drifts with time", ()
        drifts = f"The target drifts with {listed(timeline.columns)}."
        return None, "", (f"{drifts} If you will predict later rows, split by time.",)

    def _time_outweighs_groups(self, timeline: Timeline) -> bool:
        is_brief = _are_brief(self.units(None), timeline.when)
        return is_brief or timeline.drifts(self.y, is_class=self.is_class)

    def _asked_timeline(self) -> Timeline:
        name = self.time
        found = [one for one in self._timelines if name in (None, *one.columns)]
        found = [one for one in found if name or one.is_certain or one.is_in_order]
        if found:
            return max(found, key=lambda one: (not one.is_coarse, one.is_in_order))
        if not name:
            return Timeline((), np.arange(len(self.y), dtype=np.float64))
        if not self.columns[name].is_numeric:
            raise ValueError(f"{name!r} holds neither dates nor numbers, so it gives no order.")
        return Timeline((name,), self.columns[name].column.values)

    def _equal_rows(self) -> Indexes | None:
        kind = alike_rows(self.features)[0]
        return kind if kind.max() + 1 < len(kind) else None

    def units(self, copies: Indexes | None) -> Indexes:
        """Rows are together if they share a group or are copies, directly or through others."""
        rows = np.arange(len(self.y))
        links = [] if copies is None else [copies]
        if group := self.columns.get(self.group or ""):
            links.append(np.where(group.column.is_missing, len(rows) + rows, group.codes))
        unit = rows
        while True:
            before = unit
            for link in links:
                unit = -_largest_in(link, -unit.astype(np.float64)).astype(np.intp)
            if np.array_equal(unit := unit[unit], before):
                return unit

    def _whole_units(self, copies: Indexes | None, timeline: Timeline | None = None) -> Indexes:
        """What a split by time keeps together. A shop that is open throughout cannot be."""
        when = (timeline or self._asked_timeline()).when
        alone = replace(self, group=None)
        candidates = (self.units(copies), alone.units(copies))
        return next((u for u in candidates if _are_brief(u, when)), alone.units(None))

    def _at_random(self, why: str) -> Split:
        reason = f"The test rows are a quarter drawn at random, {why}."
        return Split("random", reason, np.arange(len(self.y)))

    def _by_groups(self, copies: Indexes | None, why: str) -> Split:
        unit, columns = self.units(copies), (self.group,) if self.group else ()
        if self.group:
            n_groups = self.columns[self.group].n_values
            if len(distinct(unit)) < min(n_groups / 2, 20):
                unit = self.units(None)  # rows that are alike would chain most groups together
            what = f"whole groups of {self.group!r}"
            why = why or f"since its {n_groups:,} values repeat"
        else:
            n_copies = len(unit) - len(distinct(unit))
            what = "a quarter drawn at random, each with its copies"
            why = why or f"since {counted(n_copies, 'row repeats', 'rows repeat')} another"
        if (n_units := len(distinct(unit))) < ONE_TEST_ROW_IN:
            raise ValueError(
                f"A split by groups takes at least {ONE_TEST_ROW_IN}, and there are {n_units}."
            )
        return Split("groups", f"The test rows are {what}, {why}.", unit, None, columns)

    def _by_time(self, timeline: Timeline, unit: Indexes, why: str) -> Split:
        time = _largest_in(unit, np.nan_to_num(timeline.when, nan=-np.inf))
        by = f"by {listed(timeline.columns)}" if timeline.columns else "in the file"
        if (n_times := len(distinct(time))) < ONE_TEST_ROW_IN:
            raise ValueError(
                f"A split by time takes {ONE_TEST_ROW_IN} different times, and {by} there are "
                f"{n_times}."
            )
        return Split(
            "time", f"The test rows are the latest {by}, {why}.", unit, time, timeline.columns
        )


def _largest_in(unit: Indexes, values: Floats) -> Floats:
    """For each row, the largest value in its unit."""
    largest = np.full(unit.max() + 1, -np.inf)
    np.maximum.at(largest, unit, values)
    return largest[unit]


def _are_brief(unit: Indexes, when: Floats) -> bool:
    """Whether a row's unit lasts, on average, for under a tenth of the table's rows."""
    rank = np.sort(when).searchsorted(when).astype(np.float64)
    return bool((_largest_in(unit, rank) + _largest_in(unit, -rank)).mean() < len(rank) / 10)
