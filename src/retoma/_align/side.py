"""One side of a parallel text, as the aligners see it."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

import numpy as np

from retoma._document import Span, Word
from retoma._encoder.encoding import Encoding
from retoma._support.arrays import Floats, Ints
from retoma._syntax.tokens import fold, normal_form

_SPELLING_WIDTH = 256
_SPELLING_WEIGHT = 0.15
_UPPER_WEIGHT = 0.15
_STOPS = tuple(".!?…")
_LONGEST_UNSTOPPED = 60  # Tokens.
_QUOTES = str.maketrans("«»“”`‘'", '"""""""')


@dataclass(frozen=True, kw_only=True)
class Side:
    language: str
    tokens: Sequence[Word]
    encoding: Encoding
    sentences: Sequence[Span]
    bounds: Ints
    """(sentences + 1,): the first token of each sentence, and the number of tokens."""

    @classmethod
    def of(
        cls, tokens: Sequence[Word], encoding: Encoding, sentences: Sequence[Span], language: str
    ) -> "Side":
        starts = np.searchsorted([t.start for t in tokens], [start for start, _ in sentences])
        bounds = np.append(starts, len(tokens))
        return cls(
            language=language, tokens=tokens, encoding=encoding, sentences=sentences, bounds=bounds
        )

    def rows(self, sentences: range) -> range:
        """Return the tokens of a run of sentences."""
        return range(self.bounds[sentences.start], self.bounds[sentences.stop])

    def cut_at_stops(self, rows: range) -> "Side":
        """Return this side with only these tokens in its sentences, which are then all short."""
        bounds = [rows.start]
        for end in range(rows.start + 1, rows.stop + 1):
            is_stop = self.tokens[end - 1].form.endswith(_STOPS)
            if is_stop or end - bounds[-1] == _LONGEST_UNSTOPPED or end == rows.stop:
                bounds.append(end)
        spans = [(self.tokens[a].start, self.tokens[b - 1].end) for a, b in pairwise(bounds)]
        return replace(self, sentences=spans, bounds=np.array(bounds))

    def vectors(self, rows: range) -> Floats:
        """Return vectors whose product is a similarity of meaning, plus one of spelling.

        The second part is what names, numbers, cognates and punctuation share.
        """
        at = slice(rows.start, rows.stop)
        parts = []
        for layer, weight in (
            (self.encoding.lower, 1 - _UPPER_WEIGHT),
            (self.encoding.upper, _UPPER_WEIGHT),
        ):
            vectors = layer[at].astype(np.float32)
            parts.append(vectors * (weight**0.5 / np.linalg.norm(vectors, axis=1, keepdims=True)))
        spelling = np.array([_spelling(token.form) for token in self.tokens[at]], np.float32)
        parts.append(spelling.reshape(-1, _SPELLING_WIDTH) * np.float32(_SPELLING_WEIGHT**0.5))
        return np.concatenate(parts, axis=1)


@lru_cache(maxsize=50_000)
def _spelling(form: str) -> Floats:
    """Hash a word's letter pairs into a unit vector. A short word has little to go by."""
    plain = fold(form[:30]).translate(_QUOTES)
    vector = np.zeros(_SPELLING_WIDTH, np.float32)
    if plain.isalpha() and len(plain) < 4 and not (form.isupper() and form[1:]):
        return vector
    padded = f"<{plain}>"
    for i in range(len(padded) - 1):
        code = zlib.crc32(padded[i : i + 2].encode(errors="replace"))
        vector[code % _SPELLING_WIDTH] += 1 if code & _SPELLING_WIDTH else -1
    vector /= max(float(np.linalg.norm(vector)), 1)
    return vector


def line_spans(text: str) -> list[Span]:
    """Return every line, the empty ones too."""
    return [match.span(1) for match in re.finditer(r"(?!\Z)([^\r\n]*)(?:\r\n?|\n|\Z)", text)]


def split_on_spaces(text: str, span: Span) -> list[Word]:
    """Return the tokens of a line that is already tokenised."""
    return [
        Word(start=match.start(), end=match.end(), form=normal_form(match[0]))
        for match in re.compile(r"[^ \t]+").finditer(text, *span)
    ]
