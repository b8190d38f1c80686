"""A LlamaIndex node parser whose nodes can be read alone."""

import asyncio
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

try:
    import py3langid  # noqa: F401
    from llama_index.core.node_parser import NodeParser
    from llama_index.core.node_parser.node_utils import build_nodes_from_splits
    from llama_index.core.schema import BaseNode, Document, MetadataMode, TextNode
    from llama_index.core.utils import get_tokenizer, get_tqdm_iterable
    from pydantic import ConfigDict, Field, PrivateAttr, field_serializer, field_validator
except ModuleNotFoundError as error:
    advice = "retoma.llama_index needs LlamaIndex: pip install 'retoma[llama-index]'"
    raise ModuleNotFoundError(advice, name=error.name) from error

import retoma
from retoma._formats.entities import EntitiesLike, known_entities
from retoma._resolver import loaded, name_of
from retoma._splitting import (
    DEFAULT_APPEND_ENTITIES,
    DEFAULT_KINDS,
    Splitter,
    flattened,
    own_metadata,
    sentence_rewriter,
)

__all__ = ["RetomaNodeParser"]

_CHUNK_TOKENS = 256


class RetomaNodeParser(NodeParser):
    """Resolve a whole document, spell out its anaphors, and then cut it at sentence ends.

    Args:
        chunk_size: The most tokens that a node holds once rewritten, unless it is one sentence.
        chunk_overlap: Up to how many tokens of a node's end, in whole sentences, the next repeats.
        tokenizer: What cuts a text into those tokens. By default, LlamaIndex's global one.
        append_entities: End a node with the entities that it refers to and does not name.
        language: `pt` takes every text for Portuguese. By default, others pass through unchanged.

    The other arguments are those of `NodeParser` and of `retoma.rewrite`.
    """

    model_config = ConfigDict(extra="forbid")

    chunk_size: int = _CHUNK_TOKENS
    chunk_overlap: int = 0
    tokenizer: Callable[[str], Sequence[Any]] | None = Field(default=None, exclude=True)
    append_entities: bool = DEFAULT_APPEND_ENTITIES
    model: str | Path | retoma.Resolver = "default"
    language: str | None = None
    kinds: str | list[str] = DEFAULT_KINDS
    all: bool = False
    threshold: float | None = None
    quotes: bool = True
    entities: list[retoma.Entity] = Field(default_factory=list)
    _resolver: retoma.Resolver = PrivateAttr()

    def model_post_init(self, context: Any, /) -> None:
        self._resolver = loaded(self.model)
        self._splitter()  # Wrong options are refused now, and not at the first document.

    @classmethod
    def class_name(cls) -> str:
        return "RetomaNodeParser"

    @field_validator("entities", mode="before")
    @classmethod
    def _read_entities(cls, entities: EntitiesLike) -> list[retoma.Entity]:
        """A pipeline's cache goes by our fields, so they hold the entities and not their path."""
        return list(known_entities(entities))

    @field_serializer("model")
    def _model_by_name(self, model: str | Path | retoma.Resolver) -> str:
        return name_of(model) if isinstance(model, retoma.Resolver) else os.fspath(model)

    def get_nodes_from_documents(
        self,
        documents: Sequence[Document] | Iterable[retoma.Document],
        show_progress: bool = False,
        **kwargs: Any,
    ) -> list[BaseNode]:
        """Parse LlamaIndex's documents, or those of `retoma.read`, which know their pages."""
        sources: list[Document] = []
        originals: dict[str, retoma.Document] = {}
        for doc in documents:
            if isinstance(doc, retoma.Document):
                sources.append(Document(text=doc.text, metadata=own_metadata(doc)))
                originals[sources[-1].id_] = doc
            else:
                sources.append(doc)
        return super().get_nodes_from_documents(sources, show_progress, read=originals, **kwargs)

    async def aget_nodes_from_documents(
        self,
        documents: Sequence[Document] | Iterable[retoma.Document],
        show_progress: bool = False,
        **kwargs: Any,
    ) -> list[BaseNode]:
        """Do the same on a thread, so that the event loop goes on."""
        parse = self.get_nodes_from_documents
        return await asyncio.to_thread(parse, documents, show_progress, **kwargs)

    def _parse_nodes(
        self, nodes: Sequence[BaseNode], show_progress: bool = False, **kwargs: Any
    ) -> list[BaseNode]:
        read: dict[str, retoma.Document] = kwargs.get("read", {})
        parsed: list[BaseNode] = []
        for source in get_tqdm_iterable(nodes, show_progress, "Resolving"):
            text = source.get_content(MetadataMode.NONE)
            parsed += self._nodes(source, read.get(source.id_) or retoma.Document(text=text))
        return parsed

    def _nodes(self, source: BaseNode, doc: retoma.Document) -> Iterator[TextNode]:
        pieces = list(self._splitter().split(doc))
        contents = [piece.content for piece in pieces]
        nodes = build_nodes_from_splits(contents, source, id_func=self.id_func)
        for node, piece in zip(nodes, pieces, strict=True):
            node.start_char_idx, node.end_char_idx = piece.start, piece.end
            node.metadata = piece.metadata_beside(source.metadata)
            # LlamaIndex would put all of it before the text, the original included.
            node.excluded_embed_metadata_keys = [*node.excluded_embed_metadata_keys, *node.metadata]
            node.excluded_llm_metadata_keys = [*node.excluded_llm_metadata_keys, *node.metadata]
            yield node

    def _postprocess_parsed_nodes(
        self, nodes: list[BaseNode], parent_doc_map: dict[str, Document]
    ) -> list[BaseNode]:
        """Keep our offsets: the base class would seek each rewritten text in the original."""
        texts = [node for node in nodes if isinstance(node, TextNode)]
        offsets = [(node.start_char_idx, node.end_char_idx) for node in texts]
        nodes = super()._postprocess_parsed_nodes(nodes, parent_doc_map)
        for node, (start, end) in zip(texts, offsets, strict=True):
            node.start_char_idx, node.end_char_idx = start, end
            node.metadata = flattened(node.metadata)
        return nodes

    def _splitter(self) -> Splitter:
        """It is made anew, since `Settings.chunk_size` sets our field."""
        return Splitter(
            resolver=self._resolver,
            size=self.chunk_size,
            overlap=self.chunk_overlap,
            length=lambda text: len((self.tokenizer or get_tokenizer())(text)),
            append_entities=self.append_entities,
            rewriter=sentence_rewriter(
                language=self.language,
                kinds=self.kinds,
                all=self.all,
                threshold=self.threshold,
                quotes=self.quotes,
                entities=self.entities,
            ),
        )
