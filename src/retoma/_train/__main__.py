"""Rebuild the shipped weights: `python -m retoma._train PART DATA`."""

from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Annotated, Literal

import typer
from safetensors.numpy import save

from retoma._encoder.specs import MINILM, XLM_R, XLM_R_LARGE
from retoma._languages.facts import LANGUAGES
from retoma._ranker.settings import RankerSettings
from retoma._resolver import SHIPPED, model_of
from retoma._support.atomic import replacing
from retoma._syntax.parser import SyntaxSettings
from retoma._train.cache import CachedEncoder, CachedEncoders
from retoma._train.calibrate import calibrate
from retoma._train.corpora import splits
from retoma._train.corpora.labelled import read_labelled
from retoma._train.corpora.treebanks import read_treebanks
from retoma._train.heads import head_accuracies
from retoma._train.recipe import RECIPES, Workshop
from retoma._train.store import digest
from retoma._train.syntax import train_syntax
from retoma._weights import DEFAULT, load_trained

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
Data = Annotated[Path, typer.Argument(help="The folder with the unpacked corpora.")]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", help="A model folder, not the package's own.")
]
Model = Annotated[Literal["default", "fast", "large"], typer.Option(help="The shipped model.")]
Work = Annotated[Path, typer.Option(help="A folder for encodings and checkpoints.")]
_ENCODERS = {"default": XLM_R, "fast": MINILM, "large": XLM_R_LARGE}
_SYNTAX_EPOCHS = {"default": 16, "fast": 8}
_CALIBRATION_TEXTS = {"large": 60}  # Of each language. The smaller encoders take all.


@app.command()
def encoder(data: Data, model: Model = "default") -> None:
    """Measure the encoder on PUD. Whatever reads it must be trained again afterwards."""
    texts = {
        language: [
            d.text for d in islice(splits.pud(data, language), _CALIBRATION_TEXTS.get(model))
        ]
        for language in LANGUAGES
    }
    with replacing(_ENCODERS[model].statistics) as path:
        path.write_bytes(save(calibrate(_ENCODERS[model], texts)))


@app.command()
def heads(data: Data, model: Model = "default", top: int = 30) -> None:
    """List the encoder's attention heads that best find antecedents in AnCora."""
    documents = (replace(doc, language="es") for doc in splits.ancora(data, "dev"))
    accuracies = head_accuracies(_ENCODERS[model], model_of("default"), documents)
    for layer, head in sorted(accuracies, key=accuracies.__getitem__, reverse=True)[:top]:
        print(f"layer {layer:2}, head {head:2}: {accuracies[layer, head]:.1%}")


@app.command()
def syntax(
    data: Data, work: Work, model: Literal["default", "fast"] = "default", output: Output = None
) -> None:
    """Train the segmenter, tagger and parser."""
    spec, epochs = _ENCODERS[model], _SYNTAX_EPOCHS[model]
    documents = list(read_treebanks(data))
    name = digest(epochs, spec.statistics.read_bytes(), [doc.text for doc in documents])
    checkpoint = work / "checkpoints" / f"syntax-{name}.safetensors"
    encode = CachedEncoder(work, spec)
    trained = train_syntax(documents, spec, encode, epochs=epochs, checkpoint=checkpoint)
    trained.save(output or SHIPPED / model, "syntax")


@app.command()
def ranker(
    data: Data,
    work: Work,
    model: Model = "default",
    output: Output = None,
    labels: Annotated[Path, typer.Option(help="Our labelled corpus.")] = Path("corpus/labels"),
) -> None:
    """Train the ranker, on the shipped syntax. `large` starts from the shipped `default`."""
    parser = load_trained(
        DEFAULT if model == "large" else SHIPPED / model, "syntax", SyntaxSettings
    )
    labelled = list(read_labelled(labels, data))
    workshop = Workshop(data, work, parser, CachedEncoders(work), labelled)
    if model == "large":
        trained = workshop.build_large(
            RECIPES[model], load_trained(DEFAULT, "ranker", RankerSettings)
        )
    else:
        trained = workshop.build(RECIPES[model])
    trained.save(output or SHIPPED / model, "ranker")
    if output:
        parser.save(output, "syntax")


if __name__ == "__main__":
    app()
