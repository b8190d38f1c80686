"""The features of an anaphor and a whole chain, which a ranker of pairs cannot see.

A stored model names the features that it reads, so none is ever redefined: add a new name.
"""

import math
from collections import Counter
from collections.abc import Callable
from functools import partial

from retoma._ranker.facts import Facts
from retoma._ranker.growing import FIRST, PERSON, SECOND, THIRD, Option
from retoma._ranker.settings import GROUPS

_LEAST = 1e-4  # Probabilities are kept this far from 0 and 1.


def logit(probability: float) -> float:
    bounded = min(max(probability, _LEAST), 1 - _LEAST)
    return math.log(bounded / (1 - bounded))


def has_another_name(name: frozenset[int], names: set[frozenset[int]]) -> bool:
    """`Tiago Reis` is not the `Reis` who is also `Paulo Reis`."""
    if not name or any(name <= other for other in names):
        return False
    return any(not other <= name for other in names)


def _share(counts: Counter[int], value: int) -> float:
    return counts[value] / (counts.total() or 1)


def _share_against(counts: Counter[int], value: int) -> float:
    return 1 - _share(counts, value) if value and counts else 0


def _any_lately(holds: Callable[[Facts, Facts], bool]) -> Callable[[Option], float]:
    return lambda o: any(holds(o.anaphor, member) for member in o.chain.latest)


def _has_other_modifiers(o: Option) -> bool:
    own, theirs = o.anaphor.modifiers, o.chain.modifiers.get(o.anaphor.lemma)
    return bool(own and theirs and not own & theirs)


def _has_other_numerals(o: Option) -> bool:
    theirs = o.chain.numerals.get(o.anaphor.lemma)
    return bool(o.anaphor.numeral and theirs and o.anaphor.numeral not in theirs)


def _is_in_group(group: str, o: Option) -> bool:
    return o.group == group


CHAIN_FEATURES: dict[str, Callable[[Option], float]] = {
    "total": lambda o: logit(o.total),
    "best": lambda o: logit(o.best),
    "unlinked": lambda o: logit(o.unlinked),
    "rival": lambda o: logit(o.rival),
    "lead": lambda o: o.total - o.rival,
    **{group: partial(_is_in_group, group) for group in GROUPS},
    "size": lambda o: math.log(len(o.chain.members)),
    "sentences_since": lambda o: math.log1p(abs(o.anaphor.sentence - o.chain.members[-1].sentence)),
    "lately_subject": _any_lately(lambda a, m: bool(m.subject) and a.sentence - m.sentence <= 1),
    "chain_has_name": lambda o: bool(o.chain.names),
    "chain_has_noun": lambda o: bool(o.chain.lemmas),
    "chain_heads": lambda o: math.log1p(len(o.chain.lemmas)),
    "chain_of_person": lambda o: _share(o.chain.classes, PERSON),
    "chain_takes_part": lambda o: 1 - _share(o.chain.persons, THIRD),
    "antecedent_is_nominal": lambda o: o.antecedent_facts.is_nominal,
    "anaphor_has_name": lambda o: bool(o.anaphor.name),
    "anaphor_is_person": lambda o: o.anaphor.semantic_class == PERSON,
    "anaphor_takes_part": lambda o: o.anaphor.person != THIRD,
    "head_in_chain": lambda o: o.anaphor.is_nominal and o.anaphor.lemma in o.chain.lemmas,
    "share_of_head": lambda o: _share(o.chain.lemmas, o.anaphor.lemma),
    "name_in_chain": lambda o: o.anaphor.name in o.chain.names,
    "another_name": lambda o: has_another_name(o.anaphor.name, o.chain.names),
    "another_person": lambda o: has_another_name(o.anaphor.name, o.chain.personal_names),
    "other_gender": lambda o: _share_against(o.chain.genders, o.anaphor.gender),
    "other_number": lambda o: _share_against(o.chain.numbers, o.anaphor.number),
    "other_class": lambda o: _share_against(o.chain.classes, o.anaphor.semantic_class),
    "other_modifiers": _has_other_modifiers,
    "other_numerals": _has_other_numerals,
    "chain_is_speaker": lambda o: _share(o.chain.denotes, o.anaphor.voice),
    "chain_is_hearer": lambda o: _share(o.chain.denotes, o.anaphor.hearer),
    "same_participant": lambda o: _share(o.chain.denotes, o.anaphor.denotes),
    "other_participant": lambda o: _share_against(o.chain.denotes, o.anaphor.denotes),
    "other_person_in_voice": _any_lately(
        lambda a, m: a.voice == m.voice and {a.person, m.person} == {FIRST, SECOND}
    ),
    "same_governor": _any_lately(lambda a, m: a.governor == m.governor),
    "inside_member": _any_lately(lambda a, m: m.head <= a.head <= m.last),
    "same_coordination": _any_lately(lambda a, m: a.coordination == m.coordination > 0),
}
