"""A chain while it grows, and the choice of joining it."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass

from retoma._analysis.voices import NARRATOR
from retoma._ranker.facts import Facts

PERSON = 1
"""The value of the feature `class` for a person."""
FIRST, SECOND, THIRD = 1, 2, 3
_LATEST = 6  # Members of a chain that are looked at one by one.


class Growing:
    """What the members of a chain say so far. Counters leave out what has no value."""

    def __init__(self) -> None:
        self.rows: list[int] = []
        self.members: list[Facts] = []
        self.identities: dict[int, Hashable] = {}
        """By their kind. Chains with different identities of one kind never join."""
        self.kinds, self.lemmas = Counter[str](), Counter[int]()
        self.genders, self.numbers, self.persons = Counter[int](), Counter[int](), Counter[int]()
        self.classes, self.denotes = Counter[int](), Counter[int]()
        self.names: set[frozenset[int]] = set()
        self.personal_names: set[frozenset[int]] = set()
        self.modifiers: dict[int, set[int]] = defaultdict(set)
        """By the lemma of the head that they modify."""
        self.numerals: dict[int, set[int]] = defaultdict(set)

    @property
    def latest(self) -> list[Facts]:
        return self.members[-_LATEST:]

    def add(self, row: int, facts: Facts) -> None:
        self.rows.append(row)
        self.members.append(facts)
        self.kinds[facts.kind] += 1
        for counter, value in (
            (self.lemmas, facts.lemma if facts.is_nominal else 0),
            (self.genders, facts.gender),
            (self.numbers, facts.number),
            (self.persons, facts.person),
            (self.classes, facts.semantic_class),
            (self.denotes, facts.denotes),
        ):
            if value:
                counter[value] += 1
        if facts.name:
            self.names.add(facts.name)
            if facts.semantic_class == PERSON:
                self.personal_names.add(facts.name)
        if facts.modifiers:
            self.modifiers[facts.lemma] |= facts.modifiers
        if facts.numeral:
            self.numerals[facts.lemma].add(facts.numeral)

    def clashes_with(self, anaphor: Facts) -> bool:
        """Tell whether grammar rules the anaphor out of this chain."""
        return (
            self._addresses_speaker(anaphor)
            or self._takes_eu_as_object(anaphor)
            or self._owns_itself(anaphor)
        )

    def _owns_itself(self, anaphor: Facts) -> bool:
        """The owner in `o seu amigo` is not the friend."""
        return anaphor.kind == "possessive" and any(
            m.is_nominal and m.head == anaphor.governor for m in self.latest
        )

    def _takes_eu_as_object(self, anaphor: Facts) -> bool:
        """In `eu o respeito`, `o` is someone else."""
        if (anaphor.kind, anaphor.person) != ("pronoun", THIRD) or anaphor.subject:
            return False
        return any(m.person == FIRST and m.governor == anaphor.governor for m in self.latest)

    def _addresses_speaker(self, anaphor: Facts) -> bool:
        """In a turn, nobody says `você` or `seu` of themselves."""
        is_another = anaphor.person == SECOND or (anaphor.person, anaphor.kind) == (
            THIRD,
            "possessive",
        )
        if not is_another or anaphor.voice == NARRATOR:
            return False
        near = (m for m in self.latest if abs(m.sentence - anaphor.sentence) <= 1)
        return any(m.denotes == anaphor.voice and m.kind != "zero" for m in near)

    def admits(self, identities: dict[int, Hashable]) -> bool:
        return all(self.identities.get(kind, own) == own for kind, own in identities.items())


@dataclass
class Option:
    """A chain that an anaphor may join."""

    row: int
    anaphor: Facts
    chain: Growing
    antecedent: int
    """The row of the member that the ranker likes best."""
    antecedent_facts: Facts
    best: float
    """The probability of that member."""
    total: float
    """That of all the members."""
    unlinked: float = 0
    """That of having no antecedent."""
    rival: float = 0
    """The highest total of any other chain."""

    @property
    def group(self) -> str:
        if self.anaphor.kind != "noun":
            return self.anaphor.kind
        return "same_noun" if self.anaphor.lemma == self.antecedent_facts.lemma else "other_noun"
