"""The features of each candidate alone.

A stored model names the features that it reads, so none is ever redefined: add a new name.
"""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import NamedTuple

from retoma._analysis.voices import Part
from retoma._languages import words
from retoma._languages.pronouns import Role
from retoma._ranker.description import Description
from retoma._syntax.parser import CLASSES

_ROLES = tuple(role for role in Role if role is not Role.PLACE)
_RELATIONS = (
    "nsubj", "nsubj:pass", "obj", "iobj", "obl", "obl:agent", "nmod", "appos", "conj", "root",
    "det", "compound", "ccomp", "advcl", "acl:relcl", "parataxis", "xcomp",
)  # fmt: skip
_DETERMINERS = ("definite", "indefinite", "demonstrative", "possessive", "quantifier", "numeral")
VERB_PERSONS = ("present", "either", "one")
_SETTINGS = ("label", "dash", "quote", "inner quote")
_FIRST_OR_THIRD = ("a", "sse", "quis", "soube", "trouxe")  # Endings, outside the present.
_POINTERS = {form: way for way, forms in words.POINTERS.items() for form in forms}
_NAMING_REACH = 2  # Words.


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


def _words_before_in_sentence(d: Description) -> int:
    return d.candidate.first - d.forest.sentence_starts[d.forest.sentence[d.head]]


def _setting(d: Description) -> str | None:
    """Say what marks the turn that holds a candidate."""
    if not d.turn:
        return None
    return (
        "inner quote" if d.turn.speech.parent is not None else d.turn.speech.marked_by.name.lower()
    )


def _part(d: Description) -> str | None:
    voices = d.analysis.voices
    if d.index in voices.parts:
        return voices.parts[d.index]
    if d.candidate.is_nominal and d.index in voices.denotes:
        return "address"
    return "a gente" if d.word.form.lower() == "gente" and d.determiner == "definite" else None


def _verb_persons(d: Description) -> str | None:
    """`tinha` and `quisesse` are of the first person as well as the third, whatever their tag."""
    if d.candidate.role is not Role.ZERO or d.candidate.number == "Plur":
        return None
    word = d.word
    plain_present = (word.feature("Tense"), word.feature("Mood")) == ("Pres", "Ind")
    either = word.feature("Mood") == "Sub" or word.form.lower().endswith(_FIRST_OR_THIRD)
    return "present" if plain_present else "either" if either else "one"


def _pointer(d: Description) -> str | None:
    forms = [word.form.lower() for word in (d.word, *d.dependents)]
    return next((_POINTERS[form] for form in forms if form in _POINTERS), None)


def _is_a_given_term(d: Description) -> bool:
    """`doravante denominada CONTRATADA`"""
    before = d.forest.words[max(d.candidate.first - _NAMING_REACH, 0) : d.candidate.first]
    return d.candidate.is_nominal and any(word.lemma in words.NAMING for word in before)


def _capitals(d: Description) -> str | None:
    if d.word.form.isupper():
        return "all"
    opens_sentence = d.head == d.forest.sentence_starts[d.forest.sentence[d.head]]
    return "first" if d.word.form.istitle() and not opens_sentence else None


def _sentence_mark(d: Description) -> str:
    return d.analysis.doc.sentences[d.forest.sentence[d.head]].words[-1].form


def _place_in_coordination(d: Description) -> str | None:
    if d.relation == "conj":
        return "later"
    return "first" if d.coordination and d.candidate.role is not Role.JOINED else None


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
    "inside_name": flag(lambda d: d.forest.is_inside_name(d.head)),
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
    "setting": one_of(_SETTINGS, _setting),
    "part": one_of((*Part, "address", "a gente"), _part),
    "verb_persons": one_of(VERB_PERSONS, _verb_persons),
    "sentence_mark": one_of(("?", "!", ":"), _sentence_mark),
    "pointer": one_of(tuple(words.POINTERS), _pointer),
    "given_term": flag(_is_a_given_term),
    "capitals": one_of(("first", "all"), _capitals),
    "place_in_coordination": one_of(("first", "later"), _place_in_coordination),
    "after_verb": flag(lambda d: d.head > d.clause),
    "own_voice_lately": binned((0, 1, 3), lambda d: d.first_persons_lately),
    "hearer_lately": binned((0, 1, 3), lambda d: d.second_persons_lately),
    "sentences_in_text": binned((2, 5, 12), lambda d: len(d.analysis.doc.sentences)),
    "guessed_speaker": flag(lambda d: d.index in d.analysis.voices.actors),
}
