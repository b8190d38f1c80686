"""Linked sentences with the links between their words, and the lines that they are written as."""

import json
from dataclasses import dataclass
from itertools import product

from retoma._document import Span


@dataclass(frozen=True, slots=True, kw_only=True)
class Alignment:
    """Some sentences and their translation. In an omission, one side has none."""

    source: tuple[int, ...]
    """The numbers of the sentences, from zero."""
    target: tuple[int, ...]
    score: float
    """From 0 to 1. An omission has 0."""
    source_text: str
    target_text: str
    source_words: tuple[str, ...] = ()
    """Like all that follows, empty at the level of sentences."""
    target_words: tuple[str, ...] = ()
    source_spans: tuple[Span, ...] = ()
    """The offsets of each word in the whole text."""
    target_spans: tuple[Span, ...] = ()
    links: tuple[tuple[int, int, float], ...] = ()
    """An index of `source_words`, one of `target_words`, and the confidence of that link."""


def as_pharaoh(row: Alignment, *, words: bool) -> str:
    pairs = [(i, j) for i, j, _ in row.links] if words else product(row.source, row.target)
    return " ".join(f"{i}-{j}" for i, j in pairs)


def as_tsv(row: Alignment, *, words: bool) -> str:
    if words:
        texts = " ".join(row.source_words), " ".join(row.target_words)
        last = as_pharaoh(row, words=True)
    else:
        texts, last = (row.source_text, row.target_text), str(row.score)
    return "\t".join([*(" ".join(text.split()) for text in texts), last])


def as_jsonl(row: Alignment, *, words: bool) -> str:
    names = ["source", "target", "score"]
    if words:
        names += ["source_words", "target_words", "links"]
    return json.dumps({name: getattr(row, name) for name in names}, ensure_ascii=False)


WRITERS = {"pharaoh": as_pharaoh, "jsonl": as_jsonl, "tsv": as_tsv}
