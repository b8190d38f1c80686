"""`retoma train`: make a model from texts and their translations, or from annotated texts."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from retoma._classic.settings import FILE
from retoma._cli.groups import with_groups
from retoma._cli.training import Clustering, Corpus, Parts
from retoma._errors import RetomaError
from retoma._resolver import folder_of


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
    inputs = [str(path) for path in corpus.paths]
    if parts == Parts() and clustering is None:
        _train_ranker(corpus, output, base, inputs)
        return
    if base:
        raise RetomaError("--base is for a neural model; a classic one starts from nothing")
    settings = parts.settings(clustering)
    from retoma._train.classic import train_classic

    sources = {"parallel" if corpus.source else "annotated": inputs}
    train_classic(corpus.read(), output, settings, sources)


def _train_ranker(corpus: Corpus, output: Path, base: str | None, inputs: list[str]) -> None:
    if base and (folder_of(base) / FILE).exists():
        raise RetomaError(f"{base} is a classic model, and no base; train one with --system")
    if not find_spec("torch"):
        raise RetomaError("training needs PyTorch: install retoma with its extra, '.[train]'")
    if corpus.source:
        pairs = corpus.pairs(corpus.source)
        from retoma._train.parallel import train_parallel

        train_parallel(pairs, output, base=base, inputs=inputs)
    else:
        documents = corpus.documents()
        from retoma._train.annotated import train_annotated

        train_annotated(documents, output, base=base, inputs=inputs)
