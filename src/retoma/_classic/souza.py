"""The twelve features of Souza (2011, section 7.1.3), for pairs of noun phrases."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from retoma._classic.extractor import Extractor, numbered
from retoma._classic.grammar import Grammar
from retoma._classic.learn.table import Attribute, Table
from retoma._support.arrays import Bools, Floats, Ints
from retoma._syntax.parser import CLASSES

_TYPES = ("none", *CLASSES)
_OVERLAPS = ("0", "point25", "point50", "point75", "less1", "1")


class NounPairs(Extractor):
    attributes = (
        Attribute("head_match"),
        Attribute("subs_match"),
        Attribute("ant_ne_type", _TYPES),
        Attribute("ana_ne_type", _TYPES),
        Attribute("gender_agrmt"),
        Attribute("number_agrmt"),
        Attribute("ant_subj"),
        Attribute("ana_subj"),
        Attribute("ant_appos"),
        Attribute("ana_appos"),
        Attribute("sem_class_agrmt"),
        Attribute("word_overlap", _OVERLAPS),
    )
    reach = 300
    trains_beyond_reach = True

    def __init__(self, grammar: Grammar) -> None:
        super().__init__(grammar)
        self.anaphors = grammar.nouns
        every = range(len(grammar.candidates))
        classes = [grammar.word(i).semantic_class for i in every]
        self._same = {
            "head_match": numbered([grammar.head(i) for i in every]),
            "gender_agrmt": numbered([grammar.gender(i) for i in every]),
            "number_agrmt": numbered([c.number for c in grammar.candidates]),
            "sem_class_agrmt": numbered(classes),
        }
        types = [_TYPES.index(name if name in _TYPES else "none") for name in classes]
        functions = np.array([grammar.function(i) for i in every], str)
        self._own: dict[str, Ints | Bools] = {
            "ne_type": np.array([types[i] * (grammar.word(i).upos == "PROPN") for i in every]),
            "subj": functions == "subject",
            "appos": functions == "apposition",
        }
        phrases = (grammar.forest.words[c.first : c.last + 1] for c in grammar.candidates)
        self._tokens = [[w.form.casefold() for w in p if w.upos != "PUNCT"] for p in phrases]
        self._strings = [f" {' '.join(tokens)} " for tokens in self._tokens]

    @cached_property
    def _bags(self) -> "csr_array[np.int64]":
        """A row for each candidate, with a one for each of its distinct tokens."""
        distinct = [set(tokens) for tokens in self._tokens]
        columns = numbered([token for tokens in distinct for token in tokens])
        return csr_array((np.ones_like(columns), columns, np.cumsum([0, *map(len, distinct)])))

    @cached_property
    def _namesakes(self) -> dict[int, int]:
        """For each noun phrase, the last one before it that has its head."""
        latest: dict[int, int] = {}
        found = {}
        for j, head in zip(self.anaphors, self._same["head_match"][self.nouns], strict=True):
            found[j], latest[head] = latest.get(head, j), j
        return found

    def choices(self, anaphor: int) -> Ints:
        """An equal head is found at any distance."""
        near, namesake = super().choices(anaphor), self._namesakes[anaphor]
        return np.append(near, namesake) if len(near) and namesake < near[-1] else near

    def columns(self, i: Ints, j: Ints) -> Mapping[str, Floats | Ints | Bools]:
        sizes = np.diff(self._bags.indptr)
        shared: Ints = self._bags[i].multiply(self._bags[j]).sum(axis=1)
        overlap = 2 * shared / np.maximum(sizes[i] + sizes[j], 1)
        within = (shared == np.minimum(sizes[i], sizes[j])) & (shared > 0)
        texts = self._strings
        within[within] = [
            texts[a] in texts[b] or texts[b] in texts[a]
            for a, b in zip(i[within].tolist(), j[within].tolist(), strict=True)
        ]
        return {
            **{name: (same[i] == same[j]) & (same[i] > 0) for name, same in self._same.items()},
            **{f"ant_{name}": own[i] for name, own in self._own.items()},
            **{f"ana_{name}": own[j] for name, own in self._own.items()},
            "subs_match": within,
            "word_overlap": (overlap > 0) + np.digitize(overlap, [0.25, 0.5, 0.75, 1]),
        }


def heads_differ(table: Table) -> Bools:
    """Mark the positives that the thesis oversamples. With a pronoun, the heads always differ."""
    if NounPairs.attributes[0] not in table.attributes:
        return table.labels
    differ: Bools = table.select(["head_match"]).values[:, 0] == 0
    return table.labels & differ
