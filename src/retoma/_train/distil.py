"""The recipe of the ranker of `fast`: gold chains, and what `default` makes of Portuguese."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from msgspec.structs import replace as changed

from retoma._document import Document
from retoma._formats.reading import read
from retoma._model import Model
from retoma._progress import track
from retoma._ranker.linker import RankerLinker
from retoma._ranker.mentions import Mentions
from retoma._ranker.settings import Ranker, RankerSettings
from retoma._syntax.parser import Syntax, SyntaxSettings
from retoma._train.cache import CachedEncoders
from retoma._train.corpora import splits
from retoma._train.examples import NO_CHAIN, Example, make_example
from retoma._train.judge import calibrate_scores
from retoma._train.ranker import new_settings, train_ranker
from retoma._train.recipe import gold_examples
from retoma._train.store import Counts, ExampleStore, digest
from retoma._train.teaching import teach
from retoma._weights import DEFAULT, Trained, load_trained

_STYLE = "distilled"
_GOLD = ("ancora", "gum")
_TEXTS = ("ntrex", "scielo", "storybook", "tico-19")
_EPOCHS = 7
_THRESHOLDS = {"same_noun": 0.3, "pronoun": 0.25, "possessive": 0.25, "zero": 0.25}
"""Where the development keys prefer another than the teacher's, in Portuguese."""


def distil_ranker(data: Path, work: Path, syntax: Syntax) -> Ranker:
    """Every stage keeps its result in `work`, and is not done again."""
    teacher_syntax, teacher = (
        load_trained(DEFAULT, "syntax", SyntaxSettings),
        load_trained(DEFAULT, "ranker", RankerSettings),
    )
    layout, encoders = new_settings(syntax), CachedEncoders(work)
    ours, theirs = (Model(h, RankerLinker(teacher), encoders) for h in (syntax, teacher_syntax))
    gold = ExampleStore(work / "examples", syntax)
    training = gold_examples(data, "train", ours, layout, gold, _GOLD)
    held_out = gold_examples(data, "dev", ours, layout, gold, _GOLD)

    def make(doc: Document) -> tuple[Example | None, Counts]:
        pupil = Mentions(ours.analyse(doc), layout)
        blank = make_example(pupil, np.full(len(pupil), NO_CHAIN), _STYLE, complete=True)
        return blank and teach(blank, pupil, teacher, theirs.analyse(doc)), {}

    taught = ExampleStore(work / "distilled", syntax, teacher_syntax, teacher)
    for doc in track(list(_texts(data)), "Teaching"):
        example, _ = taught.get(doc.text, _STYLE, partial(make, doc))
        training += [example] if example else []
    name = digest(_EPOCHS, gold.names, taught.names)
    checkpoint = work / "checkpoints" / f"ranker-{name}.safetensors"
    weights = train_ranker(training, layout, epochs=_EPOCHS, checkpoint=checkpoint)
    thresholds = teacher.settings.thresholds
    settings = changed(
        layout,
        styles={"pt": {_STYLE: 1}, "en": {"gum": 1}, "es": {"ancora": 1}},
        calibration=calibrate_scores(weights, layout, held_out),
        thresholds=thresholds | {"pt": thresholds["pt"] | _THRESHOLDS},
        trained_on={"gold": _GOLD, "distilled": _TEXTS, "epochs": _EPOCHS},
    )
    return Trained(settings, weights)


def _texts(data: Path) -> Iterator[Document]:
    for name in _TEXTS:
        folder = splits.corpus_folder(data, f"parallel/{name}") / "pt"
        yield from (replace(doc, language="pt") for doc in read(folder, chains=False))
