"""The features of a candidate and an antecedent that it may choose.

A stored model names the features that it reads, so none is ever redefined: add a new name.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from retoma._arrays import Bools, Ints
from retoma._ranker.mentions import Mentions

_DISAGREE = 2


@dataclass(frozen=True)
class Comparison:
    """Some anaphors beside their choices. Every result broadcasts to (anaphors, choices)."""

    mentions: Mentions
    anaphors: Ints
    """(anaphors,)"""
    choices: Ints
    """(anaphors, choices), the nearest first."""
    same_window: Bools

    def anaphor(self, column: str) -> Ints:
        return self.mentions[column][self.anaphors][:, None]

    def choice(self, column: str) -> Ints:
        return self.mentions[column][self.choices]

    def apart(self, column: str) -> Ints:
        return self.anaphor(column) - self.choice(column)

    def equal(self, column: str, of_choice: str | None = None) -> Bools:
        same: Bools = self.anaphor(column) == self.choice(of_choice or column)
        return same

    def shared(self, column: str, of_choice: str | None = None) -> Bools:
        """Tell whether both have a value, and the same."""
        return self.equal(column, of_choice) & (self.anaphor(column) > 0)

    def agreement(self, column: str) -> Ints:
        """Return 1 if the two agree, 2 if they disagree, and 0 if either has no value."""
        return first_of(self.shared(column), (self.anaphor(column) > 0) & (self.choice(column) > 0))

    def overlap(self, column: str) -> Ints:
        """Compare two lists: either is empty, they are equal, one holds the other, they meet."""
        ours, theirs = self.anaphor(column), self.choice(column)  # (…, listed)
        matches = [(ours[..., [k]] == theirs) & (theirs > 0) for k in range(ours.shape[2])]
        common = np.sum(matches, axis=(0, 3))
        our_size, their_size = (ours > 0).sum(axis=2), (theirs > 0).sum(axis=2)
        return first_of(
            our_size == 0,
            their_size == 0,
            (common == our_size) & (common == their_size),
            common == our_size,
            common == their_size,
            common > 0,
        )

    @cached_property
    def agreeing(self) -> Bools:
        gender, number = self.agreement("gender"), self.agreement("number")
        agreeing: Bools = (gender != _DISAGREE) & (number != _DISAGREE) & self.equal("person")
        return agreeing


class PairFeature(NamedTuple):
    size: int
    """The number of its values, which run from zero."""
    value: Callable[[Comparison], Ints | Bools]


def first_of(*conditions: Bools) -> Ints:
    """Number the first condition that holds from one, and give zero where none does."""
    numbers = np.zeros(np.broadcast_shapes(*(c.shape for c in conditions)), np.uint8)
    for number, condition in reversed(list(enumerate(conditions, 1))):
        np.copyto(numbers, number, where=condition)
    return numbers


def binned(limits: Sequence[int], count: Callable[[Comparison], Ints]) -> PairFeature:
    """Each limit is the highest count of a bin."""
    bounds = np.array(limits)
    return PairFeature(len(limits) + 1, lambda c: bounds.searchsorted(count(c)))


def nearer(matches: Bools) -> Ints:
    """Count, for each choice, the nearer ones that match."""
    counts: Ints = matches.cumsum(axis=1) - matches
    return counts


def _head_in_modifiers(c: Comparison) -> Ints:
    def holds(modifiers: Ints, stem: Ints) -> Ints:
        found: Ints = ((modifiers == stem[..., None]) & (modifiers > 0)).any(axis=2)
        return found

    in_choice = holds(c.choice("modifier_stems"), c.anaphor("stem"))
    in_anaphor = holds(c.anaphor("modifier_stems"), c.choice("stem"))
    return in_choice + 2 * in_anaphor


def _attachment(c: Comparison) -> Ints:
    governed, apposed = c.equal("governor", "head"), c.anaphor("apposed") > 0
    return first_of(governed & apposed, governed, c.equal("head", "governor"), c.equal("governor"))


def _clauses(c: Comparison) -> Ints:
    return first_of(
        c.equal("clause"),
        c.equal("clause_above", "clause"),
        c.equal("clause_two_above", "clause"),
        c.equal("clause", "clause_above"),
        c.equal("clause_above"),
    )


def _quotes(c: Comparison) -> Ints:
    ours, theirs = c.anaphor("quote") > 0, c.choice("quote") > 0
    return first_of(c.shared("quote"), ours & theirs, ours, theirs)


PAIR_FEATURES = {
    "sentences_apart": binned((0, 1, 2, 3, 5, 9, 19), lambda c: c.apart("sentence")),
    "candidates_apart": binned(
        (1, 2, 3, 5, 8, 14, 28, 90), lambda c: c.anaphors[:, None] - c.choices
    ),
    "words_apart": binned((1, 3, 6, 12, 24, 48, 120), lambda c: c.apart("head")),
    "same_gender": PairFeature(3, lambda c: c.agreement("gender")),
    "same_number": PairFeature(3, lambda c: c.agreement("number")),
    "same_person": PairFeature(2, lambda c: c.equal("person")),
    "same_class": PairFeature(3, lambda c: c.agreement("class")),
    "agreeing_between": binned((0, 1, 2, 4, 8), lambda c: nearer(c.agreeing)),
    "subjects_between": binned((0, 1, 2), lambda c: nearer(c.agreeing & (c.choice("subject") > 0))),
    "same_head": PairFeature(
        4, lambda c: first_of(c.shared("form"), c.shared("lemma"), c.shared("stem"))
    ),
    "same_head_between": binned(
        (0, 1, 2), lambda c: nearer(c.shared("lemma") | c.shared("surname"))
    ),
    "same_string": PairFeature(2, lambda c: c.shared("string")),
    "names": PairFeature(7, lambda c: c.overlap("name")),
    "same_surname": PairFeature(2, lambda c: c.shared("surname")),
    "acronym": PairFeature(
        2, lambda c: c.shared("acronym", "initials") | c.shared("initials", "acronym")
    ),
    "modifiers": PairFeature(7, lambda c: c.overlap("modifiers")),
    "head_in_modifiers": PairFeature(4, _head_in_modifiers),
    "numerals": PairFeature(3, lambda c: c.agreement("numeral")),
    "nesting": PairFeature(3, lambda c: first_of(c.equal("head"), c.apart("last") <= 0)),
    "attachment": PairFeature(5, _attachment),
    "clauses": PairFeature(6, _clauses),
    "same_relation": PairFeature(2, lambda c: c.equal("relation")),
    "same_verb": PairFeature(2, lambda c: c.shared("verb") & ~c.equal("clause")),
    "quotes": PairFeature(5, _quotes),
    "same_window": PairFeature(2, lambda c: c.same_window),
}
