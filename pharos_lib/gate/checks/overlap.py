"""How much of a test set has been seen in training?"""

import numpy as np

from pharos_lib.gate.data.corpus import Corpus
from pharos_lib.gate.data.positions import starts_and_sizes
from pharos_lib.gate.data.split import Split
from pharos_lib.gate.data.units import number_questions
from pharos_lib.gate.notice import Notice


def count_overlap(corpus: Corpus, split: Split) -> tuple[int | None, list[Notice]]:
    """The test texts, or whole sets of options, that the training rows hold too, and warnings."""
    if not corpus.training_rows:
        return None, []
    copies, tested, kind = split.copies, split.tested, "text"
    if split.questions is not None:
        firsts, kind = starts_and_sizes(split.questions)[0], "question"
        copies, tested = number_questions(split.questions, copies)[firsts], tested[firsts]
    overlap = int(np.isin(copies[tested], copies[~tested]).sum())
    seen = Notice("seen in training", seen=overlap, tested=int(tested.sum()), kind=kind)
    warnings = [seen] if overlap else []
    if corpus.units:
        names = [name.strip() for name in corpus.units]
        shared = set(names[: corpus.training_rows]) & set(names[corpus.training_rows :])
        if shared := {name for name in shared if name and not name.startswith("\0")}:
            warnings.append(Notice("shared units", units=len(shared)))
    return overlap, warnings
