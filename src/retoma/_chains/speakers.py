"""Who speaks, and to whom, in quotations and in dialogue with dashes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple

from retoma._analysis.analysis import Analysis
from retoma._analysis.candidates import predicate_of
from retoma._chains.clustering import Link
from retoma._languages.pronouns import Role
from retoma._languages.words import SPEECH

_DASHES = frozenset(["-", "--", "–", "—", "―"])
_STOPS = frozenset([".", "!", "?", "…", "...", ":", "»", "”", '"'])
_SPEAKER_SCORE, _ADDRESSEE_SCORE = 0.88, 0.62  # How often each is right in AnCora and LitBank.
_REACH = 5  # Words between a speech and the verb that says who made it.


@dataclass
class _Turn:
    """What one person says in one paragraph. Speaker and addressee are candidates."""

    paragraph: int
    words: list[int] = field(default_factory=list)
    speaker: int | None = None
    addressee: int | None = None


class Attribution(NamedTuple):
    person: int
    """The candidate whom a pronoun stands for."""
    other: int | None
    """For an addressee, the speaker: someone else."""
    score: float


def attribute(analysis: Analysis) -> dict[int, Attribution]:
    """Return the singular pronouns of the first and second person whose referent is named."""
    if analysis.language.code == "en":  # Its corpora teach the ranker to do this.
        return {}
    pronouns = {
        candidate.head: i
        for i, candidate in enumerate(analysis.candidates)
        if candidate.person != "3"
        and candidate.number != "Plur"
        and candidate.role is not Role.ZERO
    }
    turns = list(_Dialogue(analysis).turns()) if pronouns else []
    for before, between, turn in zip(turns, turns[1:], turns[2:], strict=False):
        alternate = before.paragraph + 1 == between.paragraph == turn.paragraph - 1
        if alternate and turn.speaker is None:
            turn.speaker = before.speaker
    for a, b in pairwise(turns):
        if a.paragraph + 1 == b.paragraph:
            a.addressee = b.speaker if a.addressee is None else a.addressee
            b.addressee = a.speaker if b.addressee is None else b.addressee
    found = {}
    for turn in turns:
        for i in (pronouns[word] for word in turn.words if word in pronouns):
            speaks = analysis.candidates[i].person == "1"
            person = turn.speaker if speaks else turn.addressee
            if person is not None and person != i:
                score = _SPEAKER_SCORE if speaks else _ADDRESSEE_SCORE
                found[i] = Attribution(person, None if speaks else turn.speaker, score)
    return found


def join_speakers(
    links: Mapping[int, Link], attributed: Mapping[int, Attribution]
) -> dict[int, Link]:
    """Add the links that put each pronoun, which has none yet, in its person's chain.

    A pronoun may come before the name. It then opens the chain, and the name links to it.
    """
    joined = dict(links)

    def root(i: int) -> int:
        while i in joined:
            i = joined[i].antecedent
        return i

    for i, (person, other, score) in sorted(attributed.items()):
        first = root(person)
        if first != root(i) and (other is None or root(other) != first):
            if first < i:
                joined[i] = Link(person if person < i else first, score)
            else:
                joined[first] = Link(i, score)
    return joined


class _Dialogue:
    def __init__(self, analysis: Analysis) -> None:
        self._forest, self._text = analysis.forest, analysis.text
        self._quotes = analysis.quotes
        self._candidates = analysis.candidates
        self._by_head = {c.head: i for i, c in reversed(list(enumerate(analysis.candidates)))}

    def turns(self) -> Iterator[_Turn]:
        words = self._forest.words
        starts = [
            i
            for i, (a, b) in enumerate(pairwise(words), 1)
            if a.form in _STOPS and not {"\n", "\r"}.isdisjoint(self._text[a.end : b.start])
        ]
        for number, (start, end) in enumerate(pairwise([0, *starts, len(words)])):
            dashed = words[start].form in _DASHES
            turn = _Turn(number)
            for speech in self._dashed(start, end) if dashed else self._quoted(start, end):
                verb = self._verb(speech, end)
                speaker = None if verb is None else self._subject(verb)
                if verb is not None and speaker is not None:
                    if turn.speaker is not None:
                        yield turn
                        turn = _Turn(number)
                    turn.speaker, turn.addressee = speaker, self._listener(verb)
                turn.words += speech
                called = (i for i in speech if words[i].deprel == "vocative")
                turn.addressee = next((self._by_head.get(i) for i in called), turn.addressee)
            if turn.words and (dashed or turn.speaker is not None or turn.words[0] == start):
                yield turn

    def _dashed(self, start: int, end: int) -> Iterator[range]:
        """Each dash with a space beside it passes between speech and narration."""
        words = self._forest.words
        dashes = [
            i
            for i in range(start + 1, end - 1)
            if words[i].form in _DASHES and words[i - 1].end < words[i].start
        ]
        return (range(*span) for span in list(pairwise([start, *dashes, end]))[::2])

    def _quoted(self, start: int, end: int) -> Iterator[range]:
        for number, inside in groupby(range(start, end), self._quotes.__getitem__):
            if number:
                first, *rest = inside
                yield range(first, first + len(rest) + 1)

    def _verb(self, speech: range, end: int) -> int | None:
        """Find the verb that reports a speech: `— disse a Ana`, `a Ana disse:`."""
        words = self._forest.words
        after = range(speech.stop, min(speech.stop + _REACH + 2, end))
        tag = [i for i in after[1:] if words[i].form != ","]
        paused = {words[i].form for i in (speech.stop - 1, *after[:2])} & {*_DASHES, ",", "!", "?"}
        for i in tag if paused else ():
            if words[i].upos == "PUNCT":
                break
            opens = i == tag[0] and words[i].form.islower()
            if words[i].upos == "VERB" and (opens or words[i].lemma in SPEECH):
                return i
        if speech.start and words[speech.start - 1].form == ":":
            sentence = self._forest.sentence[speech.start - 1]
            for i in range(speech.start - 2, -1, -1):
                if self._forest.sentence[i] != sentence or self._quotes[i]:
                    break
                if words[i].upos == "VERB" and words[i].deprel in ("root", "conj", "parataxis"):
                    return i
        return None

    def _subject(self, verb: int) -> int | None:
        forest = self._forest
        heads = forest.dependents(predicate_of(forest, verb), "nsubj")
        # The parser may take a subject that follows its verb for an object.
        heads += [
            i
            for i in forest.dependents(verb, "obj")
            if i > verb and forest.words[i].semantic_class == "person"
        ]
        heads.append(verb)
        if forest.words[verb].deprel == "conj":
            heads += forest.dependents(forest.heads[verb], "nsubj")
        narrated = (head for head in heads if head in self._by_head and not self._quotes[head])
        return next((self._by_head[head] for head in narrated), None)

    def _listener(self, verb: int) -> int | None:
        forest = self._forest
        for head in forest.dependents(verb, "iobj", "obl", "obj"):
            if (i := self._by_head.get(head)) is not None:
                cases = {forest.words[c].form.lower() for c in forest.dependents(head, "case")}
                person = forest.words[head].semantic_class in ("person", None)
                if self._candidates[i].role is Role.DATIVE or (
                    person and cases & {"a", "para", "to"}
                ):
                    return i
        return None
