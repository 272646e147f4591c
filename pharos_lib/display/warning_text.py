"""The gate's warnings: a sentence for each kind of ``Notice``, in the order of the gate's steps."""

from collections.abc import Callable, Iterable, Sequence

from pharos_lib._errors import listing, plural, quote
from pharos_lib.gate.manifest import MIN_TRIALS

Wording = dict[str, Callable[..., str]]


def _groups(groups: Sequence[Iterable[str]]) -> str:
    return "; ".join(listing(group, 4) for group in groups[:5])


_TEXTS: Wording = {
    "last message": lambda column: (
        f"Read the last message of each conversation in {quote(column)}."
    ),
    "blank texts": lambda rows: f"Kept {plural(rows, 'row')} with no text.",
    "repeated texts": lambda rows, most: (
        f"Found {plural(rows, 'row')} repeating an earlier text. The most repeated is "
        f"{quote(most.text)}, {most.rows:,} times."
    ),
    "joined columns": lambda: (
        "The classic features see only the joined text, which can hide a leak in one column."
    ),
    "missing values": lambda features: (
        f"Filled the missing values of {listing(features)} with the median, and added a feature "
        "for each that says where they were."
    ),
    "in the test set": lambda notice: f"In the test set: {notice}",
}

_QUESTIONS: Wording = {
    "first taken as right": lambda several: (
        "There is no label column, so the "
        + ("options in the first column are" if several else "first option is")
        + " taken as right. If another column or file holds the answer, give --label or "
        "--label-file."
    ),
    "list as one option": lambda column: (
        f"Each cell of {quote(column)} looks like a list, and was read as one option. For "
        "lists of options, save the file as JSON Lines or Parquet."
    ),
    "null options": lambda options, example, place: (
        f"Left out {plural(options, 'option')} marked null, such as {quote(example)} "
        f"({place}). To keep one, mark it 0 or 1."
    ),
    "padded options": lambda cells: (
        f"Read {plural(cells, 'empty cell')} after a question's last option as no option."
    ),
    "index from 0 or 1": lambda: (
        "No answer is 0 or the number of options, so indices may start at 0 or 1. "
        "They were read from 0; if that is wrong, give --answers index1."
    ),
    "unanswered questions": lambda questions: (
        f"Left out {plural(questions, 'question')} with no answer or no wrong option."
    ),
}

_LABELS: Wording = {
    "blank labels": lambda rows: f"Left out {plural(rows, 'row')} with a blank label.",
    "unlabelled rows": lambda rows, marker, by_default: (
        f"Left out {plural(rows, 'row')} with the label {quote(marker)}, read as 'no label'."
        + " To keep it, give --unlabelled with no values (in Python, unlabelled=[])." * by_default
    ),
    "unused marker": lambda marker: f"No row has the label {quote(marker)}, given as unlabelled.",
    "merged spellings": lambda rows, groups: (
        f"Merged labels typed in several ways, in {plural(rows, 'row')}: {_groups(groups)}."
    ),
    "labels kept apart": lambda groups: (
        f"Kept apart labels that look alike, as they may be codes: {_groups(groups)}."
    ),
    "scores as classes": lambda scores: (
        f"The labels look like scores: {len(scores):,} numbers from {min(scores):g} to "
        f"{max(scores):g}, each taken as a class. To set low against high, give --bins 2."
    ),
    "several labels": lambda rows, example: (
        f"In {rows:,} of the rows there seem to be several labels, such as {quote(example)}, "
        "and each combination is taken as a class. To set one label against the rest, give "
        "--positive with its name."
    ),
    "fewer bins": lambda made, asked: (
        f"So many scores are equal that they make {made:,} bins, not {asked:,}."
    ),
    "summary row": lambda row, label: (
        f"Row {row + 1:,} looks like a total or an average, and its {quote(label)} "
        "was taken as a score. If the row is not data, remove it."
    ),
    "rare classes": lambda rows, classes: (
        f"Left out {plural(rows, 'row')} of class {listing(classes)}: with only "
        "one row or unit, a class cannot be both learned and tested."
    ),
}

# Here `kind` is a noun: unit, center or fold for a group of rows, text or question for a copy.
_SPLITS: Wording = {
    "merged names": lambda names, kind: (
        f"Merged {plural(names, kind + ' name')} that differed by spaces or a .0."
    ),
    "blank names": lambda rows, kind: (
        f"No {kind} is given for {plural(rows, 'row')}: "
        + ("each is a unit of its own." if kind == "unit" else "together they form one.")
    ),
    "copies kept apart": lambda rows, kind: (
        f"{plural(rows, 'row')} with a repeated {kind} stay in separate units: joined, they "
        "would hold over a quarter of a class and hide the leak that they may be."
    ),
    "copies joined": lambda rows, kind: (
        f"{plural(rows, 'row')} that share their {kind} with another unit were joined "
        "with it, so that no copy is on both sides of a split."
    ),
    "units moved": lambda rows, kind: (
        f"Some units span {kind}s. Each went to the {kind} with most of its rows, which "
        f"moved {plural(rows, 'row')}."
    ),
    "one fold": lambda kind: f"There is only one {kind}, so stratified folds were used instead.",
    "unscored folds": lambda names, kind: (
        f"No score comes from {kind} {listing(names)}: it needs two classes on each side "
        "of the split. Its rows still train the probes."
    ),
    "unscored classes": lambda classes: (
        f"Class {listing(classes)} is never on both sides of a split, so it has no score of "
        "its own. Its rows count among the rest."
    ),
    "seen in training": lambda seen, tested, kind: (
        f"Training holds {seen:,} of the test set's {plural(tested, kind)}. "
        "A model can get those right from memory."
    ),
    "shared units": lambda units: f"Training and test have {plural(units, 'unit')} in common.",
}

_CHECKS: Wording = {
    "few trials": lambda trials: (
        f"With fewer than {MIN_TRIALS} trials nothing can be significant: p is at least "
        f"1/{trials + 1}. A leak inside a class, center or unit would go unseen."
    ),
    "few arrangements": lambda: (
        "The labels have too few arrangements inside these units and folds for a leak to "
        "show reliably. Add rows, or use smaller units."
    ),
    "spans the ceiling": lambda low, high: (
        f"The baseline's 95% interval, {low:.3f} to {high:.3f}, spans the ceiling, so "
        "another sample could get the other verdict."
    ),
    "below chance": lambda probes: (
        f"A score far below chance, from {listing(probes)}, suggests a tell that "
        "reverses between the rows that train the probes and the rows that they score."
    ),
    "stored in order": lambda place: (
        f"The right option is nearly always in {place}. That is taken as the order of storage, "
        "and not as a leak: shuffle the options before a model sees them."
    ),
    "weak words": lambda auc: (
        f"Even the words barely predict the label (AUC {auc:.3f}), so a low surface "
        "baseline says little. Check that this is the text that the label is about."
    ),
    "missing answers": lambda model, answers, blank: (
        f"The model {quote(model)} has "
        f"{plural(answers, 'blank answer' if blank else 'unreadable answer')}, counted as wrong."
    ),
}

WORDING = _TEXTS | _QUESTIONS | _LABELS | _SPLITS | _CHECKS
