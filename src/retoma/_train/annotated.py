"""Train or adapt a model on texts with chains, and measure it on a part that is kept aside."""

import random
import shutil
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import torch
from msgspec.structs import replace as changed

from retoma._analysis.analysis import EncodedAnalysis
from retoma._document import Document
from retoma._errors import RetomaError
from retoma._languages.facts import LANGUAGES
from retoma._model import Model
from retoma._options import Options
from retoma._ranker.facts import KINDS
from retoma._ranker.linker import RankerLinker
from retoma._ranker.mentions import Mentions
from retoma._ranker.network import style_of
from retoma._ranker.settings import GROUPS, Ranker, RankerSettings
from retoma._resolver import ModelLike, name_of
from retoma._score.api import score
from retoma._score.result import Scores
from retoma._support.progress import say, track
from retoma._train.examples import NO_CHAIN, Example, entities, make_example
from retoma._train.ranker import UNCALIBRATED, Regime, new_settings, train_ranker
from retoma._train.result import Training
from retoma._train.run import begin, finish
from retoma._train.store import Counts, ExampleStore, digest
from retoma._train.teaching import teach
from retoma._weights import PROGRESS, Trained

STYLE = "annotated"
_ASIDE = 5  # One part in so many.
_MARKED = 0.05  # A corpus that links fewer of a kind's candidates does not annotate that kind.
_PREDICATE, _PREDICATES_LINKED = "indefinite predicate", 0.4
_ANAPHORS_TO_SEE = 200_000  # By a ranker that starts from nothing.
_EPOCHS = 4  # Of one that does not.
_RATE, _THRESHOLD = 1.5e-3, 0.35  # Chosen by cross-validation on corref-dev.
Made = tuple[Example | None, Counts]


def train_annotated(
    documents: Sequence[Document], folder: Path, *, base: ModelLike | None, inputs: Sequence[str]
) -> Training:
    """Write a model to `folder`. Until it is done, the folder holds the progress."""
    model, ranker = begin(folder, base)
    start, cuts = ranker if base else None, _cuts(documents)
    layout = ranker.settings if base else new_settings(model.syntax)
    store = ExampleStore(folder / PROGRESS, model.syntax, start, layout)
    learnt = [(doc, cut) for doc, cut in zip(documents, cuts, strict=True) if cut]
    contents = [(doc.text, doc.language, doc.sentences, doc.chains, cut) for doc, cut in learnt]
    if done := sum(store.path(content).exists() for content in contents):
        say(f"Resuming: {done} of {len(learnt)} documents are already read")

    def read(doc: Document, cut: int) -> Made:
        return lesson(doc, model.analyse(doc), layout, start, cut)

    made = [
        store.get(content, STYLE, partial(read, *pair))
        for content, pair in track(list(zip(contents, learnt, strict=True)), "Reading")
    ]
    if not any(example and example.right[:, 1:].any() for example, _ in made):
        shutil.rmtree(folder / PROGRESS)
        raise RetomaError("nothing to train on: no two mentions of a chain were found in the texts")
    languages = {doc.language or "pt" for doc in documents}
    checkpoint = folder / PROGRESS / f"ranker-{digest(store.names)}.safetensors"
    trained = adapt(made, layout, start, languages, checkpoint)

    aside = [(doc, cut) for doc, cut in zip(documents, cuts, strict=True) if cut < len(doc.text)]
    rankers = {"before": ranker, "after": trained} if base else {"after": trained}
    scores = _measure(model, rankers, aside, marked_kinds(made))
    trained_on = {
        "annotated": inputs,
        "base": name_of(base) if base else None,
        "documents": [doc.id for doc, _ in learnt],
        "kept_aside": [{"id": doc.id, "from": cut} for doc, cut in aside],
        "conll": {name: round(found.conll, 4) for name, found in scores.items()},
    }
    finish(
        folder,
        model.syntax,
        Trained(changed(trained.settings, trained_on=trained_on), trained.weights),
    )
    words = sum(len(doc.text[cut:].split()) for doc, cut in aside)
    return Training(
        model=folder, scores=scores, documents_kept_aside=len(aside), words_kept_aside=words
    )


def _cuts(documents: Sequence[Document]) -> list[int]:
    """Return the offset from which each document is kept aside: of a few, the end of each."""
    if len(documents) < _ASIDE:
        return [len(doc.text) - len(doc.text) // _ASIDE for doc in documents]
    aside = set(random.Random(0).sample(range(len(documents)), len(documents) // _ASIDE))
    return [0 if n in aside else len(doc.text) for n, doc in enumerate(documents)]


def lesson(
    doc: Document, analysis: EncodedAnalysis, layout: RankerSettings, base: Ranker | None, cut: int
) -> Made:
    """Return what a document teaches before `cut`, and how much of each kind it links."""
    chains = entities(analysis, doc)
    learnt = np.array([candidate.span[1] <= cut for candidate in analysis.candidates], bool)
    chains[~learnt] = NO_CHAIN
    mentions = Mentions(analysis, layout)
    example = make_example(mentions, chains, STYLE, complete=True)
    if example is None or not learnt.any():
        return None, {}
    example = example.only(torch.from_numpy(learnt[mentions.order])[example.anaphors])
    sizes = Counter(chains[chains != NO_CHAIN].tolist())
    counts = {"all": Counter[str](), "linked": Counter[str]()}
    for d in (d for d in mentions.descriptions if learnt[d.index]):
        kind = _PREDICATE if d.classifies else d.candidate.kind
        counts["all"][kind] += 1
        counts["linked"][kind] += sizes[chains[d.index]] > 1
    return teach(example, mentions, base, analysis) if base else example, counts


def _linked_shares(made: Sequence[Made]) -> dict[str, float]:
    every, linked = (
        sum((Counter(counts.get(table, {})) for _, counts in made), Counter[str]())
        for table in ("all", "linked")
    )
    return {kind: linked[kind] / count for kind, count in every.items()}


def marked_kinds(made: Sequence[Made]) -> set[str]:
    """Return the kinds of mention that a corpus annotates."""
    shares = _linked_shares(made)
    return {kind for kind in KINDS if shares.get(kind, 1) >= _MARKED}


def adapt(
    made: Sequence[Made],
    layout: RankerSettings,
    base: Ranker | None,
    languages: Collection[str],
    checkpoint: Path,
) -> Ranker:
    """For the kinds of mention that the corpus does not annotate, the base is the teacher."""
    kinds = marked_kinds(made)
    marked = torch.tensor([kind in kinds for kind in KINDS])
    examples = [
        replace(e, taught=e.taught * ~marked[e.kinds[e.anaphors]][:, None]) for e, _ in made if e
    ]
    own, thresholds = {STYLE: 1.0}, dict.fromkeys(GROUPS, _THRESHOLD)
    if base:
        style = style_of(base.weights, layout.styles[min(languages)])
        start, epochs = {**base.weights, f"style.{STYLE}": style}, _EPOCHS
        linking = {*layout.links_indefinite_predicates} - {*languages}
    else:
        anaphors = sum(len(example.anaphors) for example in examples)
        start, epochs = None, int(np.clip(_ANAPHORS_TO_SEE // anaphors, 5, 40))
        linking = set()
    if _linked_shares(made).get(_PREDICATE, 0) >= _PREDICATES_LINKED:
        linking |= {*languages}
    adapted = languages if base else LANGUAGES
    settings = changed(
        layout,
        styles=layout.styles | dict.fromkeys(adapted, own),
        zero_styles={code: mix for code, mix in layout.zero_styles.items() if code not in adapted},
        links_indefinite_predicates=sorted(linking),
        # The base's calibration and thresholds made up for a corpus unlike the user's.
        calibration=UNCALIBRATED,
        thresholds=layout.thresholds | dict.fromkeys(adapted, thresholds),
    )
    weights = train_ranker(
        examples,
        layout,
        epochs=epochs,
        checkpoint=checkpoint,
        base=start,
        regime=Regime(rate=_RATE),
    )
    return Trained(settings, weights)


def response(
    model: Model, analysis: EncodedAnalysis, trained: Ranker, kinds: Collection[str]
) -> Document:
    """Resolve a document, leaving out the kinds of mention that its corpus would not have."""
    found = Model(model.syntax, RankerLinker(trained), model.encoders).link(analysis, Options())
    return _narrowed(found, 0, kinds)


def _narrowed(doc: Document, cut: int, kinds: Collection[str] = KINDS) -> Document:
    chains = []
    for chain in doc.chains:
        kept = (m for m in chain.mentions if m.start >= cut and m.kind in (*kinds, None))
        if mentions := tuple(replace(mention, antecedent=None) for mention in kept):
            chains.append(replace(chain, mentions=mentions, parts=()))
    return replace(doc, chains=tuple(chains))


def _measure(
    model: Model,
    rankers: dict[str, Ranker],
    aside: Sequence[tuple[Document, int]],
    kinds: Collection[str],
) -> dict[str, Scores]:
    key: list[Document] = []
    responses: dict[str, list[Document]] = {name: [] for name in rankers}
    for number, (doc, cut) in enumerate(track(aside, "Measuring")):
        analysis = model.analyse(replace(doc, id=number))
        doc = replace(doc, id=number, sentences=doc.sentences or analysis.doc.sentences)
        key.append(_narrowed(doc, cut))
        for name, trained in rankers.items():
            responses[name].append(_narrowed(response(model, analysis, trained, kinds), cut))
    return {name: score(key, found) for name, found in responses.items()}
