"""How often would shape, length or position alone pick a right option?"""

from collections.abc import Iterator

import numpy as np

from pharos_lib.gate.data.corpus import RIGHT
from pharos_lib.gate.data.positions import (
    credit_for_best,
    positions,
    starts_and_sizes,
    stored_in_order,
)
from pharos_lib.gate.manifest import Choices, HeldOut
from pharos_lib.gate.notice import Notice


def pick_options(held_out: HeldOut) -> Choices:
    questions, column = held_out.questions, held_out.names.index(RIGHT)
    assert questions is not None
    right, lengths = held_out.classes == column, held_out.features["char_len"]
    starts, sizes = starts_and_sizes(questions)
    by_shape, longest, shortest = (
        float(credit_for_best(scores, questions, right).mean())
        for scores in (np.nan_to_num(held_out.probabilities[:, column]), lengths, -lengths)
    )
    return Choices(
        questions=len(starts),
        accuracy=by_shape,
        chance=float(np.mean(np.add.reduceat(1 * right, starts) / sizes)),
        longest=longest,
        shortest=shortest,
        positions=tuple((np.bincount(positions(questions), right) / right.sum()).tolist()),
    )


def order_warnings(held_out: HeldOut) -> Iterator[Notice]:
    assert held_out.questions is not None
    right = held_out.classes == held_out.names.index(RIGHT)
    if place := stored_in_order(held_out.questions, right):
        yield Notice("stored in order", place=place)
