"""The spaCy component. spaCy finds it by its entry point, so nothing imports this module."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, SpanGroup
from spacy.util import minibatch

from retoma._document import Document
from retoma._entity import KnownEntities
from retoma._formats.entities import known_entities
from retoma._resolver import Resolver, check_options, load


@dataclass(frozen=True)
class Component:
    """All of its state is in the pipeline's config, so it has no files of its own to save."""

    resolver: Resolver
    language: str
    threshold: float | None
    singletons: bool
    prefix: str
    entities: KnownEntities

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for batch in minibatch(docs, size=batch_size):  # type: ignore[no-untyped-call]
            resolved = self.resolver.pipe(
                (doc.text for doc in batch),
                language=self.language,
                threshold=self.threshold,
                singletons=self.singletons,
                entities=self.entities,
            )
            yield from map(self._annotate, batch, resolved)

    def _annotate(self, doc: Doc, resolved: Document) -> Doc:
        for key in list(doc.spans):
            if re.fullmatch(rf"{re.escape(self.prefix)}_\d+", key):
                del doc.spans[key]
        number = 0
        for chain in resolved.chains:
            # spaCy keeps `viu-o` whole, so a mention grows to whole tokens, and two may coincide.
            grown = (
                doc.char_span(m.start, m.end, label=m.kind or "", alignment_mode="expand")
                for m in chain.mentions
            )
            spans = {(span.start, span.end): span for span in grown if span is not None}
            if len(spans) > 1 or self.singletons or chain.name:
                number += 1
                key = f"{self.prefix}_{number}"
                attrs = {"label": chain.label, "type": chain.type}
                known = {"name": chain.name, "entity": chain.entity} if chain.name else {}
                doc.spans[key] = SpanGroup(doc, name=key, attrs=attrs | known, spans=spans.values())
        return doc


@Language.factory(
    "retoma",
    assigns=["doc.spans"],
    default_config={
        "model": "default",
        "language": None,
        "threshold": None,
        "singletons": False,
        "span_cluster_prefix": "coref_clusters",
        "entities": None,
    },
)
def make_component(
    nlp: Language,
    name: str,
    model: str,
    language: str | None,
    threshold: float | None,
    singletons: bool,
    span_cluster_prefix: str,
    entities: str | list[str | dict[str, Any]] | None,
) -> Component:
    language = language or (nlp.lang if nlp.lang and nlp.lang not in ("xx", "mul") else "pt")
    check_options(language, threshold)
    known = known_entities(entities)
    return Component(load(model), language, threshold, singletons, span_cluster_prefix, known)
