"""Everything in a parsed text that might be a mention."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import regex

from retoma._analysis.forest import SUBJECTS, Forest
from retoma._document import Kind, Sentence, Span
from retoma._languages.facts import Language
from retoma._languages.pronouns import Pronoun, Role
from retoma._languages.words import PLACE_ADVERBS, POINTERS

_NOMINAL_RELATIONS = ("nsubj", "nsubj:pass", "obj", "iobj", "obl", "obl:agent", "nmod", "appos")
_EMOJI = regex.compile(r"(?![©®™])[\p{Extended_Pictographic}\p{Regional_Indicator}]")
_POINTING = POINTERS["same"] | POINTERS["former"] | POINTERS["latter"]
_ARTICLES = ("o", "a", "os", "as")
_STOPS = (",", ";", ":", ".", "!", "?", "...", "…")
_ONLY_FIRST_PERSON = ("o", "i", "ou")
"""Endings with which a noun that the parser takes for the subject is something else."""
_KINDS: dict[Role, Kind] = {
    Role.NAME: "name",
    Role.NOUN: "noun",
    Role.JOINED: "noun",
    Role.POSSESSIVE: "possessive",
    Role.DEMONSTRATIVE: "demonstrative",
    Role.ZERO: "zero",
    Role.PLACE: "demonstrative",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Candidate:
    """`head`, `first` and `last` are words of a `Forest`."""

    head: int
    first: int
    last: int
    span: Span
    head_span: Span
    role: Role
    person: str = "3"
    gender: str | None = None
    number: str | None = None
    is_label: bool = False
    """Whether it is the name of a speaker before their turn."""

    @property
    def kind(self) -> Kind:
        return _KINDS.get(self.role, "pronoun")

    @property
    def is_dropped_speaker(self) -> bool:
        """A dropped `eu`, `tu` or `nós`."""
        return self.role is Role.ZERO and self.person != "3"

    @property
    def is_nominal(self) -> bool:
        return self.role in (Role.NAME, Role.NOUN, Role.JOINED)


def find_candidates(
    forest: Forest, language: Language, given: Sequence[Sentence] = ()
) -> list[Candidate]:
    """Return the candidates by start, the longer first. No two have the same offsets.

    Where the input came with its own words, in `given`, candidates cover whole ones.
    """
    found = [c for i in range(len(forest.words)) for c in _at(forest, i, language)]
    if spans := sorted((word.start, word.end) for sentence in given for word in sentence.words):
        starts, ends = zip(*spans, strict=True)

        def widen(span: Span) -> Span:
            touched = spans[bisect_right(ends, span[0]) : bisect_left(starts, span[1])] or [span]
            return touched[0][0], touched[-1][1]

        found = [replace(c, span=widen(c.span), head_span=widen(c.head_span)) for c in found]
    return sorted({c.span: c for c in found}.values(), key=lambda c: (c.span[0], -c.span[1]))


def is_emoji(form: str) -> bool:
    return not form.isalnum() and bool(_EMOJI.match(form))


def _at(forest: Forest, i: int, language: Language) -> Iterator[Candidate]:
    word = forest.words[i]
    if is_emoji(word.form):
        return

    def candidate(role: Role, first: int = i, last: int = i) -> Candidate:
        while is_emoji(forest.words[first].form):
            first += 1
        while is_emoji(forest.words[last].form):
            last -= 1
        final = forest.words[last]
        # A phrase does not end between a verb and its clitic.
        end = final.token[1] if first < last and final.token else final.end
        return Candidate(
            head=i,
            first=first,
            last=last,
            span=(forest.words[first].start, end),
            head_span=(word.start, word.end),
            role=role,
            gender=word.feature("Gender"),
            number=word.feature("Number"),
        )

    if pronoun := _pronoun(forest, i, language):
        phrase = (
            forest.phrase(i) if pronoun.role in (Role.DEMONSTRATIVE, Role.INDEFINITE) else (i, i)
        )
        single = replace(candidate(pronoun.role, *phrase), **pronoun._asdict())
    elif _is_nominal(forest, i):
        single = candidate(Role.NAME if word.upos == "PROPN" else Role.NOUN, *forest.phrase(i))
        articles = (forest.words[d].feature("Gender") for d in forest.dependents(i, "det"))
        single = replace(single, gender=next(filter(None, articles), single.gender))
    elif language.code == "pt" and _points_back(forest, i):
        like = language.pronouns[forest.words[i - 1].form.lower()]  # The article is spelled as one.
        single = replace(candidate(Role.NOUN, i - 1), gender=like.gender, number=like.number)
    elif word.upos == "ADV" and language.code == "pt" and word.form.lower() in PLACE_ADVERBS:
        yield candidate(Role.PLACE)
        return
    else:
        if language.drops_subjects and _lacks_subject(forest, i):
            predicate = forest.words[predicate_of(forest, i)]
            agrees = predicate.upos == "ADJ" or predicate.feature("VerbForm") == "Part"
            agrees = agrees and word.deprel != "aux"  # `tinha saído` agrees with nothing.
            gender = predicate.feature("Gender") if agrees else None
            yield replace(candidate(Role.ZERO), gender=gender, person=word.feature("Person") or "3")
        return
    oblique = single.role is Role.POSSESSIVE or (pronoun and forest.dependents(i, "case"))
    if (conjuncts := forest.conjuncts(i)) and not oblique:
        genders = {forest.words[member].feature("Gender") for member in (i, *conjuncts)}
        joined = candidate(Role.JOINED, *forest.phrase(i, joined=True))
        yield replace(joined, number="Plur", gender="Masc" if "Masc" in genders else single.gender)
    yield single


def _pronoun(forest: Forest, i: int, language: Language) -> Pronoun | None:
    word = forest.words[i]
    form = word.form.lower()
    pronoun = language.pronouns.get(form)
    if not pronoun or word.deprel in ("fixed", "flat:name") or word.upos in ("PROPN", "NOUN"):
        return None
    if pronoun.role is Role.POSSESSIVE:
        return (
            pronoun._replace(role=Role.PERSONAL)
            if form == "her" and word.deprel != "det"
            else pronoun
        )
    enclitic = word.token is not None and word.start > word.token[0]
    if enclitic and language.code == "pt" and form == "nos" and word.feature("Person") == "3":
        return language.pronouns["os"]  # After a nasal, `os` is spelled so: `viram-nos`.
    if enclitic or (
        pronoun.role in (Role.PERSONAL, Role.DATIVE, Role.REFLEXIVE) and word.upos == "PRON"
    ):
        return pronoun
    if pronoun.role is Role.REFLEXIVE and word.upos == "ADV":
        return pronoun  # `consigo`, where the parser kept it whole.
    if pronoun.role is Role.DEMONSTRATIVE and language.code == "pt" and _has_no_noun(forest, i):
        return pronoun
    if word.upos not in ("PRON", "NUM") or word.deprel in ("det", "nummod"):
        return None
    if word.feature("PronType") in ("Rel", "Int"):
        return None
    if pronoun.role is Role.ACCUSATIVE and (
        forest.children[i] or forest.words[forest.heads[i]].upos not in ("VERB", "AUX", "ADJ")
    ):
        return None  # `o que`, `a de ontem`
    return pronoun


def _has_no_noun(forest: Forest, i: int) -> bool:
    """Match `a filha deste,` and `disse este sorrindo`, which the parser takes for determiners."""
    word = forest.words[i]
    if word.upos == "DET":
        return word.deprel in _NOMINAL_RELATIONS
    ends_phrase = i + 1 == len(forest.words) or forest.words[i + 1].form in _STOPS
    return word.upos == "PRON" and ends_phrase


def _is_nominal(forest: Forest, i: int) -> bool:
    word = forest.words[i]
    if word.deprel in ("flat", "flat:name", "fixed") or forest.is_bound_name(i):
        return False
    if word.upos in ("NOUN", "PROPN"):
        head = forest.heads[i]
        title = word.deprel == "nmod" and i < head and not forest.dependents(i, "case")  # `Mr`
        return not (title or word.deprel == "compound") or forest.words[head].upos == "NOUN"
    return word.deprel in _NOMINAL_RELATIONS and (
        word.upos == "NUM"
        or (word.upos in ("ADJ", "X", "SYM") and bool(forest.dependents(i, "det", "nummod")))
    )


def _points_back(forest: Forest, i: int) -> bool:
    """`o mesmo` and `a primeira` with no noun, whatever the parser makes of them."""
    word = forest.words[i]
    if (
        word.form.lower() not in _POINTING
        or not i
        or forest.words[i - 1].form.lower() not in _ARTICLES
    ):
        return False
    return word.deprel != "fixed" and forest.words[forest.heads[i]].upos not in ("NOUN", "PROPN")


def predicate_of(forest: Forest, verb: int) -> int:
    """Return the word that would govern the verb's subject."""
    auxiliary = forest.words[verb].deprel in ("aux", "aux:pass", "cop")
    return forest.heads[verb] if auxiliary else verb


class Function(NamedTuple):
    """The word that a candidate depends on, and how."""

    governor: int
    relation: str | None


def function_of(forest: Forest, candidate: Candidate) -> Function:
    if candidate.role is Role.ZERO:
        return Function(predicate_of(forest, candidate.head), "nsubj")
    return Function(forest.heads[candidate.head], forest.words[candidate.head].deprel)


def _lacks_subject(forest: Forest, i: int) -> bool:
    word = forest.words[i]
    if word.feature("VerbForm") != "Fin" or word.feature("Mood") == "Imp" or word.deprel == "fixed":
        return False
    subjects = forest.dependents(predicate_of(forest, i), *SUBJECTS, "csubj")
    if word.feature("Person") == "1" and word.form.lower().endswith(_ONLY_FIRST_PERSON):
        return all(forest.words[s].upos != "PRON" and not forest.conjuncts(s) for s in subjects)
    return not subjects
