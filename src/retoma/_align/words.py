"""Word alignment: a hidden Markov model over the encoder's similarities, run both ways."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from retoma._align.sentences import stretches, within
from retoma._align.side import Side
from retoma._document import Word
from retoma._support.arrays import Floats

_SHARPNESS = 24.0
_UNALIGNED = 0.1
"""The similarity at which a word is as likely to have no partner."""
_HUBNESS = 0.5
"""How far a word is discounted for having a better partner elsewhere."""
_LEAP = 0.2  # The weight of a jump to anywhere at all.
_LATE_START = 0.02
_BACK, _AHEAD = 4, 6
_JUMPS = np.array([0.022, 0.036, 0.059, 0.096, 0.148, 0.344, 0.141, 0.069, 0.036, 0.022, 0.014])
"""The chance that the next word's partner lies from `_BACK` places back to `_AHEAD` ahead."""
SURE = 0.4
_ARTICLES = {
    "pt": frozenset(["o", "a", "os", "as"]),
    "es": frozenset(["el", "la", "los", "las"]),
}


class WordLink(NamedTuple):
    source: int
    target: int
    confidence: float


def link_probabilities(source: Side, target: Side, ours: range, theirs: range) -> Floats:
    """Return the (source tokens, target tokens) probabilities of links between two runs."""
    probabilities = np.zeros((len(ours), len(theirs)), np.float32)
    for a, b in stretches(source, target, ours, theirs):
        probabilities[within(ours, a), within(theirs, b)] = _probabilities(source, target, a, b)
    return probabilities


def _probabilities(source: Side, target: Side, ours: range, theirs: range) -> Floats:
    similarity = source.vectors(ours) @ target.vectors(theirs).T
    if not similarity.size:
        return similarity
    both: Floats = (_posteriors(similarity) + _posteriors(similarity.T).T) / 2
    return both


def _posteriors(similarity: Floats) -> Floats:
    """Let each row choose one column or none, preferring to move on by small steps."""
    rivalry = similarity.max(axis=0) - similarity
    fits = np.exp(_SHARPNESS * (similarity - _HUBNESS * rivalry - _UNALIGNED).astype(np.float64))
    count, width = fits.shape

    def step(mass: Floats, kernel: Floats, offset: int) -> Floats:
        moved: Floats = np.convolve(mass, kernel)[offset : offset + width]
        moved += mass.sum() * (_LEAP / (width + 10))
        return moved

    linked, forward = np.empty_like(fits), np.empty_like(fits)
    state: Floats = np.exp(-np.arange(width) / 2)
    for i in range(count):
        linked[i] = (step(state, _JUMPS, _BACK) if i else state + _LATE_START) * fits[i]
        forward[i] = linked[i] + state
        state = forward[i] / forward[i].sum()
    backward: Floats = np.ones(width)
    for i in reversed(range(count)):
        linked[i] *= backward / (forward[i] @ backward)
        backward = step(backward * fits[i], _JUMPS[::-1], _AHEAD) + backward
        backward /= backward.sum()
    return np.asarray(linked, np.float32)


def word_links(source: Side, target: Side, ours: range, theirs: range) -> list[WordLink]:
    """Return the links between two runs of tokens, each numbered from zero."""
    return [
        WordLink(a.start - ours.start + i, b.start - theirs.start + j, confidence)
        for a, b in stretches(source, target, ours, theirs)
        for i, j, confidence in _sure_links(source, target, a, b)
    ]


def _sure_links(source: Side, target: Side, ours: range, theirs: range) -> list[WordLink]:
    probabilities = _probabilities(source, target, ours, theirs)
    links = np.where(probabilities > SURE, probabilities, 0)
    for side, rows, view in (source, ours, links), (target, theirs, links.T):
        for i in _stray_articles(side.tokens[rows.start : rows.stop], side.language, view):
            view[i] = view[i + 1] / 2
    return [WordLink(int(i), int(j), round(float(links[i, j]), 3)) for i, j in np.argwhere(links)]


def _stray_articles(tokens: Sequence[Word], language: str, links: Floats) -> Iterator[int]:
    """An article that English would leave out goes with its noun, as is the custom."""
    for i, token in enumerate(tokens[:-1]):
        if token.form.lower() in _ARTICLES.get(language, ()) and not links[i].any():
            yield i
