"""Find each candidate's counterpart in a translation, by its words or else by its slot."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from retoma._analysis.analysis import EncodedAnalysis
from retoma._document import Span
from retoma._languages.pronouns import Role
from retoma._project.agreement import clash, differ_in_person
from retoma._project.aligned import AlignedPair, WordLinks
from retoma._project.anchors import (
    Anchor,
    Slot,
    candidate_anchors,
    implied_subjects,
    loose_subjects,
)

_FAINTEST = 0.05  # The weakest word link, and the weakest match, that counts at all.

# How much a link between two governors says of what depends on them.
_SAME_SLOT = 0.8
_NOUN_IN_SAME_SLOT = 0.4  # A noun that is the counterpart mostly has a word link of its own.
_OTHER_SLOT = 0.6

# Factors, by which one kind of match yields to a better one.
_NOT_THE_HEAD = 0.9
_IMPLIED = 0.9
_LOOSE = 0.85
_PART_OF_COORDINATION = 0.5
_CLASH = 0.6


class Counterpart(NamedTuple):
    source: int
    target: int
    confidence: float
    implied: bool
    """The source only implies the mention, as the subject of `saiu` in `Ana came and left`."""


class LooseSubject(NamedTuple):
    """A source candidate that became the subject of a verb that is no candidate."""

    source: int
    verb: Span
    confidence: float
    implied: bool


class Counterparts:
    def __init__(
        self, aligned: AlignedPair, source: EncodedAnalysis, target: EncodedAnalysis
    ) -> None:
        self.found: list[Counterpart] = []
        self.loose: list[LooseSubject] = []
        self.losses = dict.fromkeys(
            range(len(source.candidates)), "its sentence has no translation"
        )
        """Why each candidate would have no counterpart."""
        ours = _by_token([*candidate_anchors(source), *implied_subjects(source)])
        theirs = _by_token([*candidate_anchors(target), *loose_subjects(target)])
        for rows, columns, links in aligned.words(_FAINTEST):
            anchors = [anchor for token in rows for anchor in ours.get(token, ())]
            choices = [anchor for token in columns for anchor in theirs.get(token, ())]
            self._match(anchors, choices, links)

    def _match(
        self, anchors: Sequence[Anchor], choices: Sequence[Anchor], links: WordLinks
    ) -> None:
        """Pair the anchors of linked sentences one to one, the surest pair first."""
        matches, known_by = [], _known_by(choices)
        for n, anchor in enumerate(anchors):
            reach = _Reach(_linked(links, anchor.own), _linked(links, anchor.governors))
            near = {m for token in (*reach.own, *reach.governors) for m in known_by.get(token, ())}
            scores = {m: _score(anchor, choices[m], reach) for m in near}
            own = [
                (score * _fit(anchor, choices[m]), score, n, m)
                for m, score in scores.items()
                if score >= _FAINTEST
            ]
            matches += own
            if anchor.index is not None and not anchor.implied:
                self.losses[anchor.index] = _loss(anchor, reach, had_match=bool(own))
        placed, taken = set(), set()
        for _, score, n, m in sorted(matches, reverse=True):
            if n not in placed and m not in taken:
                placed.add(n)
                taken.add(m)
                self._add(anchors[n], choices[m], min(score, 1))

    def _add(self, anchor: Anchor, choice: Anchor, confidence: float) -> None:
        assert anchor.index is not None
        if choice.index is None:
            verb = choice.candidate.span
            self.loose.append(LooseSubject(anchor.index, verb, confidence, anchor.implied))
        else:
            self.found.append(Counterpart(anchor.index, choice.index, confidence, anchor.implied))


def _linked(links: WordLinks, tokens: Iterable[int]) -> dict[int, float]:
    """Return the target tokens that any of these is linked to, each with its best probability."""
    best: dict[int, float] = {}
    for token in tokens:
        for partner, probability in links.get(token, {}).items():
            best[partner] = max(probability, best.get(partner, 0))
    return best


def _known_by(choices: Sequence[Anchor]) -> dict[int, list[int]]:
    """List each choice under its tokens. With no link to any of them, it would score nothing."""
    found = defaultdict(list)
    for m, choice in enumerate(choices):
        for token in (*choice.own, *choice.governors):
            found[token].append(m)
    return found


class _Reach(NamedTuple):
    """Where the tokens of a source anchor are linked to."""

    own: Mapping[int, float]
    governors: Mapping[int, float]


def _score(anchor: Anchor, choice: Anchor, reach: _Reach) -> float:
    ours, theirs = anchor.candidate, choice.candidate
    if choice.unmarked and (anchor.implied or clash(ours, theirs)):
        return 0
    by_slot = _by_slot(anchor, choice, reach)
    if anchor.implied:
        score = 0 if theirs.is_nominal else by_slot * _IMPLIED
    else:
        score = 1 - (1 - _by_words(anchor, choice, reach)) * (1 - by_slot)
        if (ours.role is Role.JOINED) != (theirs.role is Role.JOINED):
            score *= _PART_OF_COORDINATION
    return score * _LOOSE if choice.index is None else score


def _fit(anchor: Anchor, choice: Anchor) -> float:
    """A match that disagrees waits for better ones, but stands if there are none."""
    ours, theirs = anchor.candidate, choice.candidate
    # A written pronoun has the number of its noun, which a translation is free to change.
    is_doubtful = Role.ZERO in (ours.role, theirs.role) or differ_in_person(ours, theirs)
    return _CLASH if is_doubtful and clash(ours, theirs) else 1


def _by_words(anchor: Anchor, choice: Anchor, reach: _Reach) -> float:
    ours, theirs = anchor.candidate, choice.candidate
    # A verb's own link says nothing of a noun, or of a pronoun that is not its subject.
    fits_a_verb = anchor.slot is choice.slot and not (ours.is_nominal or theirs.is_nominal)
    if Role.ZERO in (ours.role, theirs.role) and not fits_a_verb:
        return 0
    head, *rest = (reach.own.get(token, 0) for token in choice.own)
    best = max([head, *rest])
    return best if best == head else best * _NOT_THE_HEAD


def _by_slot(anchor: Anchor, choice: Anchor, reach: _Reach) -> float:
    if anchor.slot is None or choice.slot is None:
        return 0
    link = max(reach.governors.get(token, 0) for token in choice.governors)
    if anchor.slot is not choice.slot:
        return link * _OTHER_SLOT if link and _may_change_slot(anchor, choice) else 0
    if choice.candidate.is_nominal and anchor.candidate.role is not Role.ZERO:
        return link * _NOUN_IN_SAME_SLOT
    return link * _SAME_SLOT


def _may_change_slot(anchor: Anchor, choice: Anchor) -> bool:
    """A translation may change the voice, or turn a noun into a verb.

    So `he was arrested` gives `prenderam-no`, `I liked it` gives `agradou-me`, and `after his
    arrival` gives `depois que chegou`. Word links show that for nouns, and seldom for pronouns.
    """
    ours, theirs = anchor.candidate, choice.candidate
    if ours.is_nominal or theirs.is_nominal or anchor.implied or choice.unmarked:
        return False
    is_alike = ours.person == theirs.person and not clash(ours, theirs)
    return is_alike and Slot.SUBJECT in (anchor.slot, choice.slot)


def _loss(anchor: Anchor, reach: _Reach, *, had_match: bool) -> str:
    if had_match:
        return "its counterpart went to another mention"
    if anchor.candidate.role is Role.POSSESSIVE:
        return "the possessive became an article, or nothing"
    return "it became something other than a mention" if reach.own else "its head has no word link"


def _by_token(anchors: Iterable[Anchor]) -> dict[int, list[Anchor]]:
    found = defaultdict(list)
    for anchor in anchors:
        found[anchor.token].append(anchor)
    return found
