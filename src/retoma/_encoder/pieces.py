"""Tokens to the encoder's word pieces, and pieces to windows."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

import numpy as np

from retoma._encoder.vocabulary import UNKNOWN, Vocabulary
from retoma._support.arrays import Ints

WINDOW = 446
"""The most pieces in one call."""
CONTEXT = 72
"""How many of them repeat the end of the window before, so that its last antecedents are seen."""
_MOST_PIECES = 12  # Of one token. The start of a long address says all that there is to say.
_SHOUTED = 3  # Words in capitals, in a row, that are taken for shouting and not for acronyms.
_STOPS = frozenset(".!?…")


class Splitter:
    """Splits tokens, each spelled with its leading space, into pieces."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._pieces = lru_cache(maxsize=100_000)(self._split)

    def __call__(self, tokens: Sequence[str]) -> list[tuple[int, ...]]:
        return [self._pieces(token[:100]) for token in self._restore_case(tokens)]

    def _split(self, token: str) -> tuple[int, ...]:
        valid = token.encode(errors="replace").decode()  # JSON can hold half an emoji.
        return tuple(self._vocabulary.split(valid)[:_MOST_PIECES]) or (UNKNOWN,)

    def _restore_case(self, tokens: Sequence[str]) -> Iterator[str]:
        """Respell shouted text, which the encoder reads badly, as its vocabulary would have it."""
        for shouted, group in groupby(tokens, key=lambda token: token == token.upper()):
            run = list(group)
            words = "".join(token if token.isupper() else "|" for token in run).split("|")
            if not shouted or max(len(stretch.split()) for stretch in words) < _SHOUTED:
                yield from run
                continue
            opening = True
            for token in run:
                if token.startswith("-"):
                    spellings = [token.lower()]
                else:
                    spellings = [token.title(), *(() if opening else (token.lower(), token))]
                yield min(spellings, key=self._rarity)
                opening = token in _STOPS or (opening and not token.isupper())

    def _rarity(self, token: str) -> tuple[int, int]:
        """Pieces are numbered from the commonest."""
        pieces = self._pieces(token[:100])
        return len(pieces), sum(pieces)


def windows(tokens: Sequence[str], offsets: Ints) -> Iterator[tuple[int, int, int]]:
    """Yield `(context, start, end)`: a window reads from `context`, and answers from `start`.

    `offsets` (tokens + 1,) counts the pieces before each token. Windows are of about equal size,
    and are cut after a full stop where one is near.
    """
    stops = np.flatnonzero([False, *(token in _STOPS for token in tokens)])

    def cut(lowest: int, target: int, highest: int) -> int:
        near = stops[slice(*np.searchsorted(stops, np.searchsorted(offsets, (lowest, highest))))]
        if len(near):
            return int(near[np.abs(offsets[near] - target).argmin()])
        return int(np.searchsorted(offsets, target, side="right")) - 1

    context = start = 0
    while (left := int(offsets[-1] - offsets[context])) > WINDOW:
        count = -(-(left - CONTEXT) // (WINDOW - CONTEXT))
        target = offsets[context] + CONTEXT + (left - CONTEXT) // count
        end = cut(target - 60, target, offsets[context] + WINDOW + 1)
        yield context, start, end
        start, reached = end, offsets[end]
        context = cut(reached - CONTEXT * 3 // 2, reached - CONTEXT, reached - CONTEXT // 2)
    if tokens:
        yield context, start, len(tokens)
