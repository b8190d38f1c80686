"""Align two documents for the user to read."""

from collections.abc import Iterator
from dataclasses import replace

from retoma._align.sentences import SentenceLink, align_sentences
from retoma._align.side import Side, split_on_spaces
from retoma._align.words import word_links
from retoma._document import Document, Span
from retoma._model import Model
from retoma._project.aligned import AlignedPair
from retoma._project.alignment import Alignment
from retoma._project.parallel import Pair, matching_lines
from retoma._support.arrays import one_thread
from retoma._syntax.parser import Encode
from retoma._syntax.tokens import spell


def align_texts(model: Model, pair: Pair, *, words: bool) -> Iterator[Alignment]:
    with one_thread():
        aligned = AlignedPair(model, pair)
        aligned.require_translation()
        for link in aligned.sentences:
            yield _row(pair, aligned.source, aligned.target, link, words=words)


def align_lines(encode: Encode, pair: Pair, *, words: bool) -> Iterator[Alignment]:
    """Align tokenised texts line by line. A line's links do not depend on the other lines."""

    def side(doc: Document, span: Span) -> Side:
        tokens, language = split_on_spaces(doc.text, span), doc.language or ""
        return Side.of(tokens, encode(spell(doc.text, tokens), language), [span], language)

    with one_thread():
        for number, (ours, theirs) in enumerate(matching_lines(pair)):
            source, target = side(pair.source, ours), side(pair.target, theirs)
            [link] = align_sentences(source, target, one_to_one=True)
            row = _row(pair, source, target, link, words=words)
            # The words are the user's own, so they come back as they were written.
            yield replace(
                row,
                source=(number,),
                target=(number,),
                source_words=tuple(pair.source.text[a:b] for a, b in row.source_spans),
                target_words=tuple(pair.target.text[a:b] for a, b in row.target_spans),
            )


def _row(pair: Pair, source: Side, target: Side, link: SentenceLink, *, words: bool) -> Alignment:
    row = Alignment(
        source=tuple(link.source),
        target=tuple(link.target),
        score=link.score,
        source_text=_text(pair.source, source, link.source),
        target_text=_text(pair.target, target, link.target),
    )
    if not words:
        return row
    rows, columns = source.rows(link.source), target.rows(link.target)
    ours, theirs = [source.tokens[i] for i in rows], [target.tokens[j] for j in columns]
    return replace(
        row,
        source_words=tuple(token.form for token in ours),
        target_words=tuple(token.form for token in theirs),
        source_spans=tuple((token.start, token.end) for token in ours),
        target_spans=tuple((token.start, token.end) for token in theirs),
        links=tuple((i, j, p) for i, j, p in word_links(source, target, rows, columns)),
    )


def _text(doc: Document, side: Side, sentences: range) -> str:
    return " ".join(doc.text[slice(*side.sentences[number])] for number in sentences)
