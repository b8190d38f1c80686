"""Compare the words around two heads, whatever the tree says of them.

The parser often goes wrong in citations, titles and figures, which a text repeats word for word.
"""

from collections.abc import Sequence

import numpy as np

from retoma._document import Word
from retoma._support.arrays import Bools, Ints
from retoma._syntax.tokens import fold

REACH = 10
"""The most words that are read on either side of a head."""
_CONTENT = frozenset({"NOUN", "PROPN", "ADJ", "VERB", "NUM"})
_FIGURE_REACH = 3  # Words.


class Surroundings:
    """Lemmas are numbered from one. Results are (anaphors, choices), by row of `Mentions`."""

    def __init__(self, words: Sequence[Word], heads: Ints) -> None:
        numbers: dict[str, int] = {}
        lemmas = [numbers.setdefault(fold(w.lemma or w.form), len(numbers) + 1) for w in words]
        self._lemma_count = len(numbers) + 1
        self._heads = heads + REACH
        self._lemmas = np.pad(np.array(lemmas, np.int32), REACH)
        self._content = self._only([word.upos in _CONTENT for word in words])
        figures = self._near(self._only([*map(_is_figure, words)]), range(1, _FIGURE_REACH + 1))
        self.figures: Ints = figures[np.arange(len(heads)), (figures > 0).argmax(axis=1)]
        """(rows,): the first number that closely follows each head, as in `artigo 5º`."""

    def run(self, anaphors: Ints, choices: Ints, offsets: range) -> Ints:
        """Count for how many of the offsets, from the first, the two heads have equal words."""
        ours = self._near(self._lemmas, offsets, anaphors)[:, None]
        theirs = self._near(self._lemmas, offsets, choices)
        equal: Bools = (ours == theirs) & (theirs > 0)
        lengths: Ints = np.logical_and.accumulate(equal, axis=2).sum(axis=2)
        return lengths

    def shared(self, anaphors: Ints, choices: Ints, offsets: range) -> Ints:
        """Count the content words around the choice that are also around the anaphor.

        The anaphor's own head does not count, nor does anything where the two stretches overlap.
        """
        rows = np.arange(len(anaphors))[:, None]
        is_ours = np.zeros((len(anaphors), self._lemma_count), bool)
        is_ours[rows, self._near(self._content, offsets, anaphors)] = True
        is_ours[rows, self._lemmas[self._heads[anaphors, None]]] = False
        is_ours[:, 0] = False
        counts = is_ours[rows[..., None], self._near(self._content, offsets, choices)].sum(axis=2)
        apart = abs(self._heads[anaphors, None] - self._heads[choices])
        return np.where(apart >= len(offsets), counts, 0)

    def _only(self, kept: Sequence[bool]) -> Ints:
        return np.where(np.pad(np.array(kept, bool), REACH), self._lemmas, 0)

    def _near(self, lemmas: Ints, offsets: range, rows: Ints | slice = slice(None)) -> Ints:
        """Return (…, offsets): the lemmas at those distances from the heads of the rows."""
        near: Ints = lemmas[self._heads[rows][..., None] + np.array(offsets)]
        return near


def _is_figure(word: Word) -> bool:
    return word.upos == "NUM" or word.form[0].isdigit()
