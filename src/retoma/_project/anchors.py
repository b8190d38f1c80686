"""The tokens by which a mention can be recognised in another language.

Its own words often have no translation, as when a subject is dropped. So a mention is also known
by its slot, and by the words that it fills that slot for.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from retoma._analysis.analysis import EncodedAnalysis
from retoma._analysis.candidates import Candidate, function_of, predicate_of
from retoma._analysis.forest import SUBJECTS, Forest
from retoma._languages.pronouns import Role

_OBJECTS = ("obj", "iobj")
_AUXILIARIES = ("aux", "aux:pass", "cop")
_GENITIVE_MARKS = ("de", "of", "'s", "'")
_SHARES_SUBJECT = ("conj", "xcomp", "advcl")
_OPEN_VERBLESS_CLAUSE = ("while", "although", "though", "whilst")  # `while asleep`
_INFLECTED = re.compile(r"[aeiíoô]r(es|mos|des|em)$")
_AGREEMENT = {"es": ("2", "Sing"), "mos": ("1", "Plur"), "des": ("2", "Plur"), "em": ("3", "Plur")}
"""The person and number that each ending of a Portuguese infinitive shows."""


class Slot(Enum):
    """A grammatical function, coarse enough to survive translation."""

    SUBJECT = auto()
    OBJECT = auto()
    OWNER = auto()


@dataclass(frozen=True, kw_only=True)
class Anchor:
    candidate: Candidate
    index: int | None
    """Among the candidates of the analysis. None for a subject that only projection knows of."""
    own: list[int]
    """The tokens of its head, and then of the rest of its name."""
    slot: Slot | None
    governors: list[int]
    """The tokens that it fills the slot for."""
    implied: bool = False
    """It is stated for another verb, as the subject of `left` is in `Ana came and left`."""
    unmarked: bool = False
    """Nothing in the text shows it, as for the subject of `depois de perder`."""

    @property
    def token(self) -> int:
        return (self.own or self.governors)[0]


def candidate_anchors(analysis: EncodedAnalysis) -> Iterator[Anchor]:
    forest = analysis.forest
    for index, candidate in enumerate(analysis.candidates):
        governor, slot = function_of(forest, candidate).governor, _slot(forest, candidate)
        own = [candidate.head, *(forest.name(candidate.head) if candidate.is_nominal else ())]
        governors = _verb_group(forest, governor) if slot is Slot.SUBJECT else [governor]
        yield Anchor(
            candidate=candidate,
            index=index,
            own=analysis.tokens[own].tolist(),
            slot=slot,
            governors=analysis.tokens[governors].tolist(),
        )


def _slot(forest: Forest, candidate: Candidate) -> Slot | None:
    relation = function_of(forest, candidate).relation
    marks = {forest.words[child].form for child in forest.children[candidate.head]}
    is_genitive = relation == "nmod" and not marks.isdisjoint(_GENITIVE_MARKS)
    if candidate.role is Role.POSSESSIVE or is_genitive:
        return Slot.OWNER
    # The parser takes many an `it` that refers for an expletive.
    if relation in SUBJECTS or (relation == "expl" and candidate.gender == "Neut"):
        return Slot.SUBJECT
    around = forest.words[candidate.first - 1 : candidate.last + 2]
    if around and (around[0].form, around[-1].form, around[-1].deprel) == ("for", "to", "mark"):
        return Slot.SUBJECT  # `for them to come`
    if relation in _OBJECTS or (relation == "obl" and not candidate.is_nominal):
        return Slot.OBJECT
    return None


def _verb_group(forest: Forest, predicate: int) -> list[int]:
    """Return a predicate with its auxiliaries, and the verbs whose subject it controls."""
    words = [predicate, *forest.dependents(predicate, *_AUXILIARIES)]
    if not forest.dependents(predicate, "obj"):
        words += forest.dependents(predicate, "xcomp")
    return words


def implied_subjects(analysis: EncodedAnalysis) -> Iterator[Anchor]:
    """A verb that shares its subject with the verb above may have its own in the translation."""
    forest = analysis.forest
    zeros = {
        predicate_of(forest, candidate.head): index
        for index, candidate in enumerate(analysis.candidates)
        if candidate.role is Role.ZERO
    }
    for i, word in enumerate(forest.words):
        if i in zeros or forest.dependents(i, *SUBJECTS):
            continue
        if forest.is_predicate(i):
            index = _subject(analysis, i, zeros)
        elif word.upos != "DET" and forest.words[i - 1].form.lower() in _OPEN_VERBLESS_CLAUSE:
            index = _subject(analysis, forest.clause(i), zeros)
        else:
            continue
        if index is not None:
            yield Anchor(
                candidate=analysis.candidates[index],
                index=index,
                own=[],
                slot=Slot.SUBJECT,
                governors=analysis.tokens[_verb_group(forest, i)].tolist(),
                implied=True,
            )


def _subject(analysis: EncodedAnalysis, predicate: int, zeros: dict[int, int]) -> int | None:
    """Return the candidate that is understood as a predicate's subject."""
    forest, by_head = analysis.forest, analysis.by_head
    while True:
        relation, above = forest.words[predicate].deprel, forest.heads[predicate]
        if stated := forest.dependents(predicate, *SUBJECTS):
            is_relative_pronoun = relation == "acl:relcl" and stated[0] not in by_head
            return by_head.get(above if is_relative_pronoun else stated[0])
        if predicate in zeros or relation not in _SHARES_SUBJECT or above == predicate:
            return zeros.get(predicate)
        if relation == "xcomp" and (objects := forest.dependents(above, *_OBJECTS)):
            return by_head.get(objects[0])
        predicate = above


def loose_subjects(analysis: EncodedAnalysis) -> Iterator[Anchor]:
    """Yield the verbs that are no candidates, but drop a subject if the source shows one."""
    if not analysis.language.drops_subjects:
        return
    forest = analysis.forest
    for i, word in enumerate(forest.words):
        if word.upos not in ("VERB", "AUX") or i in analysis.by_head:
            continue
        if not _may_drop_subject(forest, i):
            continue
        ending = _infinitive_ending(forest, i)
        person, number = _AGREEMENT[ending] if ending else ("3", "Sing")
        is_finite = word.feature("VerbForm") == "Fin"
        if is_finite:
            person, number = word.feature("Person") or person, word.feature("Number") or number
        span = word.start, word.end
        zero = Candidate(
            head=i,
            first=i,
            last=i,
            span=span,
            head_span=span,
            role=Role.ZERO,
            person=person,
            number=number,
        )
        yield Anchor(
            candidate=zero,
            index=None,
            own=[int(analysis.tokens[i])],
            slot=Slot.SUBJECT,
            governors=analysis.tokens[_verb_group(forest, predicate_of(forest, i))].tolist(),
            unmarked=not is_finite and not ending,
        )


def _may_drop_subject(forest: Forest, verb: int) -> bool:
    predicate = predicate_of(forest, verb)
    subjects = forest.dependents(predicate, *SUBJECTS)
    form = forest.words[verb].feature("VerbForm")
    if form == "Fin":
        # With no subject to find, the parser often takes `se` for one.
        return [forest.words[subject].form.lower() for subject in subjects] == ["se"]
    if form != "Inf" or subjects:
        return False
    # Of `ter sido visto`, the first verb is the one that agrees with the subject.
    if verb != min([predicate, *forest.dependents(predicate, *_AUXILIARIES)]):
        return False
    governor = forest.words[forest.heads[predicate]]
    is_controlled = forest.words[predicate].deprel == "xcomp" and governor.upos != "ADV"
    is_introduced = bool(forest.dependents(predicate, "mark", "case"))
    return bool(_infinitive_ending(forest, verb)) or (is_introduced and not is_controlled)


def _infinitive_ending(forest: Forest, verb: int) -> str | None:
    word = forest.words[verb]
    ending = _INFLECTED.search(word.form.lower())
    return ending[1] if ending and word.feature("VerbForm") == "Inf" else None
