"""The examples that the shipped rankers learn from, each source in a style of its own."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from retoma._document import Document
from retoma._formats.source import ReadOptions
from retoma._model import Encoders, Model
from retoma._project.parallel import read_pairs
from retoma._ranker.linker import RankerLinker
from retoma._ranker.mentions import Mentions
from retoma._ranker.settings import Ranker, RankerSettings
from retoma._support.progress import say, track
from retoma._syntax.parser import Syntax
from retoma._train.corpora import splits
from retoma._train.corpora.labelled import Labelled
from retoma._train.examples import Example, entities, make_example
from retoma._train.parallel import projected_examples
from retoma._train.store import Counts, ExampleStore
from retoma._weights import Trained

LABELLED = "labelled"


@dataclass(frozen=True)
class Gold:
    read: Callable[[Path, splits.Split], Iterator[Document]]
    language: str
    complete: bool = True
    """Whether a phrase that is in no chain has no antecedent."""
    most_texts: int | None = None


GOLD = {
    "ancora": Gold(splits.ancora, "es"),
    "gum": Gold(splits.gum, "en"),
    # It marks six types of entity only, and its texts are long.
    "litbank": Gold(splits.litbank, "en", complete=False, most_texts=30),
}


class Lessons:
    """Makes examples on our own parse, as that is what a ranker will be given, and stores them."""

    def __init__(
        self, data: Path, work: Path, syntax: Syntax, layout: RankerSettings, encoders: Encoders
    ) -> None:
        self._data, self._work, self._layout = data, work, layout
        self._model = Model(syntax, RankerLinker(Trained(layout, {})), encoders)
        self._store = ExampleStore(work / "examples", syntax, layout)

    def gold(self, name: str, most_texts: int | None = None) -> list[Example]:
        corpus = GOLD[name]
        texts = list(corpus.read(self._data, "train"))[: corpus.most_texts][:most_texts]
        docs = [replace(doc, language=corpus.language) for doc in texts]
        examples = self._examples(docs, name, complete=corpus.complete)
        return [example for example in examples if example.right[:, 1:].any()]

    def labelled(self, texts: Iterable[Labelled]) -> list[Example]:
        return self._examples([text.doc for text in texts], LABELLED, complete=True)

    def projected(self, names: Sequence[str], teacher: Ranker, but: set[str]) -> list[Example]:
        """The teacher resolves the English side of the texts whose ids are not in `but`."""
        folders = [splits.corpus_folder(self._data, f"parallel/{name}") for name in names]
        pairs = [
            pair
            for folder in folders
            for pair in read_pairs(folder / "en", folder / "pt", ("en", "pt"), ReadOptions())
            if pair.target.id not in but
        ]
        model = Model(self._model.syntax, RankerLinker(teacher), self._model.encoders)
        store = ExampleStore(self._work / "projected", model.syntax, teacher)
        examples, funnel = projected_examples(model, self._layout, pairs, store)
        say("\n".join(funnel.lines()))
        # Projection never shows an impersonal verb, so it would teach to link every verb.
        return [example.without("zero") for example in examples]

    def _examples(self, docs: Sequence[Document], style: str, *, complete: bool) -> list[Example]:
        def make(doc: Document) -> tuple[Example | None, Counts]:
            analysis = self._model.analyse_parsed(
                replace(doc, sentences=()), self._model.parse(doc)
            )
            types = [chain.type for chain in doc.chains] if style == LABELLED else []
            mentions, chains = Mentions(analysis, self._layout), entities(analysis, doc)
            return make_example(mentions, chains, style, complete=complete, types=types), {}

        made = (
            self._store.get((doc.text, doc.chains), style, partial(make, doc))
            for doc in track(docs, f"Reading {style}")
        )
        return [example for example, _ in made if example]
