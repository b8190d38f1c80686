"""One input file as text, with the options and the limits that every reader obeys."""

import io
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from retoma._document import Document
from retoma._formats.decoding import check_codec, decode
from retoma._formats.faults import STDIN as STDIN
from retoma._formats.faults import Fault
from retoma._formats.streams import opened

VERSION = 1
"""Of the JSON, XML and CoNLL-U that we write."""
MAX_FILE_BYTES = 1 << 30
MAX_CHARACTERS = 10_000_000
MAX_DEPTH = 200

_LINE = re.compile(r"([^\r\n]*)(?:\r*\n|\r|\Z)")


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadOptions:
    """How to read. `retoma.read` explains the fields."""

    format: str | None = None
    encoding: str | None = None
    text_field: str | None = None
    id_field: str | None = None
    chains: bool = True
    annotated: bool = False
    """Refuse a format that cannot hold chains."""
    texts: Mapping[str, Document] | None = None
    """By id, for a table or JSON that gives chains without the text that they refer to."""


@dataclass(frozen=True, slots=True)
class Source:
    """A decoded file. `id` is for a document in it that has none of its own.

    `text` is empty for a reader that takes the file as a stream.
    """

    path: Path
    id: str
    text: str
    options: ReadOptions

    def lines(self) -> Iterator[tuple[int, str]]:
        """Yield each line with its number. Files that were joined may have a BOM on any line."""
        for number, match in enumerate(_LINE.finditer(self.text), 1):
            yield number, match[1].removeprefix("\ufeff")

    def error(self, line: int | None, cause: str) -> Fault:
        """Return the error to raise for a fault on one line."""
        return Fault(self.path, line, cause)

    def check_size(self, line: int | None, characters: int) -> None:
        """Refuse a document that is past the limit."""
        if characters > MAX_CHARACTERS:
            limit = f"the limit of {MAX_CHARACTERS:,} characters"
            raise self.error(line, f"the document is longer than {limit}; split it")

    def check_depth(self, line: int, depth: int) -> None:
        """Refuse mentions or elements that nest past the limit."""
        if depth > MAX_DEPTH:
            raise self.error(line, f"nested deeper than the limit of {MAX_DEPTH} levels")

    def check_version(self, line: int, version: object) -> None:
        """Refuse a file from a later release."""
        if re.fullmatch(r"[0-9]+(\.[0-9]+)?", str(version)) and float(str(version)) >= VERSION + 1:
            cause = f"format version {version} is newer than the {VERSION} that this release reads"
            raise self.error(line, f"{cause}; upgrade retoma")


def load(path: Path, id: str, options: ReadOptions, max_bytes: int = MAX_FILE_BYTES) -> Source:
    """Read and decode a file, or standard input for `-`."""
    with opened(path) as stream:
        return Source(path, id, whole_text(stream, path, options, max_bytes), options)


def whole_text(stream: io.BufferedReader, path: Path, options: ReadOptions, max_bytes: int) -> str:
    check_codec(options.encoding)
    return decode(whole_bytes(stream, path, max_bytes), path, options.encoding)


def whole_bytes(stream: io.BufferedReader, path: Path, max_bytes: int = MAX_FILE_BYTES) -> bytes:
    data = io.BytesIO()
    while piece := stream.read(1 << 20):
        if data.write(piece) and data.tell() > max_bytes:
            raise Fault(path, None, f"larger than the limit of {max_bytes:,} bytes; split it")
    return data.getvalue()
