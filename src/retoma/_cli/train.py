"""`retoma train`: make a model from texts and their translations, or from annotated texts."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from retoma._cli.groups import with_groups
from retoma._cli.training import Clustering, Corpus, Parts
from retoma._support.progress import say
from retoma._train.api import check_choice, train_on
from retoma._train.result import score_table


@with_groups
def train(
    corpus: Corpus,
    *,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="MODEL", help="The model folder to make.")
    ],
    base: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|FOLDER", help="Start from this model's ranker, not from nothing."
        ),
    ] = None,
    parts: Parts,
    clustering: Clustering = None,
) -> None:
    """Train a model on parallel or annotated texts. Run it again to resume."""
    corpus.check()
    is_neural = parts == Parts() and clustering is None
    system = None if is_neural else asdict(parts) | {"clustering": clustering}
    check_choice(base, system)
    texts = corpus.read()
    training = train_on(texts, output, base, system, [str(path) for path in corpus.paths])
    if training.scores:
        print("\n".join(score_table(training, len(texts))))
    if is_neural:
        say(f"Saved the model. Use it with: retoma resolve --model {output} INPUT")
