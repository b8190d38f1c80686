"""Stream the documents of files and folders."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from retoma._document import Document
from retoma._errors import RetomaError
from retoma._formats import foreign, tables
from retoma._formats.decoding import check_codec, opening
from retoma._formats.faults import STDIN, Entry, Fault
from retoma._formats.listing import Listing
from retoma._formats.losses import warn
from retoma._formats.registry import FORMATS, format_of, is_document
from retoma._formats.source import (
    MAX_CHARACTERS,
    MAX_FILE_BYTES,
    ReadOptions,
    Source,
    whole_bytes,
    whole_text,
)
from retoma._formats.streams import opened

PathLike = str | os.PathLike[str]

_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:')
_OPENINGS = {
    "semeval": re.compile(r"\s*#\s*begin document.*\s+[01]\t"),
    "conll2012": re.compile(r"\s*#\s*begin document"),
    "conllu": re.compile(r"(?:#.*\n|\r?\n)*[01][-.0-9]*(?:\t[^\t\n]*){9}"),
    "html": re.compile(r"(?i)\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*>\s*)*<(?:!doctype\s+)?html\b"),
    "xml": re.compile(r"\s*<(?:\?xml|NP |TEI\b|teiCorpus\b)"),
    "vtt": re.compile(r"\s*WEBVTT\b"),
    "srt": re.compile(r"\s*\d+\s+\d+:\d\d:\d\d[,.]\d+ *-->"),
}


def read(
    inputs: PathLike | Iterable[PathLike],
    *,
    format: str | None = None,
    encoding: str | None = None,
    text_field: str | None = None,
    id_field: str | None = None,
    chains: bool = True,
    texts: PathLike | Document | Iterable[Document] | None = None,
) -> Iterator[Document]:
    """Stream the documents of files and folders, or of standard input for `-`.

    Args:
        inputs: One path or several.
        format: The format of every input. By default, each file's extension names it.
        encoding: A codec, for files that are not UTF-8, UTF-16 or Windows-1252.
        text_field: The JSON field or the table column with the text, if not `text`.
        id_field: The field or column with the document's id, if not `id`.
        chains: False ignores the chains in the input, even malformed ones.
        texts: The documents that a table of mentions refers to, or their path. Each of them is
            returned, with the chains that the table has for it.

    Raises:
        RetomaError: At once for a missing input. For a fault in a file, when it is reached.
    """
    options = ReadOptions(
        format=format, encoding=encoding, text_field=text_field, id_field=id_field, chains=chains
    )
    if texts is None:
        return read_with(inputs, options)
    if isinstance(texts, str | os.PathLike):
        texts = read_with(texts, replace(options, format=None, encoding=None))
    originals = _by_id([texts] if isinstance(texts, Document) else texts)
    options = ReadOptions(format=format, encoding=encoding, chains=chains, texts=originals)
    found = _by_id(read_with(inputs, options))
    unmarked = {id: replace(doc, chains=(), turns=()) for id, doc in originals.items()}
    return iter((unmarked | found).values())


def _by_id(documents: Iterable[Document]) -> dict[str, Document]:
    found: dict[str, Document] = {}
    for doc in documents:
        if found.setdefault(str(doc.id), doc) is not doc:
            raise RetomaError(f"cannot join chains to texts: two documents have the id {doc.id!r}")
    return found


def read_with(inputs: PathLike | Iterable[PathLike], options: ReadOptions) -> Iterator[Document]:
    """As `read`."""
    return map(_document, Corpus(inputs, options))


def _document(item: Entry | Fault) -> Document:
    if isinstance(item, Fault):
        raise item
    return item.doc


class Corpus:
    """The inputs. Yields each document with its place, or else its fault, and goes on."""

    def __init__(self, inputs: PathLike | Iterable[PathLike], options: ReadOptions) -> None:
        format = options.format
        if format is not None and format not in FORMATS:
            choice = f"choose from {', '.join(FORMATS)}"
            raise RetomaError(f"cannot read the format {format!r}; {choice}")
        check_codec(options.encoding)
        paths = [inputs] if isinstance(inputs, str | os.PathLike) else inputs
        self.files, self.options = Listing(map(Path, paths), format, options.annotated), options

    @property
    def can_repeat(self) -> bool:
        """Whether it can be read again, as a pipe cannot."""
        return all(p != STDIN and (p.is_file() or not p.exists()) for p, _ in self.files)

    def __iter__(self) -> Iterator[Entry | Fault]:
        for path, id in self.files:
            count = 0
            try:
                with opened(path) as stream:
                    for item in _read_file(Source(path, id, "", self.options), stream):
                        count += 1
                        yield Entry(path, None, item) if isinstance(item, Document) else item
            except Fault as fault:
                fault.ends_file = True
                yield fault
            else:
                if not count:
                    warn(f"{path}: holds no documents")


def _read_file(source: Source, stream: io.BufferedReader) -> Iterator[Document | Entry | Fault]:
    path, options = source.path, source.options
    format = options.format or format_of(path)
    if options.format is None and (kind := foreign.kind_by_extension(path)):
        raise foreign.refusal(path, kind)
    if kind := foreign.binary_kind(stream.peek()):
        format, stream = _binary_format(source, stream, kind, format)
    unsure = options.format is None and format in (None, "conll2012")  # `.conll` names several.
    if unsure and _JSON.match(opening(stream, options.encoding)):
        format = "json"
    if format and (read_stream := FORMATS[format].stream):
        _check_has_chains(source, format)
        return read_stream(source, stream)
    limit = 4 * MAX_CHARACTERS if format == "text" else MAX_FILE_BYTES
    source = replace(source, text=whole_text(stream, path, options, limit))
    start = source.text[:100_000]
    if unsure:
        format = next((name for name, shows in _OPENINGS.items() if shows.match(start)), format)
    if options.format is None and format in (None, "text"):
        if kind := foreign.textual_kind(start):
            raise foreign.refusal(path, kind)
        format = _text_or_table(source)
    format = format or "text"
    _check_has_chains(source, format)
    read = FORMATS[format].read
    may_be_empty = format in ("text", "brat")
    return read(source) if read and (may_be_empty or source.text.strip()) else iter(())


def _check_has_chains(source: Source, format: str) -> None:
    if source.options.annotated and (format == "text" or is_document(format)):
        raise source.error(None, f"holds no chains as {format}; name its format with --from")


def _binary_format(
    source: Source, stream: io.BufferedReader, kind: str, named: str | None
) -> tuple[str, io.BufferedReader]:
    """Return the format of a binary file, and its stream from the start, or else refuse it."""
    if kind == "zip":
        data = whole_bytes(stream, source.path)
        kind, stream = foreign.zipped_kind(data), io.BufferedReader(io.BytesIO(data))
    if kind == "zip" and named in ("docx", "epub"):
        return named, stream  # Its reader says what is wrong with it.
    if kind == "office" and named == "docx":
        kind = "encrypted docx"
    if kind not in FORMATS or source.options.format not in (None, kind):
        raise foreign.refusal(source.path, kind)
    return kind, stream


def _text_or_table(source: Source) -> str:
    """Excel saves tables as `.txt`. One is known by the column that the user names."""
    if not (source.options.text_field or source.options.id_field):
        return "text"
    if tables.has_header(source):
        return "tsv"
    warn("--text-field and --id-field name no column of a plain text file, so it is read whole")
    return "text"
