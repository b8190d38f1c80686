"""The readers that need the `documents` extra. Each imports its library only when it runs."""

import io
from collections.abc import Iterator
from importlib.util import find_spec

from retoma._document import Document
from retoma._errors import RetomaError
from retoma._formats.faults import Entry, name_of
from retoma._formats.source import Source, whole_bytes

INSTALL = "pip install 'retoma[documents]'"
_LIBRARIES = {
    "html": ["selectolax"],
    "pdf": ["pypdfium2"],
    "docx": ["mammoth", "selectolax"],
    "epub": ["selectolax"],
    "srt": ["srt"],
    "vtt": ["webvtt"],
}


def is_installed(format: str | None) -> bool:
    return all(map(find_spec, _LIBRARIES.get(format or "", ())))


def _require(source: Source, format: str) -> None:
    if not is_installed(format):
        cause = f"reading {format.upper()} needs the documents extra"
        raise RetomaError(f"{name_of(source.path)}: {cause}: {INSTALL}")


def read_html(source: Source) -> Iterator[Document]:
    _require(source, "html")
    from retoma._formats.documents.html import web_page

    yield web_page(source)


def read_srt(source: Source) -> Iterator[Document]:
    _require(source, "srt")
    from retoma._formats.documents.subtitles import srt_cues, transcript

    yield transcript(source, srt_cues(source))


def read_vtt(source: Source) -> Iterator[Document]:
    _require(source, "vtt")
    from retoma._formats.documents.subtitles import transcript, vtt_cues

    yield transcript(source, vtt_cues(source))


def read_pdf(source: Source, stream: io.BufferedReader) -> Iterator[Entry]:
    _require(source, "pdf")
    from retoma._formats.documents.pdf import pdf

    yield Entry(source.path, None, pdf(source, whole_bytes(stream, source.path)))


def read_docx(source: Source, stream: io.BufferedReader) -> Iterator[Entry]:
    _require(source, "docx")
    from retoma._formats.documents.zipped import docx

    yield Entry(source.path, None, docx(source, whole_bytes(stream, source.path)))


def read_epub(source: Source, stream: io.BufferedReader) -> Iterator[Entry]:
    _require(source, "epub")
    from retoma._formats.documents.zipped import epub

    yield Entry(source.path, None, epub(source, whole_bytes(stream, source.path)))
