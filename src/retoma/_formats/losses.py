"""One warning for all that a format could not hold."""

import warnings
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager

from retoma._document import Document, Mention
from retoma._errors import RetomaWarning
from retoma._formats.faults import printable


def _mentions(test: Callable[[Mention], object]) -> Callable[[Document], bool]:
    return lambda doc: any(test(mention) for chain in doc.chains for mention in chain.mentions)


def _tagged(doc: Document) -> bool:
    sentences = doc._origin.sentences if doc._origin else ()
    return any(word.feats or word.deprel for sentence in sentences for word in sentence.words)


# Words and tags count only where the input brought them: a model can give its own again.
_CONTENTS: dict[str, Callable[[Document], object]] = {
    "tokenisation": lambda doc: doc._origin,
    "features and trees": _tagged,
    "speakers": lambda doc: doc._origin and any(doc._origin.speakers),
    "labels": lambda doc: any(chain.label for chain in doc.chains),
    "types": lambda doc: any(chain.type for chain in doc.chains),
    "split antecedents": lambda doc: any(chain.parts for chain in doc.chains),
    "heads": _mentions(lambda mention: mention.head),
    "kinds": _mentions(lambda mention: mention.kind not in (None, "zero")),
    "links and their scores": _mentions(lambda mention: mention.antecedent is not None),
    "known entities": lambda doc: any(c.name or c.entity is not None for c in doc.chains),
    "turns": lambda doc: doc.turns,
    "passages": lambda doc: doc.passages,
    "the input's own fields": lambda doc: doc.extra,
}
CHAIN_DETAILS = ("labels", "types", "split antecedents", "heads", "kinds", "links and their scores")


class Losses:
    """What has been dropped so far."""

    def __init__(self, holds: Collection[str]) -> None:
        self.names: dict[str, None] = {}
        self._holds = holds

    def add(self, name: str) -> None:
        """Note one kind of thing as dropped."""
        self.names[name] = None

    def watch(self, documents: Iterable[Document]) -> Iterator[Document]:
        """Yield the documents, noting whatever they have that the format does not hold."""
        for doc in documents:
            for name, present in _CONTENTS.items():
                if name not in self._holds and name not in self.names and present(doc):
                    self.add(name)
            yield doc


@contextmanager
def losses(format: str, *holds: str) -> Iterator[Losses]:
    """Collect what is dropped while a file is written, and warn once at the end."""
    lost = Losses(holds)
    yield lost
    if lost.names:
        warn(f"dropped what {format} cannot hold: {', '.join(lost.names)}")


def noting_repeated_ids(documents: Iterable[Document]) -> Iterator[Document]:
    """Yield the documents, and warn at the end if some share an id."""
    counts: Counter[str] = Counter()
    for doc in documents:
        counts[str(doc.id)] += 1
        yield doc
    if repeated := [repr(id) for id, count in counts.items() if count > 1]:
        warn(f"documents share an id, and the official scorers keep only one: {some(repeated)}")


def warn(message: str) -> None:
    """Tell the user that something was left out."""
    warnings.warn(printable(message), RetomaWarning, stacklevel=3)


def warn_each(message: str) -> None:
    """As `warn`, but Python does not remember the message, so there may be millions."""
    warnings.warn_explicit(printable(message), RetomaWarning, __file__, 0)


def some(names: Collection[object], shown: int = 5) -> str:
    """List the first few names, and count the others."""
    rest = f" and {len(names) - shown} more" if len(names) > shown else ""
    return ", ".join(map(str, list(names)[:shown])) + rest
