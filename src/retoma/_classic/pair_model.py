"""A classifier of pairs, and the clustering that turns its verdicts into links."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from retoma._classic.feature_sets import BY_NAME
from retoma._classic.grammar import Grammar
from retoma._classic.learn.classifiers import Classifier, accepted
from retoma._classic.settings import Settings
from retoma._classic.system import Decision, System
from retoma._support.arrays import Floats, Ints

_BLOCK = 256  # Anaphors at a time, which bounds the memory that a long text takes.


@dataclass(frozen=True)
class PairModel(System):
    settings: Settings
    classifier: Classifier

    def anaphors(self, grammar: Grammar) -> Sequence[int]:
        return BY_NAME[self.settings.features].extractor(grammar).anaphors

    def decide(
        self, grammar: Grammar, threshold: float | None, in_full: Container[int]
    ) -> Iterator[Decision]:
        extractor = BY_NAME[self.settings.features].extractor(grammar)
        attributes = self.classifier.attributes
        least = self.settings.threshold if threshold is None else threshold
        chains = DisjointSet(range(len(grammar.candidates)))
        choose = partial(cluster, self.settings.clustering, least, chains)
        for start in range(0, len(extractor.anaphors), _BLOCK):
            block = extractor.anaphors[start : start + _BLOCK]
            choices = [extractor.choices(anaphor) for anaphor in block]
            i, j = np.concatenate(choices), np.repeat(block, [len(c) for c in choices])
            values = extractor.values(i, j, attributes)
            scores = self.classifier.scores(values).round(4)
            linked, shown = np.zeros((2, len(i)), bool)
            for anaphor in block:
                own = slice(*j.searchsorted([anaphor, anaphor + 1]))
                linked[own][choose(anaphor, i[own], scores[own])] = True
                shown[own] = linked[own] | (anaphor in in_full)
            rules = self.classifier.reasons(values[shown])
            for row, rule in zip(np.flatnonzero(shown), rules, strict=True):
                cells = zip(attributes, values[row].tolist(), strict=True)
                named = {attribute.name: attribute.show(value) for attribute, value in cells}
                verdict = bool(linked[row]), float(scores[row])
                yield Decision(int(j[row]), int(i[row]), *verdict, named, rule)

    def lines(self, *, flat: bool) -> Iterator[str]:
        s = self.settings
        yield (
            f"Features {s.features}, learner {s.learner}{', oversampled' * s.oversample}, "
            f"clustering {s.clustering}, threshold {s.threshold:g}"
        )
        yield "After => comes the score: the share of its training pairs that corefer.\n"
        yield from self.classifier.lines(flat=flat)


def cluster(
    clustering: str,
    threshold: float,
    chains: "DisjointSet[int]",
    anaphor: int,
    choices: Ints,
    scores: Floats,
) -> list[int]:
    """Return the places, among an anaphor's choices, of its links. The nearest comes first."""
    passed: list[int] = np.flatnonzero(accepted(scores, threshold)).tolist()
    if clustering == "aggressive-merge":  # A link within a chain would add nothing.
        return [place for place in passed if chains.merge(anaphor, int(choices[place]))]
    return [int(scores.argmax())] if passed and clustering == "best-first" else passed[:1]
