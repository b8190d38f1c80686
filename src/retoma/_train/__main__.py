"""Rebuild the shipped weights: `python -m retoma._train HEAD DATA`."""

from pathlib import Path
from typing import Annotated, Literal

import typer
from safetensors.numpy import save

from retoma._atomic import replacing
from retoma._encoder.specs import MINILM, XLM_R
from retoma._languages.facts import LANGUAGES
from retoma._resolver import SHIPPED
from retoma._syntax.parser import SyntaxSettings
from retoma._train.cache import CachedEncoder
from retoma._train.calibrate import calibrate
from retoma._train.corpora import splits
from retoma._train.corpora.treebanks import read_treebanks
from retoma._train.distil import distil_ranker
from retoma._train.recipe import Sources, build_ranker
from retoma._train.store import digest
from retoma._train.syntax import train_syntax
from retoma._weights import load_trained

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
Data = Annotated[Path, typer.Argument(help="The folder with the unpacked corpora.")]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", help="A model folder, not the package's own.")
]
Model = Annotated[Literal["default", "fast"], typer.Option(help="The shipped model.")]
Work = Annotated[Path, typer.Option(help="A folder for encodings and checkpoints.")]
_ENCODERS = {"default": XLM_R, "fast": MINILM}
_SYNTAX_EPOCHS = {"default": 16, "fast": 8}


@app.command()
def encoder(data: Data, model: Model = "default") -> None:
    """Measure the encoder on PUD. Both heads must be trained again afterwards."""
    texts = {language: [d.text for d in splits.pud(data, language)] for language in LANGUAGES}
    with replacing(_ENCODERS[model].statistics) as path:
        path.write_bytes(save(calibrate(_ENCODERS[model], texts)))


@app.command()
def syntax(data: Data, work: Work, model: Model = "default", output: Output = None) -> None:
    """Train the segmenter, tagger and parser."""
    spec, epochs = _ENCODERS[model], _SYNTAX_EPOCHS[model]
    documents = list(read_treebanks(data))
    name = digest(epochs, spec.statistics.read_bytes(), [doc.text for doc in documents])
    checkpoint = work / "checkpoints" / f"syntax-{name}.safetensors"
    encode = CachedEncoder(work, spec)
    head = train_syntax(documents, spec, encode, epochs=epochs, checkpoint=checkpoint)
    head.save(output or SHIPPED / model, "syntax")


@app.command()
def ranker(
    data: Data,
    work: Work,
    model: Model = "default",
    output: Output = None,
    sources: Annotated[Sources, typer.Option(help="The chains that default learns from.")] = "both",
) -> None:
    """Train the ranker, on the shipped syntax head."""
    head, output = (
        load_trained(SHIPPED / model, "syntax", SyntaxSettings),
        output or SHIPPED / model,
    )
    if model == "fast":
        distil_ranker(data, work, head).save(output, "ranker")
    else:
        build_ranker(data, work, head, sources).save(output, "ranker")
    head.save(output, "syntax")


if __name__ == "__main__":
    app()
