"""What a job does to each document. A task can be sent to another process, and gives JSON."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from itertools import tee
from pathlib import Path
from typing import Any

from retoma._batch.packing import pack
from retoma._document import Document
from retoma._entity import KnownEntities
from retoma._formats.source import VERSION
from retoma._options import Options
from retoma._resolver import Resolver, as_document, check_options, load
from retoma._rewrite.api import Rewriter
from retoma._rewrite.result import Chunk, Rewrite


@dataclass(frozen=True)
class Model:
    """The arguments of `load`."""

    name: str
    threads: int | None
    device: str
    folder: Path | None = None
    """Where a trained model is, for a process with another working directory."""

    @cached_property
    def resolver(self) -> Resolver:
        return load(self.folder or self.name, threads=self.threads, device=self.device)


@dataclass(frozen=True)
class Task(ABC):
    model: Model

    @property
    @abstractmethod
    def settings(self) -> dict[str, Any]:
        """The options that change a result, by their names on the command line."""

    @abstractmethod
    def checked(self, doc: Document) -> Document:
        """Refuse a document that cannot be run. This needs no model."""

    @abstractmethod
    def run(self, docs: Iterable[Document]) -> Iterator[Any]:
        """Yield one result for each checked document, in order."""


@dataclass(frozen=True)
class Resolving(Task):
    """Gives packed documents."""

    language: str | None
    options: Options
    words: bool
    """Whether the output's format needs them."""
    entities: KnownEntities = field(default_factory=KnownEntities)

    def __post_init__(self) -> None:
        check_options(self.language, self.options.threshold)

    @property
    def settings(self) -> dict[str, Any]:
        chosen = {"language": self.language, **self.options._asdict()}
        chosen["entities"] = self.entities.digest if self.entities else None
        return {"command": "resolve"} | {f"--{name}": value for name, value in chosen.items()}

    def checked(self, doc: Document) -> Document:
        return as_document(doc, self.language)

    def run(self, docs: Iterable[Document]) -> Iterator[Any]:
        options = self.options._asdict()
        for doc in self.model.resolver.pipe(docs, entities=self.entities, **options):
            sentences = doc.sentences if self.words else ()
            yield pack(replace(doc, model=self.model.name, sentences=sentences))


@dataclass(frozen=True)
class Rewriting(Task):
    """Gives a document's records: one, or one for each chunk."""

    rewriter: Rewriter
    use_chains: bool

    @property
    def settings(self) -> dict[str, Any]:
        rewriter = self.rewriter
        return {
            "command": "rewrite",
            "--language": rewriter.language,
            "--kinds": sorted(rewriter.kinds),
            "--all": rewriter.every,
            "--threshold": rewriter.threshold,
            "--chunk": rewriter.chunk,
            "--no-quotes": not rewriter.quotes,
            "--entities": rewriter.entities.digest if rewriter.entities else None,
            "--use-chains": self.use_chains,
        }

    def checked(self, doc: Document) -> Document:
        return self.rewriter.checked(doc)

    def run(self, docs: Iterable[Document]) -> Iterator[Any]:
        docs, ahead = tee(docs)
        results = self.rewriter.rewrite_all(ahead, self.model.resolver, use_chains=self.use_chains)
        for result, doc in zip(results, docs, strict=True):
            parts: tuple[Chunk | Rewrite, ...] = result.chunks if self.rewriter.chunk else (result,)
            records = [_record(doc, number, part) for number, part in enumerate(parts)]
            yield {"records": records, "had_chains": bool(doc.chains), "columns": doc._columns}


def _record(doc: Document, number: int, part: Chunk | Rewrite) -> dict[str, Any]:
    record: dict[str, Any] = {"version": VERSION, "id": doc.id}
    if isinstance(part, Chunk):
        entities = [{"id": c.id, "label": c.label, "type": c.type} for c in part.entities]
        record |= {"chunk": number, "start": part.start, "end": part.end, "entities": entities}
        place = doc.locate(part.start, part.end)
        record |= {name: value for name, value in place.items() if name not in doc.extra}
    edits = list(map(asdict, part.edits))
    record |= {"text": part.text, "rewritten": part.rewritten, "edits": edits}
    return record | {name: value for name, value in doc.extra.items() if name not in record}
