"""What the three pronoun algorithms share."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from retoma._classic.grammar import Grammar
from retoma._classic.system import Decision, System
from retoma._languages.pronouns import Role


class Proposal(NamedTuple):
    antecedent: int
    values: Mapping[str, float]
    rule: str
    allowed: bool = True


class Search(ABC):
    """One algorithm at work on one document. It is given the pronouns in order."""

    description: ClassVar[str]

    def __init__(self, grammar: Grammar) -> None:
        self.grammar, self.forest, self.candidates = grammar, grammar.forest, grammar.candidates
        self.phrases: dict[int, list[int]] = defaultdict(list)
        """By sentence, what may be an antecedent. `lhe` and `seu` say too little to be one."""
        marked = [i for i in grammar.pronouns if grammar.candidates[i].role is not Role.DATIVE]
        for i in sorted([*grammar.nouns, *marked]):
            self.phrases[grammar.sentence(i)].append(i)

    @abstractmethod
    def propose(self, pronoun: int) -> Sequence[Proposal]:
        """Return the phrases considered, the best first."""

    def record(self, pronoun: int, antecedent: int | None) -> None:  # noqa: B027
        """Take note of the outcome."""

    def disagreement(self, phrase: int, pronoun: int) -> str | None:
        return None if self.grammar.agree(phrase, pronoun) else "gender or number differs"


@dataclass(frozen=True)
class Algorithm(System):
    """It estimates no probability, so every link scores 1, and a threshold changes nothing."""

    search: type[Search]

    def anaphors(self, grammar: Grammar) -> Sequence[int]:
        return sorted([*grammar.pronouns, *grammar.possessives])

    def decide(
        self, grammar: Grammar, threshold: float | None, in_full: Container[int]
    ) -> Iterator[Decision]:
        search = self.search(grammar)
        for pronoun in self.anaphors(grammar):
            proposals = search.propose(pronoun)
            best = next((proposal for proposal in proposals if proposal.allowed), None)
            search.record(pronoun, best.antecedent if best else None)
            for proposal in proposals:
                if (linked := proposal is best) or pronoun in in_full:
                    values = {name: f"{value:g}" for name, value in proposal.values.items()}
                    yield Decision(
                        pronoun, proposal.antecedent, linked, float(linked), values, proposal.rule
                    )

    def lines(self, *, flat: bool) -> list[str]:
        return self.search.description.splitlines()
