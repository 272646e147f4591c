"""Rows that belong together, and the copies that tie further rows to them."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from pharos_lib._arrays import Bools, Ints, encode
from pharos_lib.gate.features.alphabet import composed
from pharos_lib.gate.manifest import Repeat
from pharos_lib.gate.notice import Notice

STOCK_SHARE, STOCK_ROWS = 0.25, 5
MOST_REPEATED = 5


def renumber(codes: Ints) -> Ints:
    return np.unique(codes, return_inverse=True)[1]


def pair_up(first: Ints, second: Ints) -> Ints:
    """One number for each combination of two codes."""
    return renumber(first * (second.max() + 1) + second)


def by_group(order: Ints, groups: Ints) -> Ints:
    """The rows of ``order``, sorted by group and otherwise as they were."""
    narrow = groups.astype(np.min_scalar_type(groups.max()))  # NumPy sorts these in linear time
    return order[np.argsort(narrow[order], kind="stable")]


def commonest(groups: Ints, values: Ints) -> Ints:
    """Each group's most frequent value, the lowest in a tie. Groups are numbered without gaps."""
    width = values.max() + 1
    pairs, rows = np.unique(groups * width + values, return_counts=True)
    owners = pairs // width
    return pairs[np.lexsort((-rows, owners))[np.flatnonzero(np.diff(owners, prepend=-1))]] % width


def varies_within(groups: Ints, values: Ints) -> Bools:
    sample = np.zeros(groups.max() + 1, values.dtype)
    sample[groups] = values
    return np.bincount(groups, values != sample[groups]) > 0


def number_copies(texts: Sequence[str]) -> Ints:
    """The same number for equal texts, except that each blank one stands alone."""
    return encode(text if text.strip() else row for row, text in enumerate(composed(texts)))[0]


def number_questions(questions: Ints, options: Ints) -> Ints:
    """For each row, a number that is equal for questions with the same options in any order."""
    groups = np.split(options, np.flatnonzero(np.diff(questions)) + 1)
    return encode(np.sort(group).tobytes() for group in groups)[0][renumber(questions)]


def join_copies(units: Ints, copies: Ints, classes: Ints, kind: str) -> tuple[Ints, list[Notice]]:
    """Merge the units that share a copy, so that no probe is tested on what it has memorized.

    A group that would hold much of a class stays apart: inside one fold, the leak that it is
    (think of "[deleted]") could never be learned from the other folds.
    """
    spans = varies_within(copies, units)[copies]
    if not spans.any():
        return units, []
    linked = spans & ~_dominates(copies, classes)[copies]
    nodes = units.max() + copies.max() + 2
    edges = (np.ones(linked.sum(), bool), (units[linked], units.max() + 1 + copies[linked]))
    joined = connected_components(coo_array(edges, shape=(nodes, nodes)), directed=False)[1]
    joined = renumber(joined[units])
    undone = _dominates(joined, classes)[joined]
    warnings = []
    if apart := int((spans & (~linked | undone)).sum()):
        warnings.append(Notice("copies kept apart", rows=apart, kind=kind))
    if together := int((linked & ~undone).sum()):
        warnings.append(Notice("copies joined", rows=together, kind=kind))
    return renumber(np.where(undone, joined.max() + 1 + units, joined)), warnings


def _dominates(groups: Ints, classes: Ints) -> Bools:
    width = classes.max() + 1
    pairs, rows = np.unique(groups * width + classes, return_counts=True)
    large = (rows >= STOCK_ROWS) & (rows > STOCK_SHARE * np.bincount(classes)[pairs % width])
    return np.bincount(pairs // width, large) > 0


def most_repeated(
    texts: Sequence[str] | None,
    rows: Ints,
    copies: Ints,
    classes: Ints,
    names: list[str],
) -> tuple[list[Repeat], list[Notice]]:
    """``rows`` says which of ``texts`` each entry of ``copies`` and ``classes`` stands for."""
    sizes = np.bincount(copies)
    if texts is None or sizes.max() == 1:
        return [], []
    repeats = []
    for copy in np.argsort(-sizes, kind="stable")[:MOST_REPEATED]:
        if sizes[copy] > 1:
            holders = np.flatnonzero(copies == copy)
            labels = Counter(names[number] for number in classes[holders])
            repeats.append(Repeat(texts[rows[holders[0]]][:200], len(holders), dict(labels)))
    extra = len(copies) - np.count_nonzero(sizes)
    return repeats, [Notice("repeated texts", rows=int(extra), most=repeats[0])]
