"""A ranker doubts the gender of a name, as the tagger only guesses it. The user's is no guess."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping

from retoma._analysis.analysis import Analysis
from retoma._analysis.candidates import Candidate, function_of
from retoma._chains.clustering import DisjointSets, Tie
from retoma._entity import Entity
from retoma._languages.pronouns import Role

_GENDERED = (Role.PERSONAL, Role.ACCUSATIVE, Role.POSSESSIVE)
_MOST_TRIED = 20  # Mentions of known entities.
_REACH = 2  # Sentences back, in which a pronoun may find another entity.


def within_genders(
    analysis: Analysis, ties: Iterable[Tie], known: Mapping[int, Entity]
) -> Iterator[Tie]:
    """Move a pronoun from an entity of the other gender to a near one of its own, or untie it."""
    candidates, sets = analysis.candidates, DisjointSets()
    gendered = sorted(i for i, entity in known.items() if entity.gender)
    genders = {i: known[i].gender for i in gendered}  # By the root of a set.

    def other_entity(pronoun: int) -> int | None:
        end = bisect_left(gendered, pronoun)
        for i in reversed(gendered[max(end - _MOST_TRIED, 0) : end]):
            agrees = known[i].gender == candidates[pronoun].gender
            if agrees and _is_in_reach(analysis, candidates[i], candidates[pronoun]):
                return i
        return None

    for tie in sorted(ties, key=lambda tie: max(tie.one, tie.other)):
        first, second = sorted((tie.one, tie.other))
        antecedent: int | None = first
        if _contradicts(candidates[second], candidates[first], genders.get(sets.root(first))):
            antecedent = other_entity(second)
        if antecedent is not None:
            gender = genders.get(sets.root(antecedent)) or genders.get(sets.root(second))
            genders[sets.join(antecedent, second)] = gender
            yield Tie(antecedent, second, tie.score)


def _contradicts(pronoun: Candidate, antecedent: Candidate, gender: str | None) -> bool:
    """A man may be `ela` after `a vítima`."""
    if pronoun.role not in _GENDERED or {pronoun.gender, gender} != {"Masc", "Fem"}:
        return False
    return antecedent.role is Role.NAME or antecedent.gender != pronoun.gender


def _is_in_reach(analysis: Analysis, name: Candidate, pronoun: Candidate) -> bool:
    """In `Ana viu-a`, the pronoun is not Ana."""
    forest = analysis.forest
    is_near = forest.sentence[pronoun.head] - forest.sentence[name.head] <= _REACH
    share_a_verb = function_of(forest, name).governor == function_of(forest, pronoun).governor
    return is_near and name.number in (None, pronoun.number) and not share_a_verb
