"""The CoNLL-U lines of a document that came from another format, with no chains yet."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from retoma._document import Document, Sentence, Span, Word
from retoma._formats.columns import one_line
from retoma._formats.conllu_lines import EXACT, OURS, PLACEHOLDERS, Row, escape_spaces
from retoma._formats.places import speakers_of
from retoma._formats.source import VERSION


class _Token(NamedTuple):
    span: Span
    words: int


def new_lines(doc: Document) -> Iterator[list[str]]:
    """Yield the lines of each sentence."""
    tokens = [_tokens(sentence) for sentence in doc.sentences]
    starts = [token.span[0] for sentence in tokens for token in sentence]
    following = iter([*starts[1:], len(doc.text)])
    name = re.sub(r"[\s/]+", "_", str(doc.id)) or "s"
    notes: dict[str, object] = {
        "newdoc id": one_line(doc.id) or name,
        OURS + "version": VERSION,
        OURS + "language": doc.language,
        OURS + "model": doc.model,
    }
    for number, (sentence, speaker) in enumerate(zip(doc.sentences, speakers_of(doc), strict=True)):
        word_rows, rows, text, seen = _word_rows(sentence.words), [], "", 0
        for (start, end), count in tokens[number]:
            before = doc.text[:start] if start == starts[0] else ""
            written, after = doc.text[start:end], doc.text[end : next(following)]
            form = _cell("".join(written.split()) if count > 1 else written)
            misc = [f"{EXACT}={escape_spaces(written)}"] if form != written else []
            if before:
                misc.append(f"SpacesBefore={escape_spaces(before)}")
            if after != ("" if start == starts[-1] else " "):
                misc.append(f"SpacesAfter={escape_spaces(after)}" if after else "SpaceAfter=No")
            own = word_rows[seen : seen + count]
            if count > 1:
                own.insert(0, Row(f"{seen + 1}-{seen + count}"))
            rows += [own[0]._replace(form=form, misc="|".join(misc) or "_"), *own[1:]]
            text += f"{form} " if after else form
            seen += count
        notes |= {
            "sent_id": f"{name}-{number + 1}",
            "speaker": speaker,
            PLACEHOLDERS: _placeholders(sentence.words),
            "text": text,
        }
        comments = [f"# {key} = {_cell(value)}" for key, value in notes.items() if value]
        yield [*comments, *map("\t".join, rows)]
        notes = {}


def _tokens(sentence: Sentence) -> list[_Token]:
    groups = groupby(sentence.words, lambda word: word.token or (word.start, word.end))
    return [_Token(span, len(list(words))) for span, words in groups]


def _has_tree(words: Sequence[Word]) -> bool:
    return any(word.deprel or word.head is not None for word in words)


def _placeholders(words: Sequence[Word]) -> str:
    unknown = {"tags": not all(word.upos for word in words), "tree": not _has_tree(words)}
    return " ".join(name for name, is_unknown in unknown.items() if is_unknown)


def _word_rows(words: Sequence[Word]) -> list[Row]:
    """The format wants a tag on each word, and one root. Other words with no head hang from it."""
    root = next((index for index, word in enumerate(words) if word.head is None), 0)
    rows = []
    for index, word in enumerate(words):
        if word.head is not None:
            head, relation = word.head + 1, word.deprel or "dep"
        elif index == root:
            head, relation = 0, word.deprel or "root"
        else:
            head, relation = root + 1, "dep"
        cells = (index + 1, word.form, word.lemma, word.upos or "X", None, word.feats, head)
        rows.append(Row(*map(_cell, (*cells, relation, f"{head}:{relation}"))))
    return rows


def _cell(value: object) -> str:
    return "_" if value is None else unicodedata.normalize("NFC", one_line(value)) or "_"
