"""Reasons to distrust a verdict, once it has been computed."""

import math
from collections.abc import Iterator

from pharos_lib.gate.checks.baseline import Baseline
from pharos_lib.gate.manifest import MIN_TRIALS
from pharos_lib.gate.notice import Notice
from pharos_lib.gate.stats.shuffles import Shuffler

MIN_ARRANGEMENTS = 100


def doubts(baseline: Baseline, ceiling: float, shuffler: Shuffler) -> Iterator[Notice]:
    null = baseline.null
    if null and null.trials < MIN_TRIALS:
        yield Notice("few trials", trials=null.trials)
    if null and shuffler.log_arrangements() < math.log(MIN_ARRANGEMENTS):
        yield Notice("few arrangements")
    low, high = baseline.interval
    if low < ceiling <= high:
        yield Notice("spans the ceiling", low=low, high=high)
    floor = 0.5 - max(0.05, 3 * null.sd) if null and null.trials >= MIN_TRIALS else 0.35
    if reversed_ := [name for name, auc in baseline.probes.items() if auc < floor]:
        yield Notice("below chance", probes=reversed_)
