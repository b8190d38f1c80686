"""`retoma.entities` and `retoma.write_network`."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from retoma._cast.network import Network
from retoma._cast.referents import Referent, referents_of
from retoma._document import Document
from retoma._formats.entities import EntitiesLike, known_entities
from retoma._formats.losses import some, warn
from retoma._formats.writing import open_output
from retoma._resolver import Resolver, check_options, load

Texts = str | Document | Iterable[str | Document]
Model = str | os.PathLike[str] | Resolver
Types = str | Iterable[str] | None


def entities(
    texts: Texts,
    *,
    type: Types = None,
    model: Model = "default",
    language: str | None = None,
    entities: EntitiesLike = None,
) -> list[Referent]:
    """List who and what texts are about: document by document, the most mentioned first.

    Args:
        texts: A string or a document, or several. A document that has chains, or has been
            resolved, is taken with the chains that it has. Anything else is resolved first.
        type: Keep only the entities of this type, such as `person`, or of these types.
        model: A shipped model's name, a model folder, or a loaded model.
        language: `pt`, `en` or `es`. By default that of the document, or else `pt`.
        entities: The entities that you know, as for `resolve`. They serve where a text is resolved.
    """
    return [row for _, cast in casts(texts, type, model, language, entities) for row in cast]


def write_network(
    texts: Texts,
    output: str | os.PathLike[str],
    *,
    type: Types = None,
    model: Model = "default",
    language: str | None = None,
    entities: EntitiesLike = None,
) -> None:
    """Write who speaks to whom and who appears with whom, with the options of `entities`.

    Args:
        output: A path that ends in `.graphml` or `.gexf`.
    """
    from retoma._cast.graphs import graph_writer

    write, network = graph_writer(Path(output)), Network()
    with open_output(Path(output)) as stream:
        for doc, cast in casts(texts, type, model, language, entities):
            network.add(doc, cast)
        write(network, stream)


def casts(
    texts: Texts, type: Types, model: Model, language: str | None, entities: EntitiesLike
) -> Iterator[tuple[Document, list[Referent]]]:
    """Yield each document, resolved, with its rows. The model is loaded only if one needs it."""
    check_options(language, None)
    known = known_entities(entities)
    asked = type if isinstance(type, str) else ",".join(type or ())
    wanted = {name.strip().casefold() for name in asked.split(",") if name.strip()}
    present: set[str] = set()
    for text in [texts] if isinstance(texts, str | Document) else texts:
        if isinstance(text, Document) and (text.chains or text.model):
            doc = text
            if entities is not None:
                warn("saved chains are taken as they are; resolve again to use the known entities")
        else:
            model = model if isinstance(model, Resolver) else load(model)
            doc = model.resolve(text, language=language, entities=known)
        present |= {chain.type.casefold() for chain in doc.chains if chain.type}
        yield doc, referents_of(doc, wanted)
    if absent := wanted - present:
        others = f"the types are {some(sorted(present), 20)}" if present else "none has a type"
        warn(f"no entity is of the type {some(sorted(absent))}; {others}")
