"""Parse both texts of a pair, and align them."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from retoma._align.sentences import SentenceLink, align_sentences, is_translation, stretches
from retoma._align.side import Side
from retoma._align.words import link_probabilities
from retoma._document import Document, Sentence, Span
from retoma._errors import RetomaError
from retoma._model import Model
from retoma._project.parallel import Pair, lines_of
from retoma._syntax.parser import Parse
from retoma._syntax.tokens import tokens_of

WordLinks = Mapping[int, Mapping[int, float]]
"""For a source token, the target tokens that it is linked to, each with its probability."""


class AlignedPair:
    def __init__(self, model: Model, pair: Pair) -> None:
        self.pair = pair
        self.source_parse, self.source = _parse(model, pair.source, lines=pair.lines)
        self.target_parse, self.target = _parse(model, pair.target, lines=pair.lines)
        self.sentences = align_sentences(self.source, self.target, one_to_one=pair.parallel_lines)
        self.is_translation = pair.links is not None or is_translation(
            self.source, self.target, self.sentences
        )

    def require_translation(self) -> None:
        are_empty = not self.source.tokens and not self.target.tokens
        if not self.is_translation and not are_empty:
            names = f"{self.pair.source.id or 'source'} and {self.pair.target.id or 'target'}"
            raise RetomaError(f"{names} are not translations of each other")

    def words(self, least: float) -> Iterator[tuple[range, range, WordLinks]]:
        """Yield the tokens of linked sentences, and their links that are at least this likely.

        A line may hold a whole book, so there is no table with a cell for each pair of words.
        """
        given = self._given_links()
        for link in self.sentences:
            ours, theirs = self.tokens(link)
            if not ours or not theirs:
                continue
            if self.pair.links is None:
                yield ours, theirs, self._found_links(ours, theirs, least)
            else:
                yield ours, theirs, {i: dict.fromkeys(given.get(i, ()), 1.0) for i in ours}

    def tokens(self, link: SentenceLink) -> tuple[range, range]:
        return self.source.rows(link.source), self.target.rows(link.target)

    def common_starts(self) -> list[tuple[int, int]]:
        """Return the offsets, past the first, at which both texts begin a sentence."""
        ours, theirs = self.source.sentences, self.target.sentences
        return [
            (ours[link.source.start][0], theirs[link.target.start][0])
            for link in self.sentences[1:]
            if link.source and link.target
        ]

    def _found_links(self, ours: range, theirs: range, least: float) -> WordLinks:
        found: dict[int, dict[int, float]] = defaultdict(dict)
        for rows, columns in stretches(self.source, self.target, ours, theirs):
            probabilities = link_probabilities(self.source, self.target, rows, columns)
            for i, j in np.argwhere(probabilities >= least).tolist():
                found[rows[i]][columns[j]] = float(probabilities[i, j])
        return found

    def _given_links(self) -> dict[int, list[int]]:
        """Restate another aligner's links over our tokens."""
        found: dict[int, list[int]] = {}
        for ours, theirs in self.pair.links or ():
            for i in tokens_within(self.source, ours):
                found.setdefault(i, []).extend(tokens_within(self.target, theirs))
        return found


def tokens_within(side: Side, span: Span) -> range:
    """Return the tokens that start inside a span."""
    return range(*(bisect_left(side.tokens, at, key=lambda token: token.start) for at in span))


def _parse(model: Model, doc: Document, *, lines: bool) -> tuple[Parse, Side]:
    spans = lines_of(doc) if lines or doc.sentences else []
    parse = model.parse(
        replace(doc, sentences=tuple(Sentence(start=a, end=b, words=()) for a, b in spans))
    )
    tokens, _ = tokens_of(doc.text, [word for s in parse.sentences for word in s.words])
    spans = spans or [(sentence.start, sentence.end) for sentence in parse.sentences]
    return parse, Side.of(tokens, parse.encoding, spans, parse.language)
