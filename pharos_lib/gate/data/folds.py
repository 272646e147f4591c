"""The splits, fixed once: whole centers, or four stratified folds of whole units."""

from collections.abc import Iterator
from itertools import compress
from typing import Any

import numpy as np

from pharos_lib._arrays import Bools, Floats, Ints
from pharos_lib._errors import InputError, LimitError, listing
from pharos_lib.gate.data.units import commonest, renumber, varies_within
from pharos_lib.gate.notice import Notice

FOLDS, FEWEST_FOLDS = 4, 2
MAX_CENTERS = 200


def stratified_folds(units: Ints, classes: Ints, rng: np.random.Generator) -> Ints:
    """Deal units round the folds, one kind after another. A unit's kind is its rarest class.

    scikit-learn's StratifiedGroupKFold loops over units in Python, which takes minutes for a
    million, and it places them by size, which the null does not hold fixed.
    """
    rarity = np.argsort(np.argsort(np.bincount(classes), kind="stable"))
    kinds = np.full(units.max() + 1, len(rarity))
    np.minimum.at(kinds, units, rarity[classes])
    order = np.lexsort((rng.random(len(kinds)), varies_within(units, classes), kinds))
    turns = np.argsort(order)[units]
    can_score = scorable_cells(turns % FOLDS, classes, len(rarity)).any()
    return renumber(turns % (FOLDS if can_score else FEWEST_FOLDS))


def center_folds(centers: Ints, units: Ints, classes: Ints, kind: str) -> tuple[Ints, list[Notice]]:
    held = len(np.unique(centers))
    if held > MAX_CENTERS:
        raise LimitError(
            f"There are {held:,} {kind}s, and the limit is {MAX_CENTERS}, since each is a fold. "
            "Give that column as the unit instead."
        )
    if not varies_within(centers, classes).any():
        raise InputError(
            f"Every {kind} has only one class, so the {kind} decides the label and no held-out "
            f"{kind} can be scored. That is a leak in itself. To test the texts too, give the "
            "column as the unit or leave it out."
        )
    folds = commonest(units, centers)[units]
    moved = int((folds != centers).sum())
    return folds, [Notice("units moved", rows=moved, kind=kind)] if moved else []


def folds_of_splitter(splitter: Any, matrix: Floats, labels: list[str], groups: Any) -> Ints:
    """Each row's fold, as a scikit-learn splitter deals them."""
    routing = getattr(splitter, "get_metadata_routing", None)
    if routing and not routing().consumes("split", ["groups"]):
        groups = None  # it would only warn that it ignores them
    try:
        splits = list(splitter.split(matrix, labels, groups))
    except ValueError as error:
        raise InputError(f"folds cannot split these rows (units are its groups): {error}") from None
    tested = np.concatenate([test for _, test in splits])
    whole = all(len(train) + len(test) == len(labels) for train, test in splits)
    if not whole or not np.array_equal(np.sort(tested), np.arange(len(labels))):
        raise InputError(
            "folds must hold each row out exactly once and train on all the others, as KFold, "
            "StratifiedKFold and GroupKFold do."
        )
    return np.repeat(range(len(splits)), [len(test) for _, test in splits])[np.argsort(tested)]


def scorable_cells(folds: Ints, classes: Ints, width: int) -> Bools:
    """For each fold and class, whether that class and another are on both sides of the split."""
    held = np.bincount(folds * width + classes, minlength=(folds.max() + 1) * width)
    held = held.reshape(-1, width)
    sides = (held, held.sum(axis=0) - held)
    return np.all([(side > 0) & (side < side.sum(axis=1, keepdims=True)) for side in sides], axis=0)


def train_test_cells(folds: Ints, classes: Ints, names: list[str]) -> tuple[Bools, list[Notice]]:
    """``scorable_cells`` when fold 0 only trains and fold 1 is only scored, and warnings."""
    scorable = scorable_cells(folds, classes, len(names))
    scorable[0] = False
    if not scorable.any():
        sides = [listing(names[at] for at in np.unique(classes[folds == f])) for f in (0, 1)]
        raise InputError(
            f"The training and test rows need two classes in common. They have {sides[0] or 'none'}"
            f", and {sides[1] or 'none'}."
        )
    return scorable, list(fold_warnings(scorable, names, [], ""))


def fold_warnings(
    scorable: Bools, classes: list[str], centers: list[str], kind: str
) -> Iterator[Notice]:
    if unscored := list(compress(centers, scorable.sum(axis=1) == 0)):
        yield Notice("unscored folds", names=unscored, kind=kind)
    if missed := list(compress(classes, scorable.sum(axis=0) == 0)):
        yield Notice("unscored classes", classes=missed)
