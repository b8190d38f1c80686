"""Carry offsets from one spelling of a text to another: `no São Paulo` and `em o São_Paulo`."""

import re
import unicodedata
from bisect import bisect_left, bisect_right

from retoma._document import Sentence, Span, Word
from retoma._formats.portuguese import CONTRACTING
from retoma._score.differences import blocks

_TOKEN = re.compile(r"(?:[^\W_][\u0300-\u036f]*)+|[^\w\s]")


def plain_words(text: str) -> tuple[Sentence, ...]:
    """Cut a text at every space and sign, for a key that has no words of its own."""
    words = tuple(Word(start=m.start(), end=m.end(), form=m[0]) for m in _TOKEN.finditer(text))
    return (Sentence(start=0, end=len(text), words=words),)


def letters(text: str) -> str:
    """Return a text without what tokenising changes: spaces, underscores and composed accents."""
    return unicodedata.normalize("NFC", "".join(_TOKEN.findall(text)))


class Alignment:
    """Maps the spans of `source` to `target`. `similarity` runs from 0 to 1."""

    def __init__(self, source: str, target: str) -> None:
        ours, theirs = (plain_words(text)[0].words for text in (source, target))
        self._starts, self._ends = [w.start for w in ours], [w.end for w in ours]
        self._images: list[Span] = []
        a, b = ([letters(word.form).casefold() for word in words] for words in (ours, theirs))
        equal = 0
        for same, left, right in blocks(a, b):
            equal += len(left) * same
            groups = [[j] for j in right] if same else _groups(b, right)
            sources = [[i] for i in left] if same else _groups(a, left)
            for number, group in enumerate(sources):
                if groups:
                    first = groups[number * len(groups) // len(sources)][-1]
                    last = groups[((number + 1) * len(groups) - 1) // len(sources)][-1]
                    image = theirs[first].start, theirs[last].end
                else:
                    at = theirs[right.start - 1].end if right.start else 0
                    image = at, at
                self._images += [image] * len(group)
        self.similarity = 2 * equal / (len(a) + len(b)) if a or b else 1.0

    def __call__(self, span: Span) -> Span:
        """Return the span's image, which is empty if the target lacks its words."""
        first, last = bisect_right(self._ends, span[0]), bisect_left(self._starts, span[1]) - 1
        return (self._images[first][0], self._images[last][1]) if first <= last else (0, 0)


def _groups(forms: list[str], indices: range) -> list[list[int]]:
    """Join each preposition to the next word, with which it may be one word on the other side."""
    groups: list[list[int]] = []
    for index in indices:
        if groups and len(groups[-1]) == 1 and forms[index - 1] in CONTRACTING:
            groups[-1].append(index)
        else:
            groups.append([index])
    return groups
