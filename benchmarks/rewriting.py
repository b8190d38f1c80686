"""How often an edit names the right referent: `python benchmarks/rewriting.py DATA`.

The key is the kept-out part of the model-labelled corpus. An edit is right if the key has its
anaphor in the chain of a mention whose words it brings in. The anaphor must have no star, which
marks a speaker or an addressee, unless the edit is of the kind `speaker`. Grammar is not judged.

It fits the calibration of a model's edits, and makes its tables with that. `--save` keeps it in
the model's folder.
"""

import argparse
import json
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import mean

import numpy as np
from scipy.optimize import minimize
from scipy.special import logit

import retoma
from retoma._analysis.analysis import Analysis
from retoma._batch.packing import pack, unpack
from retoma._languages.pronouns import Role
from retoma._resolver import folder_of
from retoma._rewrite.api import DEFAULT_KINDS, KINDS, THRESHOLD
from retoma._rewrite.draft import Draft
from retoma._rewrite.markdown import prose_of
from retoma._rewrite.plan import Plan
from retoma._rewrite.scores import Calibration, load_calibrations, save_calibrations
from retoma._train.corpora.labelled import read_labelled

LABELS = Path(__file__).parents[1] / "corpus" / "labels"
THRESHOLDS = (0, 0.3, 0.4, 0.5, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95)
BINS = (0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 1)
PULL = 2.0  # Towards the line of all kinds together, as some kinds have few edits.
MARGIN = 1e-4  # Keeps a logit finite.


class Judged:
    """One text, with its key and its plan."""

    def __init__(self, key, resolved, calibrations):
        self.key = key
        self.plan = Plan(Draft(key.doc.text, Analysis(resolved)), resolved.chains, calibrations)
        self._marks = defaultdict(set)  # By a word, and whether it opens a coordination.
        forest = self.plan.draft.forest
        for chain in key.doc.chains:
            for mention in chain.mentions:
                is_starred = (mention.start, mention.end) in key.starred
                for word in forest.within((mention.start, mention.start + 1)):
                    self._marks[word, " " in mention.text].add((chain.id, is_starred))

    def edits(self, kinds, threshold):
        """Yield each change, and whether it is right."""
        for change in self.plan.changes(kinds, threshold):
            marks = self._marks[change.anaphor.head, False]
            own = {id for id, starred in marks if starred == (change.kind == "speaker")}
            bearers = self.plan.entities.phrases(change.entity)[change.choice.phrase]
            candidates = filter(None, map(change.entity.candidates.get, bearers))
            yield change, any(own & self._chains(candidate) for candidate in candidates)

    def _chains(self, candidate):
        """The key may take a title or another word of a name for the head."""
        forest, head = self.plan.draft.forest, candidate.head
        titles = [i for i in range(candidate.first, head) if forest.words[i].upos != "DET"]
        is_joined = candidate.role is Role.JOINED
        words = (head, *forest.name(head), *titles)
        return {id for word in words for id, _ in self._marks[word, is_joined]}


def resolve(keys, model, saved):
    """Return the resolver's output with its trees. It is kept in `saved`, or read from there."""
    if saved and saved.exists():
        docs = [unpack(json.loads(line)) for line in saved.read_text("ascii").splitlines()]
        if [doc.id for doc in docs] != [key.doc.id for key in keys]:
            raise SystemExit(f"{saved}: holds other texts than the key's; delete it")
        return docs
    docs = list(model.pipe(prose_of(replace(key.doc, chains=())) for key in keys))
    if saved:
        saved.write_text("".join(json.dumps(pack(doc)) + "\n" for doc in docs), "ascii")
    return docs


def fit(edits, prior):
    """Fit a logistic regression on the logit of each edit's strength."""
    x = logit(np.clip([change.choice.strength for change, _ in edits], MARGIN, 1 - MARGIN))
    signs = np.array([1 if is_right else -1 for _, is_right in edits])

    start = (prior.slope, prior.intercept)

    def loss(line):
        errors = np.logaddexp(0, -signs * (line[0] * x + line[1])).sum()
        return errors + PULL * np.square(line - start).sum()

    return Calibration(*(round(float(value), 2) for value in minimize(loss, start).x))


def calibrate(texts, calibrations):
    """Refit, in place, the calibrations that the plans of the texts share."""
    calibrations.update(dict.fromkeys(KINDS, Calibration(1, 0)))
    overall = fit(edits_of(texts, DEFAULT_KINDS, 0), Calibration(1, 0))
    edits = edits_of(texts, KINDS, 0)
    for kind in KINDS:
        own = [edit for edit in edits if edit[0].kind == kind]
        calibrations[kind] = fit(own, overall)
        print(f"{kind}: {calibrations[kind]}, from {len(own)} edits")


def edits_of(texts, kinds, threshold):
    return [edit for text in texts for edit in text.edits(kinds, threshold)]


def print_table(title, groups):
    print(f"\n| {title} | Edits | Mean score | Right | Share right |\n{'|---' * 5}|")
    for label, edits in groups.items():
        if edits:
            score = mean(change.choice.score for change, _ in edits)
            right = sum(is_right for _, is_right in edits)
            print(f"| {label} | {len(edits)} | {score:.2f} | {right} | {right / len(edits):.0%} |")


def print_tables(texts, threshold):
    print_table("Threshold", {t: edits_of(texts, DEFAULT_KINDS, t) for t in THRESHOLDS})
    edits = edits_of(texts, DEFAULT_KINDS, 0)
    bins = {
        f"{low}–{high}": [edit for edit in edits if low < edit[0].choice.score <= high]
        for low, high in pairwise(BINS)
    }
    print_table("Score", bins)
    edits = edits_of(texts, KINDS, threshold)
    kinds = {kind: [edit for edit in edits if edit[0].kind == kind] for kind in KINDS}
    print_table(f"Kind, at {threshold}", kinds)
    genres = defaultdict(list)
    for text in texts:
        genres[text.key.genre] += text.edits(DEFAULT_KINDS, threshold)
    print_table(f"Genre, at {threshold}", genres)


def print_errors(texts, threshold, context=120):
    for text in texts:
        for change, is_right in text.edits(KINDS, threshold):
            if not is_right:
                source, (start, end) = text.key.doc.text, change.anaphor.span
                before, after = source[max(start - context, 0) : start], source[end:][:context]
                name, score = change.choice.phrase.after(), change.choice.score
                line = f"{before}[{source[start:end]} → {name}]{after}"
                print(text.key.doc.id, change.kind, score, *line.split())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("data", type=Path, metavar="DATA")
    add("--model", default="default", help="a shipped model or a folder")
    add("--resolved", type=Path, metavar="FILE", help="keep the model's output, or take it as kept")
    add("--threshold", type=float, default=THRESHOLD, help="for the tables by kind and by genre")
    fitting = parser.add_mutually_exclusive_group().add_argument
    fitting("--no-fit", action="store_true", help="measure the calibration that the model has")
    fitting("--save", action="store_true", help="write the fitted calibration to the model")
    add("--errors", action="store_true", help="also print each wrong edit")
    arguments = parser.parse_args()
    keys = [key for key in read_labelled(LABELS, arguments.data) if key.is_kept_out]
    model = retoma.load(arguments.model)
    calibrations = dict(load_calibrations(folder_of(model)))
    docs = resolve(keys, model, arguments.resolved)
    texts = [Judged(key, doc, calibrations) for key, doc in zip(keys, docs, strict=True)]
    print(f"{len(keys)} texts, {sum(len(key.doc.text.split()) for key in keys):,} words")
    if not arguments.no_fit:
        calibrate(texts, calibrations)
    if arguments.save:
        save_calibrations(folder_of(model), calibrations)
    print_tables(texts, arguments.threshold)
    if arguments.errors:
        print_errors(texts, arguments.threshold)


if __name__ == "__main__":
    main()
