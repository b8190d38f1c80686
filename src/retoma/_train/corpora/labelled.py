"""Our own model-labelled Portuguese corpus. `corpus/README.md` describes its files."""

import hashlib
import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from retoma._document import Chain, Document, Mention, Span
from retoma._errors import RetomaError

VERSION = 1
_KEPT_OUT = 8  # One source in so many.


@dataclass(frozen=True)
class Labelled:
    """A text whose mentions are heads."""

    doc: Document
    starred: frozenset[Span]
    """The mentions that point to a speaker or an addressee."""
    source: str
    """Its file, or for a text of our own its id. A source is never on both sides of a split."""

    @property
    def genre(self) -> str:
        return str(self.doc.id).partition("/")[0]

    def part(self, parts: int, salt: str = "") -> int:
        return zlib.crc32((salt + self.source).encode()) % parts

    @property
    def is_kept_out(self) -> bool:
        """Whether it chooses settings, and so teaches nothing."""
        return self.part(_KEPT_OUT) == 0


def read_labelled(folder: Path, data: Path) -> Iterator[Labelled]:
    """Read the label files of a folder, with their outside texts from `data`."""
    if not (paths := sorted(folder.glob("*.jsonl"))):
        raise RetomaError(f"{folder}: holds no labels")
    for path in paths:
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
            try:
                yield _labelled(json.loads(line), data)
            except (OSError, ValueError) as error:
                raise RetomaError(f"{path}:{number}: {error}") from error


def _labelled(record: dict[str, Any], data: Path) -> Labelled:
    if record["version"] != VERSION:
        raise ValueError(f"these labels have the unknown version {record['version']}")
    text = record.get("text")
    if text is None:
        text = source_text(data / record["source"])[record["start"] : record["end"]]
        if digest(text) != record["digest"]:
            raise ValueError(f"{record['source']} is not the text that was labelled")
    chains = tuple(
        Chain(
            id=number,
            type=chain["type"],
            mentions=tuple(
                Mention(start=a, end=b, text=text[a:b]) for a, b, *_ in chain["mentions"]
            ),
        )
        for number, chain in enumerate(record["chains"])
    )
    mentions = (mention for chain in record["chains"] for mention in chain["mentions"])
    return Labelled(
        Document(text=text, id=record["id"], language="pt", chains=chains),
        frozenset((start, end) for start, end, *star in mentions if star),
        record.get("source") or re.sub(r"-?(?:\d+[a-d]?|\b[a-d])$", "", record["id"]),
    )


def source_text(path: Path) -> str:
    """The text of a treebank's file is its sentences, with a space between."""
    content = path.read_text("utf-8")
    if path.suffix == ".conllu":
        return " ".join(re.findall(r"^# text = (.*)$", content, re.MULTILINE))
    return content


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
