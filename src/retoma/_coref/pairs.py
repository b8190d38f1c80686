"""The antecedents that each candidate may choose from, and the features of those pairs."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from retoma._arrays import Bools, Floats, Ints
from retoma._coref.candidates import Candidate, find_candidates
from retoma._coref.mention_features import Descriptions
from retoma._coref.tree import Forest
from retoma._document import Sentence, Span
from retoma._encoder.specs import XLM_R
from retoma._syntax.parser import Parse

NEAREST, BY_WORDING, BY_MEANING = 36, 8, 8
CHOICES = NEAREST + BY_WORDING + BY_MEANING
_MEANING_REACH = 600  # Candidates. Equal wording is found at any distance.
_BLOCK = 256
PAIR_FEATURES = {
    "sentences_apart": 8,
    "candidates_apart": 9,
    "words_apart": 8,
    "same_gender": 3,
    "same_number": 3,
    "same_person": 2,
    "same_class": 3,
    "agreeing_between": 6,
    "subjects_between": 4,
    "same_head": 4,
    "same_head_between": 4,
    "same_string": 2,
    "names": 7,
    "same_surname": 2,
    "acronym": 2,
    "modifiers": 7,
    "head_in_modifiers": 4,
    "numerals": 3,
    "nesting": 3,
    "attachment": 5,
    "clauses": 6,
    "same_relation": 2,
    "same_verb": 2,
    "quotes": 5,
    "same_window": 2,
}
"""The number of values of each feature. A stored model names the features that it reads."""
MEASURES = 2 * XLM_R.kept_heads + 2


@dataclass(frozen=True, kw_only=True)
class Pairs:
    """A block of candidates, each with `CHOICES` places for an antecedent."""

    rows: Ints
    antecedents: Ints
    """(rows, CHOICES), nearest first. An empty place holds -1."""
    features: dict[str, NDArray[np.uint8]]
    measures: Floats
    """(rows, CHOICES, MEASURES): the encoder's attention both ways, and two cosines."""


class Features:
    """The one feature extractor, for training and for resolving."""

    def __init__(self, parse: Parse, given: Sequence[Sentence] = ()) -> None:
        self.parse = parse
        self.forest = Forest(parse.sentences)
        self.candidates = find_candidates(self.forest, parse.language, given)
        self.tokens = parse.tokens[[candidate.head for candidate in self.candidates]]
        if self.candidates:
            self.described = Descriptions(self.forest, self.candidates, parse.language)

    @cached_property
    def by_span(self) -> dict[Span, Candidate]:
        return {candidate.span: candidate for candidate in self.candidates}

    def vectors(self, rows: Ints) -> Floats:
        return self.parse.encoding.upper[self.tokens[rows]].astype(np.float32)

    def lemmas(self) -> list[int]:
        return self.described["lemma"].tolist() if self.candidates else []

    def pairs(self) -> Iterator[Pairs]:
        worded = self._by_wording()
        for start in range(0, len(self.candidates), _BLOCK):
            rows = np.arange(start, min(start + _BLOCK, len(self.candidates)))
            near = np.arange(max(start - _MEANING_REACH, 0), rows[-1] + 1)
            pool = np.union1d(near, worded[rows][worded[rows] >= 0])
            vectors = self.parse.encoding.vectors[self.tokens[pool]].astype(np.float32)
            cosines = []
            for layer in np.split(vectors, 2, axis=1):
                unit = layer / np.linalg.norm(layer, axis=1, keepdims=True)
                cosines.append(unit[-len(rows) :] @ unit.T)
            antecedents = self._choose(rows, worded[rows], pool, cosines[1])
            others = np.maximum(antecedents, pool[0])
            attention, seen = self.parse.encoding.attention(self.tokens[rows], self.tokens[others])
            at = np.searchsorted(pool, others)
            measures = [
                (np.clip(attention, -16, 2) + 7) / 3,
                *(4 * np.take_along_axis(c, at, axis=1)[..., None] - 1 for c in cosines),
            ]
            features = {"same_window": seen, **dict(_compare(self.described, rows, others))}
            yield Pairs(
                rows=rows,
                antecedents=antecedents,
                features={name: values.astype(np.uint8) for name, values in features.items()},
                measures=np.concatenate(measures, axis=2).astype(np.float16),
            )

    def _by_wording(self) -> Ints:
        """For each candidate, the latest distant ones that share its head or a word of its name."""
        found = np.full((len(self.candidates), BY_WORDING), -1)
        if not self.candidates:
            return found
        d = self.described
        columns = [d["string"], d["surname"], d["lemma"], d["acronym"], d["initials"], d["name"]]
        keys = [list(dict.fromkeys(filter(None, row))) for row in np.column_stack(columns).tolist()]
        latest: dict[int, deque[int]] = defaultdict(lambda: deque(maxlen=4))
        for i in range(NEAREST + 1, len(keys)):
            for key in keys[i - NEAREST - 1]:
                latest[key].appendleft(i - NEAREST - 1)
            ranked = sorted(
                (rank, n, j) for n, k in enumerate(keys[i]) for rank, j in enumerate(latest[k])
            )
            chosen = list(dict.fromkeys(j for _, _, j in ranked))[:BY_WORDING]
            found[i, : len(chosen)] = chosen
        return found

    def _choose(self, rows: Ints, worded: Ints, pool: Ints, cosines: Floats) -> Ints:
        """Take the nearest, those worded alike, and then the likeliest in meaning."""
        apart = rows[:, None] - pool
        priority = np.where(self.described["nominal"][pool], cosines, cosines - 0.2)
        priority[(apart <= 0) | (apart > _MEANING_REACH)] = -np.inf
        priority[(apart > 0) & (apart <= NEAREST)] = 2
        row, place = np.nonzero(worded >= 0)
        priority[row, np.searchsorted(pool, worded[row, place])] = 2
        best = np.argsort(-priority, axis=1, kind="stable")[:, :CHOICES]
        chosen = np.where(np.take_along_axis(priority, best, axis=1) > -np.inf, pool[best], -1)
        chosen = np.pad(chosen, ((0, 0), (0, CHOICES - chosen.shape[1])), constant_values=-1)
        return -np.sort(-chosen, axis=1)


def _first(*conditions: Bools) -> Ints:
    """Number the first condition that holds from one, and give zero where none does."""
    return np.select(np.broadcast_arrays(*conditions), range(1, len(conditions) + 1))


def _count_before(matches: Bools) -> Ints:
    counts: Ints = matches.cumsum(axis=1) - matches
    return counts


def _compare(d: Descriptions, rows: Ints, others: Ints) -> Iterator[tuple[str, NDArray[Any]]]:
    """In each pair `a` is the anaphor's value, and `b` the antecedent's."""

    def both(name: str, other: str | None = None) -> tuple[Ints, Ints]:
        return d[name][rows][:, None], d[other or name][others]

    def equal(name: str, other: str | None = None) -> Bools:
        a, b = both(name, other)
        same: Bools = a == b
        return same

    def shared(name: str, other: str | None = None) -> Bools:
        return equal(name, other) & (d[name][rows][:, None] > 0)

    def agreement(name: str) -> Ints:
        a, b = both(name)
        return _first((a == b) & (a > 0), (a > 0) & (b > 0))

    def overlap(name: str) -> Ints:
        a, b = both(name)
        common = np.sum([(a[..., [k]] == b) & (b > 0) for k in range(a.shape[2])], axis=(0, 3))
        a, b = (a > 0).sum(axis=2), (b > 0).sum(axis=2)
        return _first(
            a == 0, b == 0, (common == a) & (a == b), common == a, common == b, common > 0
        )

    yield "sentences_apart", np.searchsorted((0, 1, 2, 3, 5, 9, 19), np.subtract(*both("sentence")))
    yield "candidates_apart", np.searchsorted((1, 2, 3, 5, 8, 14, 28, 90), rows[:, None] - others)
    yield "words_apart", np.searchsorted((1, 3, 6, 12, 24, 48, 120), np.subtract(*both("head")))
    gender, number = agreement("gender"), agreement("number")
    yield "same_gender", gender
    yield "same_number", number
    yield "same_person", equal("person")
    yield "same_class", agreement("class")
    agreeing = (gender != 2) & (number != 2) & equal("person")
    yield "agreeing_between", np.searchsorted((0, 1, 2, 4, 8), _count_before(agreeing))
    yield "subjects_between", np.minimum(_count_before(agreeing & (d["subject"][others] > 0)), 3)

    yield "same_head", _first(shared("form"), shared("lemma"), shared("stem"))
    yield "same_head_between", np.minimum(_count_before(shared("lemma") | shared("surname")), 3)
    yield "same_string", shared("string")
    yield "names", overlap("name")
    yield "same_surname", shared("surname")
    yield "acronym", shared("acronym", "initials") | shared("initials", "acronym")
    yield "modifiers", overlap("modifiers")
    (a, b), (a_stem, b_stem) = both("modifier_stems"), both("stem")
    in_b = ((b == a_stem[..., None]) & (b > 0)).any(axis=2)
    in_a = ((a == b_stem[..., None]) & (a > 0)).any(axis=2)
    yield "head_in_modifiers", in_b + 2 * in_a
    yield "numerals", agreement("numeral")

    a, b = both("last")
    yield "nesting", _first(equal("head"), a <= b)
    governed = equal("governor", "head")
    apposed = d["apposed"][rows][:, None] > 0
    yield (
        "attachment",
        _first(governed & apposed, governed, equal("head", "governor"), equal("governor")),
    )
    yield (
        "clauses",
        _first(
            equal("clause"),
            equal("clause_above", "clause"),
            equal("clause_two_above", "clause"),
            equal("clause", "clause_above"),
            equal("clause_above"),
        ),
    )
    yield "same_relation", equal("relation")
    yield "same_verb", shared("verb") & ~equal("clause")
    a, b = both("quote")
    yield "quotes", _first(shared("quote"), (a > 0) & (b > 0), a > 0, b > 0)
