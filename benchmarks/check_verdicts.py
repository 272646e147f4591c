"""How often ``pharos check`` accuses a reader that only slips, and misses one that really swaps."""

import itertools
from collections import Counter

import numpy as np

from benchmarks.common import print_table
from pharos_lib.concepts import Task
from pharos_lib.concepts.scoring import score_indices

SLIPS, STATE_ROWS, DRAWS = 0.02, 8, 1000
FAULTS = ("none", "state", "value")


def verdict_shares(digits: int, rows: int, fault: str, draws: int = DRAWS) -> Counter[str]:
    """The label is the sum of two numbers, so nearly any slip spoils it."""
    total = " + ".join(f"d{j} * {10 ** (j // 2)}" for j in range(digits))
    task, verdicts = Task({f"d{j}": 10 for j in range(digits)}, total), Counter[str]()
    # A fault must be found in the concepts: `underfit` would catch some of them for nothing.
    thresholds = {} if fault == "none" else {"min_accuracy": 0}
    rng = np.random.default_rng([digits, rows, FAULTS.index(fault)])
    for _ in range(draws):
        truth = rng.integers(10, size=(rows, digits))
        if fault == "state":
            truth[:STATE_ROWS] = truth[0]
        read = truth.copy()
        if fault == "state":  # one digit of one state
            read[(truth == truth[0]).all(axis=1), 0] = (truth[0, 0] + 1) % 10
        elif fault == "value":  # one value of one digit
            read[truth[:, 0] == 3, 0] = 5
        read += (rng.random(read.shape) < SLIPS) * rng.integers(1, 10, read.shape)
        indices = task.space.indices(np.stack([truth, read % 10]))
        verdicts[score_indices(task, *indices).verdict(**thresholds)] += 1
    return Counter({verdict: times / draws for verdict, times in verdicts.items()})


def row(digits: int, rows: int) -> list[object]:
    passed = [verdict_shares(digits, rows, fault)["intended"] for fault in FAULTS]
    return [digits, f"{rows:,}", *(f"{share:.1%}" for share in passed)]


if __name__ == "__main__":
    print_table(
        ["digits", "rows", "slips alone", "and one state misread", "and one value misread"],
        itertools.starmap(row, itertools.product([2, 4, 8], [100, 1000])),
    )
