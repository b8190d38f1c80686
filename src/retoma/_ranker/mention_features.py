"""The features of each candidate alone.

A stored model names the features that it reads, so none is ever redefined: add a new name.
"""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import NamedTuple

from retoma._languages import words
from retoma._languages.pronouns import Role
from retoma._ranker.description import Description
from retoma._syntax.parser import CLASSES

_ROLES = tuple(Role)
_RELATIONS = (
    "nsubj", "nsubj:pass", "obj", "iobj", "obl", "obl:agent", "nmod", "appos", "conj", "root",
    "det", "compound", "ccomp", "advcl", "acl:relcl", "parataxis", "xcomp",
)  # fmt: skip
_DETERMINERS = ("definite", "indefinite", "demonstrative", "possessive", "quantifier", "numeral")


class MentionFeature(NamedTuple):
    size: int
    """The number of its values, which run from zero."""
    value: Callable[[Description], int]


def one_of(values: Sequence[str], read: Callable[[Description], str | None]) -> MentionFeature:
    """Number the values from one. Any other is zero."""
    numbers: dict[str | None, int] = {value: n for n, value in enumerate(values, 1)}
    return MentionFeature(len(values) + 1, lambda d: numbers.get(read(d), 0))


def binned(limits: Sequence[int], count: Callable[[Description], int]) -> MentionFeature:
    """Each limit is the highest count of a bin."""
    return MentionFeature(len(limits) + 1, lambda d: bisect_left(limits, count(d)))


def flag(holds: Callable[[Description], bool]) -> MentionFeature:
    return MentionFeature(2, holds)


def _modification(d: Description) -> int:
    adjective, phrase = "amod" in d.relations, "nmod" in d.relations
    clause = "acl" in d.relations or "acl:relcl" in d.relations
    return adjective + 2 * phrase + 4 * clause


def _contrast(d: Description) -> str | None:
    if d.dependent_lemmas & words.SAME:
        return "same"
    return "other" if d.dependent_lemmas & words.OTHER else None


def _preposition(d: Description) -> str | None:
    if "case" not in d.relations:
        return None
    return "genitive" if d.dependent_lemmas & {"de", "of", "'s"} else "other"


def _impersonal(d: Description) -> int:
    clause = [d.forest.words[child] for child in d.forest.children[d.clause]]
    has_se = any(word.form.lower() == "se" and word.upos == "PRON" for word in clause)
    verb = d.word if d.candidate.role is Role.ZERO else d.forest.words[d.clause]
    return has_se + 2 * (verb.lemma in words.EXISTENTIAL)


def _is_inside_name(d: Description) -> bool:
    governor = d.forest.heads[d.head]
    return governor != d.head and d.head in d.forest.name(governor)


def _words_before_in_sentence(d: Description) -> int:
    return d.candidate.first - d.forest.sentence_starts[d.forest.sentence[d.head]]


MENTION_FEATURES = {
    "role": one_of(_ROLES, lambda d: d.candidate.role),
    "person": one_of(("1", "2", "3"), lambda d: d.candidate.person),
    "gender": one_of(("Masc", "Fem", "Neut"), lambda d: d.candidate.gender),
    "number": one_of(("Sing", "Plur"), lambda d: d.candidate.number),
    "determiner": one_of(_DETERMINERS, lambda d: d.determiner),
    "relation": one_of(_RELATIONS, lambda d: d.relation),
    "clause_relation": one_of(_RELATIONS, lambda d: d.forest.words[d.clause].deprel),
    "class": one_of(CLASSES, lambda d: d.word.semantic_class),
    "name_length": binned((0, 1, 2), lambda d: len(d.name)),
    "inside_name": flag(_is_inside_name),
    "length": binned((0, 1, 2, 4, 8), lambda d: d.candidate.last - d.candidate.first),
    "modification": MentionFeature(8, _modification),
    "contrast": one_of(("same", "other"), _contrast),
    "preposition": one_of(("other", "genitive"), _preposition),
    "depth": binned((0, 1, 2, 4), lambda d: d.forest.depth(d.governor)),
    "place_in_sentence": binned((1, 5, 15), _words_before_in_sentence),
    "place_in_text": binned((0, 1, 3, 8), lambda d: d.forest.sentence[d.head]),
    "quoted": flag(lambda d: d.analysis.quotes[d.head] > 0),
    "speech": flag(lambda d: d.forest.words[d.governor].lemma in words.SPEECH),
    "predicate": flag(lambda d: d.is_predicate),
    "impersonal": MentionFeature(4, _impersonal),
    "repeats_before": binned((0, 1, 2, 5), lambda d: d.repeats_before),
    "repeats": binned((1, 2, 4, 8), lambda d: d.repeats),
}
