"""Train a model from texts and their translations alone."""

import shutil
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from msgspec.structs import replace as changed

from retoma._errors import RetomaError
from retoma._languages.facts import LANGUAGES
from retoma._model import Model
from retoma._project.funnel import Funnel
from retoma._project.parallel import Pair
from retoma._project.projection import project_pair
from retoma._ranker.mentions import Mentions
from retoma._ranker.settings import GROUPS, RankerSettings
from retoma._resolver import ModelLike, name_of
from retoma._support.progress import say, track
from retoma._train.examples import NO_CHAIN, Example, make_example
from retoma._train.judge import calibrate_scores
from retoma._train.ranker import new_settings, train_ranker
from retoma._train.result import Training
from retoma._train.run import begin, finish
from retoma._train.store import Counts, ExampleStore, digest
from retoma._weights import PROGRESS, Trained

STYLE = "projected"
_HELD_OUT = 15  # One document in so many calibrates the scores.
_ANAPHORS_TO_SEE = 600_000
_THRESHOLD = 0.4
_REPORT_SECONDS = 30


def train_parallel(
    pairs: Sequence[Pair], folder: Path, *, base: ModelLike | None, inputs: Sequence[str]
) -> Training:
    """Write a model to `folder`. Until it is done, the folder holds the progress."""
    teacher, ranker = begin(folder, base)
    layout = ranker.settings if base else new_settings(teacher.syntax)
    store = ExampleStore(folder / PROGRESS, teacher.syntax, ranker, layout)
    examples, funnel = projected_examples(teacher, layout, pairs, store)
    say("\n".join(funnel.lines()))
    if not any(example.right[:, 1:].any() for example in examples):
        shutil.rmtree(folder / PROGRESS)
        raise RetomaError("nothing to train on: no link could be projected")

    training, held_out = hold_out(examples)
    anaphors = sum(len(example.anaphors) for example in training)
    epochs = 3 if base else int(np.clip(_ANAPHORS_TO_SEE // anaphors, 5, 40))
    checkpoint = folder / PROGRESS / f"ranker-{digest(store.names, bool(base))}.safetensors"
    start = ranker.weights if base else None
    weights = train_ranker(training, layout, epochs=epochs, checkpoint=checkpoint, base=start)

    language = pairs[0].target.language or ""
    fresh = dict.fromkeys(GROUPS, _THRESHOLD)
    styles = layout.styles or {code: {STYLE: 1.0} for code in LANGUAGES}
    settings = changed(
        layout,
        styles=styles | {language: {STYLE: 1.0}},
        calibration=calibrate_scores(weights, layout, held_out),
        thresholds=layout.thresholds or dict.fromkeys(LANGUAGES, fresh),
        trained_on={
            "parallel": inputs,
            "languages": [pairs[0].source.language, language],
            "base": name_of(base) if base else None,
            "epochs": epochs,
            "funnel": funnel.tables,
            "documents": [pair.target.id for pair in pairs],
        },
    )
    finish(folder, teacher.syntax, Trained(settings, weights))
    return Training(model=folder, funnel=funnel.tables)


def hold_out(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    kept_out = range(_HELD_OUT - 1, len(examples), _HELD_OUT)
    return [e for i, e in enumerate(examples) if i not in kept_out], [examples[i] for i in kept_out]


def projected_examples(
    teacher: Model, layout: RankerSettings, pairs: Sequence[Pair], store: ExampleStore
) -> tuple[list[Example], Funnel]:
    def content(pair: Pair) -> object:
        texts = [(d.text, d.language, d.sentences, d.chains) for d in (pair.source, pair.target)]
        return texts, pair.lines, pair.parallel_lines, pair.links

    if done := sum(store.path(content(pair)).exists() for pair in pairs):
        say(f"Resuming: {done} of {len(pairs)} documents are already projected")
    examples, funnel, reported = [], Funnel(), time.monotonic()
    for number, pair in enumerate(track(pairs, "Projecting"), 1):
        example, counts = store.get(content(pair), STYLE, partial(_project, teacher, layout, pair))
        examples += [example] if example else []
        funnel.add(counts)
        if number == len(pairs) or time.monotonic() - reported > _REPORT_SECONDS:
            say(f"Projected {number} of {len(pairs)} documents")
            reported = time.monotonic()
    return examples, funnel


def _project(teacher: Model, layout: RankerSettings, pair: Pair) -> tuple[Example | None, Counts]:
    """A candidate that nothing was projected onto is unknown: neither anaphor nor choice."""
    funnel = Funnel()
    projection = project_pair(teacher, pair, funnel)
    if projection is None:
        return None, funnel.tables
    chains = np.full(len(projection.analysis.candidates), NO_CHAIN)
    for number, members in enumerate(projection.chains):
        chains[[member.target for member in members]] = number
    example = make_example(
        Mentions(projection.analysis, layout), chains, STYLE, complete=False, doubtful=True
    )
    return example, funnel.tables
