"""Find where two sequences of words agree, in time that grows with their length alone.

`difflib` is quadratic, so it gets only the short stretches that two cheaper passes leave.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

_ANCHOR_WORDS = 3
_SHORT = 40
"""The most words on a side that `difflib` gets."""


class Block(NamedTuple):
    """A run of words on each side, equal or not. Only one of the runs may be empty."""

    same: bool
    left: range
    right: range


def blocks(a: Sequence[str], b: Sequence[str]) -> Iterator[Block]:
    """Yield blocks that cover both sequences, in order."""
    if a == b:
        yield Block(True, range(len(a)), range(len(b)))
        return
    left = right = 0
    for i, j in [*_anchors(a, b), (len(a), len(b))]:
        yield from _between_anchors(a, b, range(left, i), range(right, j))
        left, right = i, j


def _anchors(a: Sequence[str], b: Sequence[str]) -> list[tuple[int, int]]:
    """Return where the phrases start that each side has once: the most that keep their order."""
    ours, theirs = _unique_phrases(a), _unique_phrases(b)
    pairs = [(i, theirs[phrase]) for phrase, i in ours.items() if phrase in theirs]
    # The longest increasing subsequence. `lasts[n]` is the pair that ends the best of n + 1 pairs.
    lasts: list[tuple[int, int]] = []
    previous: dict[tuple[int, int], tuple[int, int] | None] = {}
    for pair in pairs:
        length = bisect_left(lasts, pair[1], key=lambda last: last[1])
        previous[pair] = lasts[length - 1] if length else None
        lasts[length : length + 1] = [pair]
    kept, last = [], lasts[-1] if lasts else None
    while last:
        kept.append(last)
        last = previous[last]
    return kept[::-1]


def _unique_phrases(words: Sequence[str]) -> dict[tuple[str, ...], int]:
    phrases = list(zip(*(words[shift:] for shift in range(_ANCHOR_WORDS)), strict=False))
    counts = Counter(phrases)
    return {phrase: start for start, phrase in enumerate(phrases) if counts[phrase] == 1}


def _between_anchors(
    a: Sequence[str], b: Sequence[str], left: range, right: range
) -> Iterator[Block]:
    """Walk both sides in step, and after each difference go to where they next agree."""
    while left or right:
        equal, most = 0, min(len(left), len(right))
        while equal < most and a[left[equal]] == b[right[equal]]:
            equal += 1
        if equal:
            yield Block(True, left[:equal], right[:equal])
            left, right = left[equal:], right[equal:]
        if left or right:
            is_short = max(len(left), len(right)) <= _SHORT
            i, j = (len(left), len(right)) if is_short else _next_agreement(a, b, left, right)
            yield from _by_difflib(a, b, left[:i], right[:j])
            left, right = left[i:], right[j:]


def _next_agreement(
    a: Sequence[str], b: Sequence[str], left: range, right: range
) -> tuple[int, int]:
    """Return how many words each side must skip to come to the same two words."""
    ours: dict[tuple[str, str], int] = {}
    theirs: dict[tuple[str, str], int] = {}
    for skipped in range(max(len(left), len(right)) - 1):
        for words, run, seen in ((a, left, ours), (b, right, theirs)):
            if skipped + 1 < len(run):
                pair = words[run[skipped]], words[run[skipped + 1]]
                seen.setdefault(pair, skipped)
                if pair in ours and pair in theirs:
                    return ours[pair], theirs[pair]
    return len(left), len(right)


def _by_difflib(a: Sequence[str], b: Sequence[str], left: range, right: range) -> Iterator[Block]:
    if max(len(left), len(right)) > _SHORT:
        yield Block(False, left, right)
        return
    matcher = SequenceMatcher(None, a[left.start : left.stop], b[right.start : right.stop])
    for tag, i, j, k, m in matcher.get_opcodes():
        yield Block(tag == "equal", left[i:j], right[k:m])
