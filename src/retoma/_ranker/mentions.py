"""The candidates of a text as columns of numbers, which pairs are compared on."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from retoma._analysis.analysis import EncodedAnalysis
from retoma._analysis.forest import SUBJECTS
from retoma._arrays import Floats, Ints
from retoma._ranker.description import Description, describe
from retoma._ranker.mention_features import MENTION_FEATURES
from retoma._syntax.tokens import fold

_LISTED = 5  # Modifiers and words of a name that are compared.
_STEM = 5  # Letters.


def _name_ends(name: Sequence[str]) -> Sequence[str]:
    return name if len(name) <= _LISTED else [*name[:2], *name[-3:]]


_NUMBERS: dict[str, Callable[[Description], int]] = {
    "head": lambda d: d.head,
    "last": lambda d: d.candidate.last,
    "governor": lambda d: d.governor,
    "clause": lambda d: d.clause,
    "clause_above": lambda d: d.clause_above,
    "clause_two_above": lambda d: d.forest.clause(d.forest.heads[d.clause_above]),
    "sentence": lambda d: d.forest.sentence[d.head],
    "quote": lambda d: d.analysis.quotes[d.head],
    "subject": lambda d: d.relation in SUBJECTS,
    "apposed": lambda d: d.relation == "appos",
    "nominal": lambda d: d.candidate.is_nominal,
    "classifies": lambda d: d.classifies,
    **{name: feature.value for name, feature in MENTION_FEATURES.items()},
}
_STRINGS: dict[str, Callable[[Description], str]] = {
    "form": lambda d: d.word.form,
    "lemma": lambda d: d.lemma,
    "stem": lambda d: d.lemma[:_STEM] if d.candidate.is_nominal else "",
    "string": lambda d: " ".join(word.form for word in d.content),
    "numeral": lambda d: " ".join(word.form for word in d.modifiers if word.upos == "NUM"),
    "surname": lambda d: d.name[-1] if d.name else "",
    "initials": lambda d: d.initials,
    "acronym": lambda d: d.acronym,
    "verb": lambda d: d.forest.words[d.clause].lemma or "",
}
_LISTS: dict[str, Callable[[Description], Sequence[str]]] = {
    "modifiers": lambda d: [word.lemma or word.form for word in d.modifiers],
    "modifier_stems": lambda d: [(word.lemma or word.form)[:_STEM] for word in d.modifiers],
    "name": lambda d: _name_ends(d.name),
}


class Mentions:
    """`mentions[name]` has a row per candidate. Strings are numbered from one, and zero is none."""

    def __init__(self, analysis: EncodedAnalysis) -> None:
        self.analysis = analysis
        self.descriptions = describe(analysis)
        self.tokens = analysis.tokens[[candidate.head for candidate in analysis.candidates]]
        """(candidates,): the token of each head in the encoding."""
        self._numbers = {"": 0}
        self._columns: dict[str, Ints] = {}

    def __len__(self) -> int:
        return len(self.descriptions)

    def __getitem__(self, name: str) -> Ints:
        if name not in self._columns:
            self._columns[name] = self._column(name)
        return self._columns[name]

    def features(self, names: Iterable[str]) -> Ints:
        """Return (candidates, features) values."""
        return np.stack([self[name] for name in names], axis=1).astype(np.uint8)

    def vectors(self, rows: Ints) -> Floats:
        return self.analysis.encoding.upper[self.tokens[rows]].astype(np.float32)

    def name(self, i: int) -> frozenset[int]:
        """Return the words of a candidate's name."""
        return frozenset(self["name"][i].tolist()) - {0}

    def _column(self, name: str) -> Ints:
        if name in _NUMBERS:
            return np.array([*map(_NUMBERS[name], self.descriptions)], np.int32)
        if name in _STRINGS:
            return np.array([self._number(_STRINGS[name](d)) for d in self.descriptions], np.int32)
        rows = [self._listed(_LISTS[name](d)) for d in self.descriptions]
        return np.array(rows, np.int32).reshape(-1, _LISTED)

    def _number(self, text: str) -> int:
        return self._numbers.setdefault(fold(text), len(self._numbers))

    def _listed(self, texts: Sequence[str]) -> list[int]:
        numbers = [*dict.fromkeys(map(self._number, texts))]
        return (numbers + [0] * _LISTED)[:_LISTED]
