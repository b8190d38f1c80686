"""Load a model, and run its stages over texts."""

import os
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from numbers import Integral, Real
from pathlib import Path
from typing import TYPE_CHECKING, Any

from retoma._document import Document
from retoma._errors import RetomaError
from retoma._formats.entities import EntitiesLike, known_entities
from retoma._formats.messages import from_messages
from retoma._languages.facts import LANGUAGES, language_code
from retoma._options import Options

if TYPE_CHECKING:
    from retoma._model import Model

DEVICES = ("cpu", "cuda")
SHIPPED = Path(__file__).parent / "_models"
_LOADING = threading.Lock()

TextLike = str | Document | Sequence[Mapping[str, Any]] | Mapping[str, Any]
"""A text, a document, a list of messages, or a record that has such a list as `messages`."""


class Resolver:
    """A loaded model. Get one from `retoma.load`."""

    def __init__(
        self, name: str, folder: Path, threads: int | None = None, device: str = "cpu"
    ) -> None:
        from retoma._model import Encoders, Model

        self._name, self._folder = name, folder
        self._threads, self._device = threads, device
        self._model = Model.load(folder, Encoders(threads, device))

    def __repr__(self) -> str:
        return f"<retoma.Resolver {self._name!r}>"

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return partial(load, threads=self._threads, device=self._device), (self._name,)

    def resolve(
        self,
        text: TextLike,
        *,
        language: str | None = None,
        threshold: float | None = None,
        singletons: bool = False,
        appositions: bool = True,
        predicates: bool = True,
        entities: EntitiesLike = None,
    ) -> Document:
        """Find the chains of one text.

        Args:
            text: A string, a document, or a conversation as a list of messages. A document keeps
                its id and any sentences and words that it has, and its chains are replaced.
            language: `pt`, `en` or `es`. By default that of the document, or else `pt`.
            threshold: The lowest score, from 0 to 1, at which a link is made. By default each kind
                of mention has the one that does best on our development texts.
            singletons: Also return the chains of one mention.
            appositions: Whether `Artur Leme`, in `o prefeito, Artur Leme`, is a mention of its own.
                If not, the whole phrase is one mention.
            predicates: Whether `o prefeito`, in `Leme é o prefeito`, is in its subject's chain.
            entities: Who and what the text may mention: the path of a JSON or CSV file, or a list
                of `Entity` objects, mappings or names. The mentions of each are one chain.
        """
        check_options(language, threshold)
        known = known_entities(entities)
        options = Options(threshold, singletons, appositions, predicates)
        analysis = self._model.analyse(as_document(text, language))
        return replace(self._model.link(analysis, options, known), model=self._name)

    def pipe(
        self,
        texts: Iterable[TextLike],
        *,
        language: str | None = None,
        threshold: float | None = None,
        singletons: bool = False,
        appositions: bool = True,
        predicates: bool = True,
        entities: EntitiesLike = None,
    ) -> Iterator[Document]:
        """Resolve texts in order, with the options of `resolve`. It reads a few texts ahead."""
        if isinstance(texts, str | Document | Mapping):
            raise TypeError("pipe takes several texts; for one, call resolve")
        check_options(language, threshold)
        known = known_entities(entities)
        analyses = self._model.analyse_all(as_document(text, language) for text in texts)
        options = Options(threshold, singletons, appositions, predicates)
        found = (self._model.link(analysis, options, known) for analysis in analyses)
        return (replace(doc, model=self._name) for doc in found)


ModelLike = str | os.PathLike[str] | Resolver
"""A shipped model's name, a model folder, or a loaded model."""


def load(
    model: str | os.PathLike[str] = "default", *, threads: int | None = None, device: str = "cpu"
) -> Resolver:
    """Load a shipped model by name, or a model folder. The encoder is fetched at first use.

    Args:
        threads: How many cores the encoder uses. By default, all that the process may use.
        device: Where the encoder runs: `cpu` or `cuda`.
    """
    if not isinstance(threads, Integral | None):
        raise TypeError(f"threads must be an int, not {type(threads).__name__}")
    if threads is not None and threads < 1:
        raise RetomaError(f"the number of threads is at least 1; got {threads}")
    if device not in DEVICES:
        raise RetomaError(f"unknown device {device!r}; choose from {', '.join(DEVICES)}")
    if not isinstance(model, str | os.PathLike):
        raise TypeError(f"model must be a name or a folder, not {type(model).__name__}")
    name = os.fspath(model)
    shipped = sorted(folder.name for folder in SHIPPED.iterdir() if folder.is_dir())
    if isinstance(model, str) and name in shipped:
        with _LOADING:
            return _shipped(name, threads, device)
    if not Path(name).is_dir():
        raise RetomaError(f"unknown model {name!r}: name a model folder, or {', '.join(shipped)}")
    return Resolver(name, Path(name), threads, device)


@cache
def _shipped(name: str, threads: int | None, device: str) -> Resolver:
    return Resolver(name, SHIPPED / name, threads, device)


def loaded(model: ModelLike) -> Resolver:
    return model if isinstance(model, Resolver) else load(model)


def model_of(model: ModelLike) -> "Model":
    """Return the stages of a model, which the package uses and users do not."""
    return loaded(model)._model


def folder_of(model: ModelLike) -> Path:
    return loaded(model)._folder


def placement_of(model: ModelLike) -> tuple[int | None, str]:
    """Return the threads and the device that a model was loaded with."""
    resolver = loaded(model)
    return resolver._threads, resolver._device


def name_of(model: ModelLike) -> str:
    return loaded(model)._name


def resolve(
    text: TextLike,
    *,
    model: ModelLike = "default",
    language: str | None = None,
    threshold: float | None = None,
    singletons: bool = False,
    appositions: bool = True,
    predicates: bool = True,
    entities: EntitiesLike = None,
) -> Document:
    """Find the chains of one text: short for `load(model).resolve(text, …)`."""
    options = Options(threshold, singletons, appositions, predicates)
    return loaded(model).resolve(text, language=language, entities=entities, **options._asdict())


def parse(text: TextLike, *, model: ModelLike = "default", language: str | None = None) -> Document:
    """Return a text with its sentences and words: lemmas, tags, features and dependency trees.

    A document keeps its id, its chains and its sentence ends. Its words are replaced.

    Args:
        language: `pt`, `en` or `es`. By default that of the document, or else `pt`.
    """
    check_options(language, None)
    doc = as_document(text, language)
    return replace(doc, sentences=model_of(model).parse(doc).sentences)


def analyse(doc: Document, language: str | None = None) -> Document:
    """Give sentences and words to a document that has none. All else stays as it is."""
    return doc if doc.sentences else replace(doc, sentences=parse(doc, language=language).sentences)


def check_options(language: str | None, threshold: float | None) -> None:
    if not isinstance(language, str | None):
        raise TypeError(f"language must be a str, not {type(language).__name__}")
    if language is not None and not language_code(language):
        raise RetomaError(f"unknown language {language!r}; choose from {', '.join(LANGUAGES)}")
    if not isinstance(threshold, Real | None):
        raise TypeError(f"threshold must be a number, not {type(threshold).__name__}")
    if threshold is not None and not 0 <= threshold <= 1:
        raise RetomaError(f"the threshold is a probability, from 0 to 1; got {threshold}")


def as_document(text: TextLike, language: str | None, argument: str = "text") -> Document:
    """Return a document with our code for its language. `argument` is for a message."""
    doc = _document(text, argument)
    code = language_code(language or str(doc.language or "pt"))
    if not code:
        raise RetomaError(
            f"document {doc.id!r} says that its language is {doc.language!r}; "
            f"name its language, one of {', '.join(LANGUAGES)}"
        )
    return replace(doc, language=code)


def _document(text: object, argument: str) -> Document:
    if isinstance(text, Document):
        return text
    if isinstance(text, str):
        return Document(text=text)
    if isinstance(text, list | tuple) and all(isinstance(item, Mapping) for item in text):
        return from_messages(text)
    if isinstance(text, Mapping) and "messages" in text:
        talk = from_messages(text["messages"])
        own = {name: value for name, value in text.items() if name not in ("id", "language")}
        id, language = text.get("id", talk.id), text.get("language")
        return replace(talk, id=id, language=language, extra={**own, **talk.extra})
    kind = type(text).__name__
    raise TypeError(f"{argument} must be a str, a Document or a list of messages, not {kind}")
