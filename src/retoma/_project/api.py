"""`retoma.align` and `retoma.project`. What they need is imported when they are called."""

import os
from collections.abc import Iterator
from dataclasses import replace
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from retoma._document import Document
from retoma._errors import RetomaError
from retoma._formats.faults import with_valid_offsets
from retoma._project.alignment import Alignment
from retoma._resolver import ModelLike, as_document, check_options, loaded, model_of, name_of

if TYPE_CHECKING:
    from retoma._project.parallel import Pair


def align(
    source: str | Document,
    target: str | Document,
    *,
    level: Literal["word", "sentence"] = "word",
    model: ModelLike = "default",
    source_language: str | None = None,
    target_language: str | None = None,
    lines: bool = False,
    pretokenized: bool = False,
) -> list[Alignment]:
    """Link the sentences of a text and its translation, and the words within them.

    Every sentence of both texts is in one of the results, which are in order.

    Args:
        level: `sentence` leaves out the words, and is faster.
        model: Whose encoder and tokens to use.
        source_language: `pt`, `en` or `es`. By default that of the document, or else `en`.
        target_language: By default that of the document, or else `pt`.
        lines: Each line is a sentence.
        pretokenized: The texts match line by line, and spaces set their words apart.

    Raises:
        RetomaError: If the texts are not translations of each other.
    """
    pair = as_pair(source, target, source_language, target_language, lines=lines)
    return list(alignments_of(pair, level=level, model=model, pretokenized=pretokenized))


def alignments_of(
    pair: "Pair", *, level: str, model: ModelLike, pretokenized: bool
) -> Iterator[Alignment]:
    """`align`, a result at a time, for a corpus whose links would not fit in memory."""
    from retoma._project.rows import align_lines, align_texts

    if level not in ("word", "sentence"):
        raise RetomaError(f"unknown level {level!r}; choose from word, sentence")
    if pretokenized:
        return align_lines(model_of(model).encoder, pair, words=level == "word")
    return align_texts(model_of(model), pair, words=level == "word")


def project(
    source: str | Document,
    target: str | Document,
    *,
    model: ModelLike = "default",
    source_language: str | None = None,
    target_language: str | None = None,
    confidence: float | None = None,
    singletons: bool = False,
    lines: bool = False,
    alignments: str | os.PathLike[str] | None = None,
) -> Document:
    """Return a translation with the chains of its source, carried over.

    Args:
        source: The original. If it has no chains, `model` resolves it.
        target: Its translation. Any chains that it has are replaced.
        source_language: `pt`, `en` or `es`. By default that of the document, or else `en`.
        target_language: By default that of the document, or else `pt`.
        confidence: Keep mentions that are aligned at least this surely. By default 0.25.
        singletons: Also return the chains of one mention.
        lines: Each line is a sentence.
        alignments: A file of Pharaoh word links, to use in place of ours. The texts must then
            match line by line, and spaces set their words apart.

    Raises:
        RetomaError: If the texts are not translations of each other.
    """
    from retoma._project.parallel import with_links
    from retoma._project.projection import project_translation

    if not isinstance(confidence, Real | None):
        raise TypeError(f"confidence must be a number, not {type(confidence).__name__}")
    if confidence is not None and not 0 <= confidence <= 1:
        raise RetomaError(f"the confidence is a probability, from 0 to 1; got {confidence}")
    if not isinstance(alignments, str | os.PathLike | None):
        raise TypeError(f"alignments must be a file's path, not {type(alignments).__name__}")
    pair = as_pair(source, target, source_language, target_language, lines=lines)
    with_valid_offsets(pair.source)
    if alignments is not None:
        [pair] = with_links([pair], Path(alignments))
    resolver = loaded(model)
    projection = project_translation(model_of(resolver), pair, confidence)
    return projection.document(model=name_of(resolver), singletons=singletons)


def as_pair(
    source: str | Document,
    target: str | Document,
    source_language: str | None,
    target_language: str | None,
    *,
    lines: bool,
) -> "Pair":
    from retoma._project.parallel import Pair

    if isinstance(source, str):
        source = Document(text=source)
    if isinstance(source, Document) and not source.language:
        source = replace(source, language="en")
    for language in source_language, target_language:
        check_options(language, None)
    return Pair(
        as_document(source, source_language, "source"),
        as_document(target, target_language, "target"),
        lines,
    )
