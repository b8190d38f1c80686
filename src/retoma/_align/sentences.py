"""Sentence alignment, in time and memory that are linear in the length.

A rough path comes from sentence vectors, at ever finer scales. Near it, a group of sentences is
scored by how well each of its words finds a partner on the other side, and by its length.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np

from retoma._align.side import Side
from retoma._support.arrays import Floats

_SHAPES = {(1, 1): 0.0, (1, 2): 0.3, (2, 1): 0.3, (2, 2): 0.9, (1, 3): 0.7, (3, 1): 0.7}
"""The sentences that a link may join, and what that costs."""
_CHANCE = 0.3
"""A word's best similarity in a sentence that does not translate it."""
_LUCK = 0.03
_LENGTH_WEIGHT = 0.1
_TRANSLATED = 0.75  # Its mean best similarity in one that does.
_ROUGH_CHANCE = 0.15
_BAND = 5
_SMALLEST = 24
_LEAST_LINKED = 0.5
_LEAST_SCORE = 0.25
_MOST_PAIRS = 1_000_000
"""Of tokens that are compared at once. Longer runs are cut into stretches."""
_STRETCH = 400  # Tokens, about.


class SentenceLink(NamedTuple):
    """An omission has an empty range on one side, and the score zero."""

    source: range
    target: range
    score: float


_Gain = Callable[[range, range], float]


def align_sentences(source: Side, target: Side, *, one_to_one: bool = False) -> list[SentenceLink]:
    """Return links that hold every sentence of both sides once, in order.

    With `one_to_one` the links are known, and only their scores are found.
    """
    sides = source, target
    if one_to_one:
        lines = range(min(len(source.sentences), len(target.sentences)))
        matcher = _Matcher(source, target, [[*lines], [*lines]])
        ones = (range(i, i + 1) for i in lines)
        return [
            SentenceLink(r, r, matcher.score(r, r) if source.rows(r) and target.rows(r) else 0.0)
            for r in ones
        ]
    # Empty lines are left out of the search, so that they never stand between two others.
    kept = [np.flatnonzero(np.diff(side.bounds)).tolist() for side in sides]
    links, done = [], (0, 0)
    if all(kept):
        matcher = _Matcher(source, target, kept)
        band = _band(*map(_summaries, sides, kept))
        for runs in _best_path(band, _SHAPES, matcher.gain):
            if all(runs):
                a, b = (range(k[r[0]], k[r[-1]] + 1) for k, r in zip(kept, runs, strict=True))
                links += _omissions(done, (a.start, b.start))
                links.append(SentenceLink(a, b, matcher.score(*runs)))
                done = a.stop, b.stop
    return links + _omissions(done, (len(source.sentences), len(target.sentences)))


def _omissions(start: tuple[int, int], stop: tuple[int, int]) -> list[SentenceLink]:
    (i, j), (m, n) = start, stop
    ours = [SentenceLink(range(k, k + 1), range(j, j), 0.0) for k in range(i, m)]
    return ours + [SentenceLink(range(m, m), range(k, k + 1), 0.0) for k in range(j, n)]


def stretches(
    source: Side, target: Side, ours: range, theirs: range
) -> Iterator[tuple[range, range]]:
    """Cut two runs of tokens, such as very long lines, into short parts that translate each other.

    Comparing every token with every other takes memory that grows with the square of the length.
    """
    if len(ours) * len(theirs) <= _MOST_PAIRS:
        yield ours, theirs
        return
    source, target = source.cut_at_stops(ours), target.cut_at_stops(theirs)
    a, b = ours[:0], theirs[:0]
    links = align_sentences(source, target)
    for link in links:
        a = range(a.start, source.rows(link.source).stop)
        b = range(b.start, target.rows(link.target).stop)
        if max(len(a), len(b)) >= _STRETCH or link is links[-1]:
            if a and b:
                yield a, b
            a, b = range(a.stop, a.stop), range(b.stop, b.stop)


def within(whole: range, part: range) -> slice:
    return slice(part.start - whole.start, part.stop - whole.start)


def is_translation(source: Side, target: Side, links: Sequence[SentenceLink]) -> bool:
    """Tell whether most of the shorter text is well matched in the other."""
    good = [link for link in links if link.score >= _LEAST_SCORE]
    matched = (
        sum(len(source.rows(link.source)) for link in good) / max(len(source.tokens), 1),
        sum(len(target.rows(link.target)) for link in good) / max(len(target.tokens), 1),
    )
    return max(matched) >= _LEAST_LINKED


def _summaries(side: Side, sentences: Sequence[int]) -> Floats:
    sums = np.array([side.vectors(side.rows(range(i, i + 1))).sum(axis=0) for i in sentences])
    sizes = np.diff(side.bounds)[sentences].astype(np.float32)[:, None]
    # What the whole text is about does not help to find a place in it.
    centred: Floats = (sums - sizes * sums.sum(axis=0) / sizes.sum()) / np.sqrt(sizes)
    return centred


def _band(source: Floats, target: Floats) -> list[range]:
    """Return, for each count of source sentences done, the counts of target ones to consider."""
    if min(len(source), len(target)) <= _SMALLEST:
        return [range(len(target) + 1)] * (len(source) + 1)
    halves = [np.add.reduceat(side, np.arange(0, len(side), 2)) for side in (source, target)]
    a, b = (side / (np.linalg.norm(side, axis=1, keepdims=True) + 1e-9) for side in halves)
    path = _best_path(
        _band(*halves), {(1, 1): _ROUGH_CHANCE}, lambda i, j: float(a[i.start] @ b[j.start])
    )
    low, high = np.full(len(source) + 1, len(target)), np.zeros(len(source) + 1, int)
    for ours, theirs in path:
        rows = slice(max(2 * ours.start - _BAND, 0), 2 * ours.stop + _BAND + 1)
        low[rows] = np.minimum(low[rows], max(2 * theirs.start - _BAND, 0))
        high[rows] = np.maximum(high[rows], min(2 * theirs.stop + _BAND, len(target)))
    return [range(first, last + 1) for first, last in zip(low.tolist(), high.tolist(), strict=True)]


def _best_path(
    band: Sequence[range], shapes: dict[tuple[int, int], float], gain: _Gain
) -> list[tuple[range, range]]:
    """Find the links with the most gain in all. An omission gains nothing."""
    best: list[dict[int, tuple[float, int, int]]] = []
    for i, columns in enumerate(band):
        best.append({} if i else {0: (0.0, 0, 0)})
        for j in columns:
            options = [
                (
                    best[i - a][j - b][0]
                    + (gain(range(i - a, i), range(j - b, j)) - cost if a and b else 0),
                    a,
                    b,
                )
                for (a, b), cost in (((1, 0), 0.0), ((0, 1), 0.0), *shapes.items())
                if a <= i and j - b in best[i - a]
            ]
            if options:
                best[i][j] = max(options)
    path = []
    i, j = len(band) - 1, band[-1][-1]
    while i or j:
        _, a, b = best[i][j]
        path.append((range(i - a, i), range(j - b, j)))
        i, j = i - a, j - b
    return path[::-1]


class _Matcher:
    """Scores groups of sentences, numbered among the ones that are not empty."""

    def __init__(self, source: Side, target: Side, kept: Sequence[list[int]]) -> None:
        self._sides, self._kept = (source, target), kept
        self._lengths = [
            [sum(len(side.tokens[k].form) + 1 for k in side.rows(range(i, i + 1))) for i in rows]
            for side, rows in zip(self._sides, kept, strict=True)
        ]
        self._vectors = lru_cache(maxsize=256)(self._sentence_vectors)
        self._partners = lru_cache(maxsize=4096)(self._best_partners)

    def _rows(self, side: int, sentence: int) -> range:
        i = self._kept[side][sentence]
        return self._sides[side].rows(range(i, i + 1))

    def _sentence_vectors(self, side: int, sentence: int) -> Floats:
        return self._sides[side].vectors(self._rows(side, sentence))

    def _best_partners(self, i: int, j: int) -> tuple[Floats, Floats]:
        """Return the best similarity of each word of two sentences, with the other sentence."""
        source, target = self._sides
        ours, theirs = self._rows(0, i), self._rows(1, j)
        if len(ours) * len(theirs) <= _MOST_PAIRS:
            similarity = self._vectors(0, i) @ self._vectors(1, j).T
            return similarity.max(axis=1), similarity.max(axis=0)
        bests = [np.full(len(rows), _CHANCE, np.float32) for rows in (ours, theirs)]
        for a, b in stretches(source, target, ours, theirs):
            similarity = source.vectors(a) @ target.vectors(b).T
            bests[0][within(ours, a)] = similarity.max(axis=1)
            bests[1][within(theirs, b)] = similarity.max(axis=0)
        return bests[0], bests[1]

    def _match(self, ours: range, theirs: range) -> tuple[float, int]:
        """Return the sum of each word's best similarity, and the number of words."""
        bests = [_highest(self._partners(i, j)[0] for j in theirs) for i in ours]
        bests += [_highest(self._partners(i, j)[1] for i in ours) for j in theirs]
        joined = np.concatenate(bests)
        return float(joined.sum()), len(joined)

    def gain(self, ours: range, theirs: range) -> float:
        corners = (ours[0], theirs[0]), (ours[-1], theirs[-1])
        if len(ours) + len(theirs) > 2 and not all(self._related(*corner) for corner in corners):
            return -math.inf
        total, words = self._match(ours, theirs)
        a, b = (
            sum(lengths[r.start : r.stop])
            for lengths, r in zip(self._lengths, (ours, theirs), strict=True)
        )
        # The more sentences there are to search, the better a word's partner is by luck alone.
        chance = _CHANCE + _LUCK * math.log(words / 40)
        return total - chance * words - _LENGTH_WEIGHT * (a - b) ** 2 / (a + b + 40)

    def _related(self, i: int, j: int) -> bool:
        """A quick test, which spares scoring the groups that are far from the truth."""
        return max(float(best.mean()) for best in self._partners(i, j)) > _CHANCE

    def score(self, ours: range, theirs: range) -> float:
        total, words = self._match(ours, theirs)
        return round(min(max((total / words - _CHANCE) / (_TRANSLATED - _CHANCE), 0.0), 1.0), 3)


def _highest(arrays: Iterable[Floats]) -> Floats:
    return reduce(np.maximum, arrays)
