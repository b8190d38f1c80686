"""The entities that a plural joins."""

from collections.abc import Sequence
from itertools import combinations

from retoma._analysis.analysis import Analysis
from retoma._analysis.candidates import Candidate, function_of
from retoma._analysis.forest import SUBJECTS
from retoma._languages.pronouns import Role

_LOOK_BACK = 25  # Candidates, in search of the two people that `eles` joins.


def heads_of_parts(
    analysis: Analysis, members: Sequence[int], is_person: Sequence[bool]
) -> list[int]:
    """Return the heads of a chain's first coordination, or else of two people who just met."""
    for candidate in (analysis.candidates[i] for i in members):
        if candidate.role is Role.JOINED:
            return [candidate.head, *analysis.forest.conjuncts(candidate.head)]
    return _two_who_met(analysis, members[0], is_person)


def _two_who_met(analysis: Analysis, first: int, is_person: Sequence[bool]) -> list[int]:
    """They are a subject and another argument of the latest clause with two: `A Ana viu o Rui`."""
    forest, candidates = analysis.forest, analysis.candidates
    plural = candidates[first]
    if plural.is_nominal or (plural.person, plural.number) != ("3", "Plur"):
        return []
    people = [
        candidates[i]
        for i in reversed(range(max(first - _LOOK_BACK, 0), first))
        if is_person[i]
        and candidates[i].number != "Plur"
        and forest.sentence[plural.head] - forest.sentence[candidates[i].head] <= 1
    ]
    for pair in combinations(people, 2):
        one, other = (function_of(forest, person) for person in pair)
        one_is_subject = (one.relation in SUBJECTS) != (other.relation in SUBJECTS)
        if one.governor == other.governor and one_is_subject and _agrees(plural, pair):
            return [person.head for person in pair]
    return []


def _agrees(plural: Candidate, people: Sequence[Candidate]) -> bool:
    """A plural is feminine if, and only if, all of its members are."""
    if plural.gender not in ("Masc", "Fem"):
        return True
    return (plural.gender == "Fem") == all(person.gender == "Fem" for person in people)
