"""What every classic system is: it decides on pairs, and the chains are the linked components."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from retoma._analysis.analysis import Analysis
from retoma._chains.clustering import Tie
from retoma._chains.identities import Identities, within_identities
from retoma._chains.linker import Linking
from retoma._classic.grammar import Grammar


class Decision(NamedTuple):
    """A pair of candidates, with the values and the rule that judged it."""

    anaphor: int
    antecedent: int
    linked: bool
    score: float
    values: Mapping[str, str]
    rule: str


class System(ABC):
    @abstractmethod
    def decide(
        self, grammar: Grammar, threshold: float | None, in_full: Container[int]
    ) -> Iterator[Decision]:
        """Yield the links by anaphor. For the anaphors `in_full`, the rejected pairs too."""

    @abstractmethod
    def anaphors(self, grammar: Grammar) -> Sequence[int]:
        """Return the candidates for which an antecedent is sought."""

    @abstractmethod
    def lines(self, *, flat: bool) -> Iterable[str]:
        """Describe the system. `flat` gives a tree as rules."""

    def link(self, analysis: Analysis, threshold: float | None, known: Identities) -> Linking:
        decisions = self.decide(Grammar(analysis), threshold, ())
        ties = (Tie(d.antecedent, d.anaphor, d.score) for d in decisions)
        return Linking(list(within_identities(ties, known)))

    def mentions(self, analysis: Analysis) -> set[int]:
        grammar = Grammar(analysis)
        return {*grammar.nouns, *self.anaphors(grammar)}
