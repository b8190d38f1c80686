"""Compare the columns of anaphors with those of the antecedents that they may choose."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from retoma._ranker.mentions import Mentions
from retoma._support.arrays import Bools, Ints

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


def first_of(*conditions: Bools) -> Ints:
    """Number the first condition that holds from one, and give zero where none does."""
    numbers = np.zeros(np.broadcast_shapes(*(c.shape for c in conditions)), np.uint8)
    for number, condition in reversed(list(enumerate(conditions, 1))):
        np.copyto(numbers, number, where=condition)
    return numbers
