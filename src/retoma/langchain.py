"""A LangChain text splitter whose chunks can be read alone."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

try:
    import py3langid  # noqa: F401
    from langchain_core.documents import Document
    from langchain_text_splitters import TextSplitter
except ModuleNotFoundError as error:
    advice = "retoma.langchain needs LangChain: pip install 'retoma[langchain]'"
    raise ModuleNotFoundError(advice, name=error.name) from error

import retoma
from retoma._formats.entities import EntitiesLike
from retoma._resolver import loaded
from retoma._splitting import (
    DEFAULT_APPEND_ENTITIES,
    DEFAULT_KINDS,
    Splitter,
    flattened,
    own_metadata,
    sentence_rewriter,
)

__all__ = ["RetomaTextSplitter"]

_CHUNK_CHARACTERS = 1000


class RetomaTextSplitter(TextSplitter):
    """Resolve a whole document, spell out its anaphors, and then cut it at sentence ends.

    Args:
        chunk_size: The most that a chunk holds once rewritten, unless it is one sentence.
        chunk_overlap: Up to how much of a chunk's end, in whole sentences, the next repeats.
        length_function: What those two count. By default, characters.
        add_start_index: Has no effect, as chunks always have their `start_index`.
        append_entities: End a chunk with the entities that it refers to and does not name.
        language: `pt` takes every text for Portuguese. By default, others pass through unchanged.

    The other arguments are those of `retoma.rewrite`.
    """

    def __init__(
        self,
        chunk_size: int = _CHUNK_CHARACTERS,
        chunk_overlap: int = 0,
        length_function: Callable[[str], int] = len,
        *,
        add_start_index: bool = True,
        append_entities: bool = DEFAULT_APPEND_ENTITIES,
        model: str | os.PathLike[str] | retoma.Resolver = "default",
        language: str | None = None,
        kinds: str | Iterable[str] = DEFAULT_KINDS,
        all: bool = False,
        threshold: float | None = None,
        quotes: bool = True,
        entities: EntitiesLike = None,
    ) -> None:
        super().__init__(chunk_size, chunk_overlap, length_function)
        self._splitter = Splitter(
            resolver=loaded(model),
            size=chunk_size,
            overlap=chunk_overlap,
            length=length_function,
            append_entities=append_entities,
            rewriter=sentence_rewriter(
                language=language,
                kinds=kinds,
                all=all,
                threshold=threshold,
                quotes=quotes,
                entities=entities,
            ),
        )

    def split_text(self, text: str) -> list[str]:
        return [piece.content for piece in self._splitter.split(retoma.Document(text=text))]

    def create_documents(
        self, texts: list[str], metadatas: list[dict[Any, Any]] | None = None
    ) -> list[Document]:
        sources = zip(texts, metadatas or [{}] * len(texts), strict=True)
        return self.split_documents(Document(text, metadata=own) for text, own in sources)

    def split_documents(self, documents: Iterable[Document | retoma.Document]) -> list[Document]:
        """Split LangChain's documents, or those of `retoma.read`, which know their pages."""
        chunks: list[Document] = []
        for doc in documents:
            if isinstance(doc, retoma.Document):
                chunks += self._chunks(doc, own_metadata(doc))
            else:
                chunks += self._chunks(retoma.Document(text=doc.page_content), doc.metadata)
        return chunks

    def _chunks(self, doc: retoma.Document, metadata: Mapping[str, Any]) -> Iterator[Document]:
        source = flattened(metadata)
        for piece in self._splitter.split(doc):
            yield Document(piece.content, metadata=source | piece.metadata_beside(source))
