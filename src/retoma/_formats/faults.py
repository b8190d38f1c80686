"""Where in the input a document stands, or the fault that stands in its place."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from retoma._document import Document
from retoma._errors import RetomaError

STDIN = Path("-")

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


class Entry(NamedTuple):
    """A document, and its first line if the format tells."""

    path: Path
    line: int | None
    doc: Document


class Fault(RetomaError):
    """What is wrong with a document or a file. A reader that can go on past it yields it."""

    ends_file = False
    """Whether the rest of the file was left unread."""

    def __init__(
        self, path: Path, line: int | None, reason: str, id: str | int | None = None
    ) -> None:
        super().__init__(path, line, reason, id)
        self.path, self.line, self.reason, self.id = path, line, reason, id

    @property
    def file(self) -> str:
        return name_of(self.path)

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return printable(f"{place}: {self.reason}")


def name_of(path: Path) -> str:
    return "<stdin>" if path == STDIN else str(path)


def printable(message: str) -> str:
    """Spell out the control characters that came from a file, which a terminal would obey."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], message)


def with_valid_offsets(doc: Document) -> Document:
    """Refuse a document, made in Python, with a mention that is no stretch of its text."""
    for mention in (mention for chain in doc.chains for mention in chain.mentions):
        whole = (mention.start, mention.end)
        for start, end in (whole, mention.head or whole, *mention.spans):
            if start < 0 or end > len(doc.text):
                cause = f"lie outside the text, which has {len(doc.text)} characters"
            elif start >= end:
                cause = "cover no text"
            else:
                continue
            raise RetomaError(f"document {doc.id!r}: a mention's offsets {start}–{end} {cause}")
    return doc


def entry(path: Path, line: int, read: Callable[..., Document], *arguments: Any) -> Entry | Fault:
    """Read one document of a file whose other documents do not depend on it."""
    try:
        return Entry(path, line, read(*arguments))
    except Fault as fault:
        return fault
