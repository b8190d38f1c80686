"""The recipe of the shipped ranker.

A teacher learns from gold Spanish and English chains. It resolves the English side of the parallel
texts, and its chains are projected onto Portuguese. The ranker then learns from both.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal

from msgspec.structs import replace as changed

from retoma._analysis.analysis import EncodedAnalysis
from retoma._document import Document
from retoma._formats.source import ReadOptions
from retoma._model import Model
from retoma._progress import say, track
from retoma._project.parallel import Pair, read_pairs
from retoma._ranker.linker import RankerLinker
from retoma._ranker.mentions import Mentions
from retoma._ranker.settings import GROUPS, Ranker, RankerSettings
from retoma._syntax.parser import Syntax
from retoma._train.cache import CachedEncoders
from retoma._train.corpora import splits
from retoma._train.examples import Example, entities, make_example
from retoma._train.judge import calibrate_scores
from retoma._train.parallel import STYLE, hold_out, projected_examples
from retoma._train.ranker import new_settings, train_ranker
from retoma._train.store import Counts, ExampleStore, digest
from retoma._weights import Trained, load_trained

Sources = Literal["gold", "projected", "both"]
_GOLD = {
    "ancora": (splits.ancora, "es", True),
    "gum": (splits.gum, "en", True),
    "litbank": (splits.litbank, "en", False),  # It marks six types of entity only.
}
_PARALLEL = ("ntrex", "scielo", "storybook", "tico-19", "europarl")
_EPOCHS = 8
_SHARES = {"litbank": 0.4, STYLE: 0.5}
_PORTUGUESE_STYLES: dict[Sources, dict[str, float]] = {
    "gold": {"ancora": 0.5, "gum": 0.5},
    "projected": {STYLE: 1},
    "both": {"ancora": 0.5, STYLE: 0.5},
}
_THRESHOLDS = {
    # Chosen on the development keys.
    "pt": {
        "name": 0.4,
        "same_noun": 0.2,
        "other_noun": 0.35,
        "pronoun": 0.38,
        "possessive": 0.3,
        "demonstrative": 0.3,
        "zero": 0.4,
    },
    "en": dict.fromkeys(GROUPS, 0.3),
    "es": dict.fromkeys(GROUPS, 0.3),
}


def build_ranker(data: Path, work: Path, syntax: Syntax, sources: Sources) -> Ranker:
    """Every stage keeps its result in `work`, and is not done again."""
    encoders, layout = CachedEncoders(work), new_settings(syntax)
    parser = Model(syntax, RankerLinker(Trained(layout, {})), encoders)
    training: list[Example] = []
    held_out: list[Example] = []
    if sources != "projected":
        store = ExampleStore(work / "examples", syntax, layout)
        training += gold_examples(data, "train", parser, layout, store)
        held_out += gold_examples(data, "dev", parser, layout, store)
    if sources != "gold":
        if not (work / "teacher" / "ranker.json").exists():
            build_ranker(data, work, syntax, "gold").save(work / "teacher", "ranker")
        teacher = load_trained(work / "teacher", "ranker", RankerSettings)
        store = ExampleStore(work / "projected", syntax, teacher)
        pipeline = Model(syntax, RankerLinker(teacher), encoders)
        examples, funnel = projected_examples(pipeline, layout, [*_pairs(data)], store)
        say("\n".join(funnel.lines()))
        learnt, kept_out = hold_out(examples)
        # Projection never shows an impersonal verb, so Spanish alone teaches dropped subjects.
        training += [example.without("zero") for example in learnt] if training else learnt
        held_out = held_out or kept_out
    return _train(training, held_out, work, syntax, sources)


def _train(
    training: Sequence[Example],
    held_out: Sequence[Example],
    work: Path,
    syntax: Syntax,
    sources: Sources,
) -> Ranker:
    name = digest(_EPOCHS, _SHARES, [(e.style, e.chains.tolist(), len(e.right)) for e in training])
    checkpoint = work / "checkpoints" / f"ranker-{name}.safetensors"
    shares = {} if sources == "projected" else _SHARES
    layout = new_settings(syntax)
    weights = train_ranker(training, layout, epochs=_EPOCHS, checkpoint=checkpoint, shares=shares)
    styles = dict.fromkeys(_THRESHOLDS, _PORTUGUESE_STYLES[sources])
    if sources != "projected":
        styles |= {"en": {"gum": 1}, "es": {"ancora": 1}}
    settings = changed(
        layout,
        styles=styles,
        zero_styles={"pt": {"ancora": 1}} if sources == "both" else {},
        calibration=calibrate_scores(
            weights, layout, [e for e in held_out if e.style != "litbank"]
        ),
        thresholds=_THRESHOLDS,
        trained_on={
            "gold": [] if sources == "projected" else list(_GOLD),
            "parallel": [] if sources == "gold" else list(_PARALLEL),
            "epochs": _EPOCHS,
        },
    )
    return Trained(settings, weights)


def gold_examples(
    data: Path,
    split: splits.Split,
    parser: Model,
    layout: RankerSettings,
    store: ExampleStore,
    styles: Iterable[str] = _GOLD,
) -> list[Example]:
    """The ranker learns on our own parse, as that is what it will be given."""

    def make(doc: Document, style: str, complete: bool) -> tuple[Example | None, Counts]:
        analysis = EncodedAnalysis(replace(doc, sentences=()), parser.parse(doc))
        return make_example(
            Mentions(analysis, layout), entities(analysis, doc), style, complete=complete
        ), {}

    examples = []
    for style in styles:
        corpus, language, complete = _GOLD[style]
        for doc in track(corpus(data, split), f"Reading {style}"):
            maker = partial(make, replace(doc, language=language), style, complete)
            example, _ = store.get((doc.text, doc.chains), style, maker)
            examples += [example] if example and example.right[:, 1:].any() else []
    return examples


def _pairs(data: Path) -> Iterator[Pair]:
    for name in _PARALLEL:
        folder = splits.corpus_folder(data, f"parallel/{name}")
        yield from read_pairs(folder / "en", folder / "pt", ("en", "pt"), ReadOptions())
