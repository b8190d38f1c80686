"""Find each candidate's counterpart in a translation.

Word links settle most. They fail where one language has no word for a mention, as when a subject
is dropped. So a mention is also known by its function, and the word that it has that function for.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from retoma._analysis.analysis import EncodedAnalysis
from retoma._analysis.candidates import Candidate, predicate_of
from retoma._arrays import Floats
from retoma._languages.pronouns import Role
from retoma._project.aligned import AlignedPair

_FUNCTIONS = {"nsubj": "subject", "nsubj:pass": "subject", "obj": "object", "iobj": "object"}
_BY_FUNCTION = 0.8
_NOUNS_BY_FUNCTION = 0.4
_FAINTEST = 0.05


class Counterpart(NamedTuple):
    source: int
    target: int
    confidence: float
    implied: bool
    """The source only implies the mention, as the subject of `saiu` in `Ana came and left`."""


@dataclass(frozen=True)
class _Anchor:
    """The tokens by which a mention can be recognised."""

    index: int
    candidate: Candidate
    own: list[int]
    function: str | None
    governors: list[int]
    implied: bool = False


class Counterparts:
    def __init__(
        self, aligned: AlignedPair, source: EncodedAnalysis, target: EncodedAnalysis
    ) -> None:
        ours = _by_token([*_anchors(source), *_implied_subjects(source)])
        theirs = _by_token(list(_anchors(target)))
        self.found: list[Counterpart] = []
        self.losses = dict.fromkeys(
            range(len(source.candidates)), "its sentence has no translation"
        )
        """Why each candidate would have no counterpart."""
        for rows, columns, links in aligned.words():
            anchors = [anchor for token in rows for anchor in ours.get(token, ())]
            choices = [anchor for token in columns for anchor in theirs.get(token, ())]
            self._match(anchors, choices, _Links(links, rows, columns))

    def _match(self, anchors: list[_Anchor], choices: list[_Anchor], links: "_Links") -> None:
        scored = []
        for n, anchor in enumerate(anchors):
            own, governors = links.reach(anchor.own), links.reach(anchor.governors)
            scores = [(_score(anchor, choice, own, governors), choice.index) for choice in choices]
            scored += [(score, n, index) for score, index in scores if score >= _FAINTEST]
            if not anchor.implied:
                self.losses[anchor.index] = _loss(anchor, own, scores)
        placed, taken = set(), set()
        for score, n, index in sorted(scored, reverse=True):
            if n not in placed and index not in taken:
                placed.add(n)
                taken.add(index)
                self.found.append(
                    Counterpart(anchors[n].index, index, min(score, 1), anchors[n].implied)
                )


@dataclass(frozen=True)
class _Links:
    probabilities: Floats
    rows: range
    columns: range

    def reach(self, tokens: list[int]) -> dict[int, float]:
        """Return the target tokens that any of these is linked to."""
        rows = [token - self.rows.start for token in tokens if token in self.rows]
        best = self.probabilities[rows].max(axis=0, initial=0)
        return {self.columns[j]: float(best[j]) for j in np.flatnonzero(best >= _FAINTEST).tolist()}


def _score(
    anchor: _Anchor, choice: _Anchor, own: dict[int, float], governors: dict[int, float]
) -> float:
    ours, theirs = anchor.candidate, choice.candidate
    direct = max(own.get(token, 0) for token in choice.own)
    if direct and own.get(choice.own[0], 0) < direct:
        direct *= 0.9  # A link to the head is better than one to the rest of a name.
    if "zero" in (ours.role, theirs.role):
        # A verb's own link says nothing of a noun, or of a pronoun that is not its subject.
        fits = anchor.function == choice.function and not (ours.is_nominal or theirs.is_nominal)
        direct *= fits
    functional = 0.0
    if anchor.function and anchor.function == choice.function:
        functional = max(governors.get(token, 0) for token in choice.governors)
        functional *= (
            _NOUNS_BY_FUNCTION if theirs.is_nominal and ours.role is not Role.ZERO else _BY_FUNCTION
        )
    if anchor.implied:
        return functional * 0.9 * (not theirs.is_nominal)
    score = direct + functional - direct * functional
    return score * (0.5 if (ours.role is Role.JOINED) != (theirs.role is Role.JOINED) else 1)


def _loss(anchor: _Anchor, own: dict[int, float], scores: list[tuple[float, int]]) -> str:
    if any(score >= _FAINTEST for score, _ in scores):
        return "its counterpart went to another mention"
    if anchor.candidate.role is Role.POSSESSIVE:
        return "the possessive became an article, or nothing"
    return "it became something other than a mention" if own else "its head has no word link"


def _by_token(anchors: list[_Anchor]) -> dict[int, list[_Anchor]]:
    found: dict[int, list[_Anchor]] = {}
    for anchor in anchors:
        found.setdefault((anchor.own or anchor.governors)[0], []).append(anchor)
    return found


def _verb_group(analysis: EncodedAnalysis, predicate: int) -> list[int]:
    """Return the tokens of a predicate with its auxiliaries and the verbs that it controls."""
    forest = analysis.forest
    words = [predicate, *forest.dependents(predicate, "aux", "aux:pass", "cop")]
    words += [
        w for w in forest.dependents(predicate, "xcomp") if not forest.dependents(predicate, "obj")
    ]
    tokens: list[int] = analysis.tokens[words].tolist()
    return tokens


def _anchors(analysis: EncodedAnalysis) -> Iterator[_Anchor]:
    forest, tokens = analysis.forest, analysis.tokens
    for index, candidate in enumerate(analysis.candidates):
        head, relation = candidate.head, forest.words[candidate.head].deprel or ""
        governor, function = forest.heads[head], _FUNCTIONS.get(relation)
        if candidate.role is Role.ZERO:
            governor, function = predicate_of(forest, head), "subject"
        elif candidate.role is Role.POSSESSIVE or (
            relation == "nmod"
            and any(forest.words[c].form in ("de", "of", "'s", "'") for c in forest.children[head])
        ):
            function = "owner"
        elif relation == "obl" and not candidate.is_nominal:
            function = "object"
        own = [head, *(forest.name(head) if candidate.is_nominal else ())]
        governors = (
            _verb_group(analysis, governor) if function == "subject" else [int(tokens[governor])]
        )
        yield _Anchor(index, candidate, tokens[own].tolist(), function, governors)


def _implied_subjects(analysis: EncodedAnalysis) -> Iterator[_Anchor]:
    """A verb that shares its subject with the verb above may have its own in the translation."""
    forest = analysis.forest
    by_head = {c.head: i for i, c in reversed(list(enumerate(analysis.candidates)))}
    zeros = {
        predicate_of(forest, c.head): i
        for i, c in enumerate(analysis.candidates)
        if c.role is Role.ZERO
    }

    def subject(predicate: int) -> int | None:
        relation, above = forest.words[predicate].deprel, forest.heads[predicate]
        if stated := forest.dependents(predicate, "nsubj", "nsubj:pass"):
            relative = relation == "acl:relcl" and stated[0] not in by_head
            return by_head.get(above if relative else stated[0])
        if predicate in zeros or relation not in ("conj", "xcomp", "advcl"):
            return zeros.get(predicate)
        objects = forest.dependents(above, "obj", "iobj") if relation == "xcomp" else []
        return by_head.get(objects[0]) if objects else subject(above)

    for i in range(len(forest.words)):
        lacks = forest.is_predicate(i) and not forest.dependents(i, "nsubj", "nsubj:pass")
        if lacks and i not in zeros and (index := subject(i)) is not None:
            yield _Anchor(
                index, analysis.candidates[index], [], "subject", _verb_group(analysis, i), True
            )
