"""What a whole chain says against a new member, which a ranker of pairs cannot see."""

from collections import defaultdict

from retoma._ranker.mentions import Mentions

_DOUBT = 0.2  # The odds that a conflict leaves. Tags can be wrong, and `o povo` can be `eles`.
_OPPOSITE = {"Masc": "Fem", "Fem": "Masc", "Sing": "Plur", "Plur": "Sing"}


class Consistency:
    """The genders, numbers and personal names of each chain, as it grows."""

    def __init__(self, mentions: Mentions) -> None:
        self._mentions, self._analysis = mentions, mentions.analysis
        self._forms: dict[int, set[str | None]] = defaultdict(set)
        self._names: dict[int, set[frozenset[int]]] = defaultdict(set)

    def add(self, i: int, chain: int) -> None:
        candidate = self._analysis.candidates[i]
        self._forms[chain] |= {candidate.gender, candidate.number}
        if name := self._name(i):
            self._names[chain].add(name)

    def odds(self, i: int, chain: int) -> float:
        """Return the factor on the odds that a candidate joins a chain."""
        candidate = self._analysis.candidates[i]
        conflicts = [self._bears_another_name(chain, self._name(i))]
        if candidate.kind == "pronoun" and self._analysis.language.has_gender:
            conflicts.append(self._has_only_the_opposite(chain, candidate.gender))
            conflicts.append(self._has_only_the_opposite(chain, candidate.number))
        return _DOUBT ** sum(conflicts)

    def _has_only_the_opposite(self, chain: int, form: str | None) -> bool:
        forms = self._forms[chain]
        return form in _OPPOSITE and _OPPOSITE[form] in forms and form not in forms

    def _bears_another_name(self, chain: int, name: frozenset[int]) -> bool:
        if not name or any(name <= other for other in self._names[chain]):
            return False
        return any(not other <= name for other in self._names[chain])

    def _name(self, i: int) -> frozenset[int]:
        if self._mentions.descriptions[i].word.semantic_class != "person":
            return frozenset()
        return self._mentions.name(i)
