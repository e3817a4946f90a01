"""Thresholds on numbers with few values: tally the rows at each value, and cut between tallies."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from cartlab.arrays import Array, Floats, Indexes, blocks, concatenate_each, distinct, starts_of
from cartlab.tree.core.joint_histogram import joint_size, tally_jointly
from cartlab.tree.core.level import Level
from cartlab.tree.core.questions import Questions
from cartlab.tree.core.scoring import Candidates, Cuts, score_cuts
from cartlab.tree.core.tally import Tally, running_sums
from cartlab.tree.core.thresholds import questions_between

MOST_VALUES, MOST_CLASSES, FEWEST_ROWS = 64, 32, 1000
"""Past any of these, the scan is as quick."""


class Bins(NamedTuple):
    """The bins that hold any rows. A run of them is one node's, in one column."""

    run: Indexes  # (bins,) ascending
    code: Indexes  # (bins,) the value or category, ascending in each run
    starts: Indexes  # (runs,)
    lengths: Indexes  # (runs,)
    node: Indexes  # (runs,)


def fill_bins(level: Level, codes: Array, width: int) -> tuple[Bins, Tally]:
    """Tally each node's rows by their `codes` (columns, rows), which are all under `width`."""
    n_cells, parts = level.n_nodes * width, []  # in each column
    if (together := min(joint_size(level, width), len(codes))) > 1:
        groups = [slice(first, first + together) for first in range(0, len(codes), together)]
    else:
        groups = blocks(len(codes), max(codes.shape[1], n_cells * level.amounts.n_labels))
    for group in groups:
        cells, tally = _tally_occupied(level, codes[group], width, jointly=together > 1)
        parts.append((cells + np.int64(group.start * n_cells), *tally))
    cells, *columns = concatenate_each(parts, axis=-1)
    run, code = (part.astype(np.intp, copy=False) for part in np.divmod(cells, width))
    lengths = np.bincount(run)
    bins = Bins(run, code, starts_of(lengths), lengths, np.arange(len(lengths)) % level.n_nodes)
    return bins, Tally(*columns)


def _tally_occupied(
    level: Level, codes: Array, width: int, *, jointly: bool
) -> tuple[Array, Tally]:
    """A cell is a column, a node and a code. Return those that hold any rows, and their tallies."""
    n_cells = len(codes) * level.n_nodes * width
    if jointly:
        tally = tally_jointly(level, codes, width)
    elif n_cells * level.amounts.n_labels > 32 * codes.size:  # nearly all would be empty
        run = np.arange(len(codes), dtype=np.int64)[:, None] * level.n_nodes + level.sample.node
        cells, place = np.unique(run * width + codes, return_inverse=True)
        nowhere = np.zeros(codes.shape[1], np.intp)
        return cells, level.amounts.tally(nowhere, len(cells), place.reshape(codes.shape))
    else:
        if len(codes) > 1:
            codes = codes + np.arange(0, n_cells, level.n_nodes * width)[:, None]
        tally = level.amounts.tally(level.sample.node * width, n_cells, codes)
    cells = (tally.size > 0).nonzero()[0]
    return cells, tally.take(cells)


def score_bins(level: Level, bins: Bins, tally: Tally) -> Floats:
    """Score a cut after each bin. `tally` is used up."""
    total = level.total.take(bins.node)
    size = weight = running_sums(tally.size, bins.starts, total.size)
    if level.amounts.weight is not None:
        weight = running_sums(tally.weight, bins.starts, total.weight)
    sums = running_sums(tally.sums, bins.starts, total.sums)
    cuts = Cuts(level, bins.node.take(bins.run))
    return score_cuts(cuts.sides(size, weight), cuts.terms(sums))


def few_values(columns: Array) -> tuple[Indexes, Floats]:
    """Which columns suit a histogram; and their values (those, width), in order and padded."""
    sample = np.sort(columns[:, :: columns.shape[1] // (4 * MOST_VALUES) or 1])  # rules most out
    likely = np.count_nonzero(sample[:, 1:] != sample[:, :-1], axis=1) < MOST_VALUES
    listed = {column: distinct(columns[column]) for column in likely.nonzero()[0].tolist()}
    listed = {column: own for column, own in listed.items() if len(own) <= MOST_VALUES}
    values = np.full((len(listed), max(map(len, listed.values()), default=0)), np.inf)
    for line, own in zip(values, listed.values(), strict=True):
        line[: len(own)] = own
    return np.array(list(listed), np.intp), values


class Histogram:
    """Each column is kept as a short list of values, and each row's place in that list."""

    def __init__(self, feature: Indexes, columns: Array, values: Floats) -> None:
        self._feature, self._values = feature, values
        self._codes = np.zeros(columns.shape, np.uint8)  # (columns, rows)
        for block in blocks(*columns.shape):
            for value in values[block, : np.isfinite(values[block]).sum(axis=1).max() + 1].T:
                self._codes[block] += (columns[block] > value[:, None]).view(np.uint8)

    def candidates(self, level: Level) -> Iterator[Candidates]:
        rows, width = level.sample.rows, self._values.shape[1]
        few = level.drawn.few_of(self._feature) if level.drawn else None
        every = np.arange(len(self._feature))[:, None].repeat(level.n_nodes, axis=1)
        columns = every if few is None else few  # (columns, nodes)
        for block in blocks(len(columns), min(len(rows), level.n_nodes * width)):
            if few is None:
                codes = self._codes[block].take(rows, axis=1)
            else:
                codes = self._codes[few[block].take(level.sample.node, axis=1), rows]
            bins, tally = fill_bins(level, codes, width)
            column = columns[block].ravel()
            questions = partial(self._questions, column, bins)
            score = score_bins(level, bins, tally)
            starts = bins.starts.reshape(-1, level.n_nodes)
            yield Candidates(score, starts, self._feature[columns[block]], questions)

    def _questions(self, column: Indexes, bins: Bins, cut: Indexes) -> Questions:
        run = bins.run[cut]
        first, own = bins.starts[run], column[run]
        codes = bins.code[np.array([first, cut, cut + 1, first + bins.lengths[run] - 1])]
        return questions_between(self._feature[own], self._values[own, codes])
