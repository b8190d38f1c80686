"""Align two documents for the user to read."""

from collections.abc import Iterator

from retoma._align.output import Row
from retoma._align.sentences import align_sentences
from retoma._align.side import Side, split_on_spaces
from retoma._align.words import word_links
from retoma._arrays import one_thread
from retoma._document import Document, Span
from retoma._errors import RetomaError
from retoma._model import Model
from retoma._project.aligned import AlignedPair
from retoma._project.parallel import Pair, matching_lines
from retoma._syntax.parser import Encode
from retoma._syntax.tokens import spell


def align_texts(model: Model, pair: Pair, *, words: bool) -> Iterator[Row]:
    with one_thread():
        aligned = AlignedPair(model, pair)
        if not aligned.is_translation:
            names = f"{pair.source.id} and {pair.target.id}"
            raise RetomaError(f"{names} are not translations of each other")
        sides = aligned.source, aligned.target
        for link in aligned.sentences:
            if words:
                runs = aligned.tokens(link)
                ours, theirs = (
                    [s.tokens[i].form for i in r] for s, r in zip(sides, runs, strict=True)
                )
                yield Row(link, ours, theirs, word_links(*sides, *runs))
            else:
                ours, theirs = (
                    [doc.text[slice(*side.sentences[i])] for i in run]
                    for doc, side, run in zip(
                        (pair.source, pair.target), sides, link[:2], strict=True
                    )
                )
                yield Row(link, ours, theirs)


def align_lines(encode: Encode, pair: Pair, *, words: bool) -> Iterator[Row]:
    """Align tokenised texts line by line. A line's links do not depend on the other lines."""

    def side(doc: Document, span: Span) -> Side:
        tokens, language = split_on_spaces(doc.text, span), doc.language or ""
        return Side.of(tokens, encode(spell(doc.text, tokens), language), [span], language)

    with one_thread():
        for n, (ours, theirs) in enumerate(matching_lines(pair)):
            source, target = side(pair.source, ours), side(pair.target, theirs)
            [link] = align_sentences(source, target, one_to_one=True)
            runs = source.rows(link.source), target.rows(link.target)
            yield Row(
                link._replace(source=range(n, n + 1), target=range(n, n + 1)),
                [pair.source.text[token.start : token.end] for token in source.tokens],
                [pair.target.text[token.start : token.end] for token in target.tokens],
                word_links(source, target, *runs) if words else None,
            )
