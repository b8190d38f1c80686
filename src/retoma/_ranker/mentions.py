"""The candidates of a text as columns of numbers, which pairs are compared on."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from retoma._analysis.analysis import EncodedAnalysis
from retoma._analysis.forest import SUBJECTS
from retoma._analysis.reading_order import reading_order
from retoma._encoder.encoding import Encoding
from retoma._languages.words import GENERATIONS
from retoma._ranker.description import Description, describe
from retoma._ranker.mention_features import MENTION_FEATURES
from retoma._ranker.settings import RankerSettings
from retoma._ranker.surroundings import Surroundings
from retoma._support.arrays import Floats, Ints
from retoma._syntax.tokens import fold

_LISTED = 5  # Modifiers and words of a name that are compared.
_STEM = 5  # Letters.
_NICKNAME_STEM = 4  # `Bento` and `Bentinho` share so many.


def _name_ends(name: Sequence[str]) -> Sequence[str]:
    return name if len(name) <= _LISTED else [*name[:2], *name[-3:]]


def _given_name(name: Sequence[str]) -> str:
    """Return a name's first word that is no abbreviated title."""
    return next((word for word in name if not word.endswith(".")), "")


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
    "first": lambda d: d.candidate.first,
    "paragraph": lambda d: d.analysis.paragraph(d.head),
    "turn": lambda d: d.analysis.voices.turn_of_word[d.head],
    "turns_before": lambda d: bisect_right(d.analysis.voices.starts, d.word.start),
    "voice": lambda d: d.analysis.voices.voice(d.head),
    "hearer": lambda d: d.analysis.voices.hearer(d.head),
    "voice_before": lambda d: d.turn.voice_before if d.turn else 0,
    "voice_after": lambda d: d.turn.voice_after if d.turn else 0,
    "denotes": lambda d: d.analysis.voices.denotes.get(d.index, 0),
    "speaker": lambda d: d.analysis.voices.denotes.get(d.index, 0) if d.candidate.is_label else 0,
    "coordination": lambda d: d.coordination,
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
    "governor_lemma": lambda d: d.forest.words[d.governor].lemma or "",
    "given_name": lambda d: _given_name(d.name),
    "given_name_stem": lambda d: _given_name(d.name)[:_NICKNAME_STEM],
    "generation": lambda d: d.name[-1] if d.name[1:] and d.name[-1].lower() in GENERATIONS else "",
    "owner": lambda d: d.owner,
}
_LISTS: dict[str, Callable[[Description], Sequence[str]]] = {
    "modifiers": lambda d: [word.lemma or word.form for word in d.modifiers],
    "modifier_stems": lambda d: [(word.lemma or word.form)[:_STEM] for word in d.modifiers],
    "name": lambda d: _name_ends(d.name),
    "adjectives": lambda d: d.dependent_lemmas_of("amod", "acl", "nummod"),
    "complements": lambda d: d.dependent_lemmas_of("nmod", "appos"),
}


class Mentions:
    """`mentions[name]` has a row per candidate. Strings are numbered from one, and zero is none."""

    def __init__(self, analysis: EncodedAnalysis, settings: RankerSettings) -> None:
        self.analysis, self.settings = analysis, settings
        described = describe(analysis)
        self.order = reading_order(analysis) if settings.reads_turns else [*range(len(described))]
        """The candidate of each row."""
        self.descriptions = [described[i] for i in self.order]
        self.tokens = analysis.tokens[[d.head for d in self.descriptions]]
        """(rows,): the token of each head in the encoding."""
        self._numbers = {"": 0}
        self._columns: dict[str, Ints] = {}

    def __len__(self) -> int:
        return len(self.descriptions)

    def __getitem__(self, name: str) -> Ints:
        if name not in self._columns:
            self._columns[name] = self._column(name)
        return self._columns[name]

    @cached_property
    def features(self) -> Ints:
        """(rows, features): the values that the network reads."""
        columns = [self[name] for name in self.settings.mention_features]
        return np.stack(columns, axis=1).astype(np.uint8)

    @cached_property
    def surroundings(self) -> Surroundings:
        return Surroundings(self.analysis.forest.words, self["head"])

    @cached_property
    def encodings(self) -> Sequence[Encoding]:
        return self.analysis.encodings[: len(self.settings.encoders)]

    def vectors(self, rows: Ints) -> Floats:
        """Return, for each encoder, the vectors of the heads, and those of their contexts."""
        parts = []
        for encoding in self.encodings:
            parts.append(encoding.upper[self.tokens[rows]].astype(np.float32))
            if self.settings.reads_context:
                parts.append(self._context_vectors(encoding, rows))
        return np.concatenate(parts, axis=1)

    def _context_vectors(self, encoding: Encoding, rows: Ints) -> Floats:
        contexts = [self.descriptions[row].context for row in rows.tolist()]
        sizes = np.array([len(words) for words in contexts])
        vectors = encoding.upper[self.analysis.tokens[np.concatenate(contexts)]].astype(np.float32)
        sums = np.add.reduceat(vectors, sizes.cumsum() - sizes)
        means: Floats = (sums / sizes[:, None]).astype(np.float32)
        return means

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
