"""The one road from a corpus to its manifest."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from pharos_lib import __version__
from pharos_lib._errors import InputError, LimitError, quote, require_whole
from pharos_lib._parallel import require_jobs
from pharos_lib._text import natural_order
from pharos_lib.gate.checks.baseline import measure_baseline
from pharos_lib.gate.checks.choices import order_warnings, pick_options
from pharos_lib.gate.checks.content import content_control
from pharos_lib.gate.checks.doubts import doubts
from pharos_lib.gate.checks.leaks import find_leaks
from pharos_lib.gate.checks.models import answer_warnings, measure_reliance, ranking_changes
from pharos_lib.gate.checks.overlap import count_overlap
from pharos_lib.gate.checks.tells import rank_tells
from pharos_lib.gate.checks.words import word_tells
from pharos_lib.gate.data.corpus import Corpus
from pharos_lib.gate.data.places import find_places
from pharos_lib.gate.data.predictions import predicted_classes
from pharos_lib.gate.data.split import Split, split_corpus
from pharos_lib.gate.manifest import MAX_SURFACE_BASELINE, Manifest
from pharos_lib.gate.notice import Notice
from pharos_lib.gate.stats.probes import Probe, built_in_probes
from pharos_lib.gate.stats.scoring import Scoring, run_trials
from pharos_lib.gate.stats.shuffles import Shuffler

MAX_TRIALS = 10_000


@dataclass(frozen=True, kw_only=True)
class Options:
    trials: int = 100
    seed: int = 7
    ceiling: float = MAX_SURFACE_BASELINE
    jobs: int | None = None
    content: bool = False
    words: bool = False
    features: str | None = None
    probes: Mapping[str, Probe] | None = None
    progress: Callable[[int], object] | None = None

    def __post_init__(self) -> None:
        require_whole("trials", self.trials, 0)
        require_whole("seed", self.seed, 0)
        require_jobs(self.jobs)
        if self.trials > MAX_TRIALS:
            raise LimitError(f"trials is limited to {MAX_TRIALS:,}, which resolves p to 0.0001.")
        if not isinstance(self.ceiling, Real) or not 0.5 <= float(self.ceiling) <= 1:
            raise InputError(f"ceiling must be an AUC from 0.5 to 1, not {quote(self.ceiling)}.")


def run_gate(corpus: Corpus, options: Options) -> Manifest:
    split = split_corpus(corpus, options.seed)
    corpus = corpus.measured(options.features)
    findings, warnings = _run_checks(corpus, split, options) if len(split.names) > 1 else ({}, [])
    sizes = dict(zip(split.names, split.sizes.tolist(), strict=True))
    overlap, on_overlap = count_overlap(corpus, split)
    return Manifest(
        rows=sum(sizes.values()),
        classes={name: sizes[name] for name in sorted(sizes, key=natural_order)},
        units=len(np.unique(split.units[split.tested])),
        repeats=split.repeats,
        ceiling=float(options.ceiling),
        feature_set=corpus.feature_set,
        overlap=overlap,
        warnings=list(map(str, [*corpus.warnings, *split.warnings, *on_overlap, *warnings])),
        version=__version__,
        seed=int(options.seed),
        digest=_digest(corpus, split),
        **findings,
    )


def _run_checks(
    corpus: Corpus, split: Split, options: Options
) -> tuple[dict[str, Any], list[Notice]]:
    """Score the real labels and the shuffled ones once, and let each check read the scores."""
    answers = corpus.picks or predicted_classes(corpus, split)
    shuffler, are_options = Shuffler(split), split.questions is not None
    scoring = Scoring(corpus.features_of(split.rows), split, list(find_places(corpus, split)))
    probes = options.probes or built_in_probes(len(split.names), options=are_options)
    outcomes = run_trials(
        scoring, probes, shuffler.labels, options.trials, options.jobs, options.progress
    )
    baseline = measure_baseline(corpus, split, outcomes)
    p_value, leaks = find_leaks(scoring, outcomes, options.ceiling)
    least_p = p_value and min([p_value, *(leak.p_value for leak in leaks)])
    tells = rank_tells(scoring, outcomes, least_p)
    findings = vars(baseline) | {"p_value": p_value, "leaks": leaks, "tells": tells}
    warnings = list(doubts(baseline, options.ceiling, shuffler))
    if are_options:
        findings["choices"] = pick_options(baseline.held_out)
        warnings += order_warnings(baseline.held_out)
    if options.content and corpus.texts is not None:
        findings["content"], on_content = content_control(corpus.texts, split)
        warnings += on_content
    if options.words and corpus.texts is not None:
        findings["words"] = word_tells(corpus, split, shuffler.labels, options.trials)
    models = {}
    for name, own in answers.items():
        models[name] = measure_reliance(baseline.held_out, own, split.seed)
        warnings += answer_warnings(name, own)
    findings |= {"models": models, "ranking_changes": ranking_changes(models)}
    return findings, warnings


def _digest(corpus: Corpus, split: Split) -> str:
    """The same for the same rows, whatever file format they came in."""
    digest = hashlib.sha256(json.dumps(split.names).encode())
    digest.update(split.classes.astype("<i8").tobytes())
    if corpus.texts is None:
        for column in corpus.features.values():
            digest.update(column[split.rows].astype("<f8").tobytes())
    else:
        for row in split.rows.tolist():
            text = corpus.texts[row].encode("utf-8", "surrogatepass")
            digest.update(b"%d:%b" % (len(text), text))
    return digest.hexdigest()
