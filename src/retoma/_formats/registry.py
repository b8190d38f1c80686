"""The formats, by name and by file extension."""

import io
import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple, TextIO

from retoma._document import Document
from retoma._formats import (
    brat,
    conll2012,
    conllu_read,
    conllu_write,
    inline_xml,
    jsonl,
    mention_table,
    mmax,
    parquet,
    semeval,
)
from retoma._formats.documents import readers, tei
from retoma._formats.faults import Entry, Fault
from retoma._formats.source import Source

Reader = Callable[[Source], Iterator[Document | Entry | Fault]]
StreamReader = Callable[[Source, io.BufferedReader], Iterator[Entry | Fault]]
Writer = Callable[[Iterable[Document], TextIO], None]


class Format(NamedTuple):
    """How to read and write one format. It has `read`, of a decoded file, or `stream`."""

    extensions: tuple[str, ...]
    read: Reader | None
    write: Writer | None = None
    needs_words: bool = False
    stream: StreamReader | None = None
    write_folder: Callable[[Iterable[Document], Path], None] | None = None
    is_document: bool = False
    """It is made for people to read, and holds no chains."""


def _read_text(source: Source) -> Iterator[Document]:
    source.check_size(1, len(source.text))
    yield Document(text=source.text, id=source.id)


FORMATS = {
    "jsonl": Format(
        (".jsonl", ".ndjson", ".jsonlines"), None, jsonl.write_jsonl, stream=jsonl.read_jsonl
    ),
    "json": Format((".json",), None, jsonl.write_json, stream=jsonl.read_json),
    "parquet": Format((".parquet",), None, parquet.write_parquet, stream=parquet.read_parquet),
    "conllu": Format(
        (".conllu",), conllu_read.read_conllu, conllu_write.write_conllu, needs_words=True
    ),
    "conll2012": Format(
        (".conll", ".conll2012", "_conll"),
        conll2012.read_conll2012,
        conll2012.write_conll2012,
        needs_words=True,
    ),
    "mmax": Format((*mmax.PROJECTS, *mmax.PARTS), mmax.read_mmax),
    "tei": Format((".tei",), tei.read_tei, is_document=True),
    "xml": Format((".xml", ".tmx"), inline_xml.read_xml, inline_xml.write_xml),
    "semeval": Format((".semeval", ".semeval.txt"), semeval.read_semeval),
    "brat": Format((".ann",), brat.read_brat, write_folder=brat.write_brat),
    "csv": Format((".csv",), mention_table.read_table, mention_table.write_table),
    "tsv": Format(
        (".tsv", ".tab"),
        mention_table.read_table,
        partial(mention_table.write_table, delimiter="\t"),
    ),
    "text": Format((".txt", ".text", ".md"), _read_text),
    "html": Format((".html", ".htm", ".xhtml"), readers.read_html, is_document=True),
    "pdf": Format((".pdf",), None, stream=readers.read_pdf, is_document=True),
    "docx": Format((".docx",), None, stream=readers.read_docx, is_document=True),
    "epub": Format((".epub",), None, stream=readers.read_epub, is_document=True),
    "srt": Format((".srt",), readers.read_srt, is_document=True),
    "vtt": Format((".vtt",), readers.read_vtt, is_document=True),
}
"""Where one extension ends in another, the longer comes first."""


def format_of(path: Path | str) -> str | None:
    """Return the format that a file's extension names, before any `.gz`."""
    name = unzipped(os.fspath(path)).lower()
    return next((key for key, format in FORMATS.items() if name.endswith(format.extensions)), None)


def is_document(format: str | None) -> bool:
    return format is not None and FORMATS[format].is_document


def unzipped(name: str) -> str:
    return name[:-3] if name.lower().endswith(".gz") else name
