"""What the two papers share: pairs of a noun phrase and a later anaphor, each a row of values."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

import numpy as np

from retoma._classic.grammar import Grammar
from retoma._classic.learn.table import Attribute
from retoma._support.arrays import Bools, Floats, Ints


class Instances(NamedTuple):
    """Pairs of candidates, and whether each corefers."""

    antecedents: Ints
    anaphors: Ints
    labels: Bools


class Extractor(ABC):
    attributes: ClassVar[tuple[Attribute, ...]]
    reach: ClassVar[int]
    """How many noun phrases back an antecedent is sought."""
    trains_beyond_reach: ClassVar[bool]
    anaphors: Sequence[int]

    def __init__(self, grammar: Grammar) -> None:
        self.grammar, self.nouns = grammar, np.array(grammar.nouns, int)

    @abstractmethod
    def columns(self, i: Ints, j: Ints) -> Mapping[str, Floats | Ints | Bools]:
        """Describe antecedents `i` and their anaphors `j`."""

    def values(self, i: Ints, j: Ints, attributes: Sequence[Attribute]) -> Floats:
        if not len(i):
            return np.zeros((0, len(attributes)), np.float32)
        columns = self.columns(i, j)
        return np.array([columns[attribute.name] for attribute in attributes], np.float32).T

    def admitted(self, nouns: Ints, anaphor: int) -> Ints:
        """Return those of the preceding noun phrases that are paired with an anaphor at all."""
        return nouns

    def choices(self, anaphor: int) -> Ints:
        """Return the noun phrases that an anaphor may be linked to, the nearest first."""
        end = bisect_left(self.grammar.nouns, anaphor)
        return self.admitted(self.nouns[max(end - self.reach, 0) : end], anaphor)[::-1]

    def instances(self, chain_of: Mapping[int, int]) -> Instances:
        """Pair each anaphor with the nearest noun phrase of its chain, and with those between."""
        members: dict[int, list[int]] = defaultdict(list)
        for noun in self.grammar.nouns:
            if noun in chain_of:
                members[chain_of[noun]].append(noun)
        rows = [np.zeros((3, 0), int)]
        for j in self.anaphors:
            own = members[chain_of[j]] if j in chain_of else []
            if len(earlier := self.admitted(np.array(own[: bisect_left(own, j)], int), j)):
                start, end = self.nouns.searchsorted([earlier[-1], j])
                if end - start <= self.reach or self.trains_beyond_reach:
                    i = self.admitted(self.nouns[start:end], j)
                    rows.append(np.stack([i, np.full(len(i), j), i == earlier[-1]]))
        antecedents, anaphors, labels = np.concatenate(rows, axis=1)
        return Instances(antecedents, anaphors, labels > 0)


def numbered(values: Sequence[object]) -> Ints:
    """Give equal values the same number. None is zero."""
    numbers: dict[object, int] = {None: 0}
    return np.array([numbers.setdefault(value, len(numbers)) for value in values], int)
