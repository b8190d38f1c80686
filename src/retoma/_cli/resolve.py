"""`retoma resolve`: find the chains of texts."""

from pathlib import Path
from typing import Annotated

import typer

from retoma._batch.api import resolve_files
from retoma._cli import options
from retoma._cli.output import finish
from retoma._formats.registry import Writer
from retoma._formats.writing import WRITABLE
from retoma._languages.facts import LANGUAGES
from retoma._render.page import write_html
from retoma._render.terminal import write_text
from retoma._resolver import load

VIEWS: dict[str, Writer] = {"text": write_text, "html": write_html}
Model = Annotated[str, typer.Option(metavar="NAME|FOLDER", help="A shipped or a trained model.")]
Language = Annotated[
    str | None,
    typer.Option(metavar="|".join(LANGUAGES), help="By default the document's own, or else pt."),
]
Threshold = Annotated[
    float | None,
    typer.Option(
        metavar="P",
        help="Make only links that score at least this, from 0 to 1. Higher gives fewer and surer "
        "links. By default each kind of mention has its own.",
    ),
]
Singletons = Annotated[
    bool, typer.Option("--singletons", help="Also give the chains of one mention.")
]
Entities = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE",
        help="Who and what the texts may mention, as JSON or CSV: a name, and optionally aliases, "
        "gender, type and id. The mentions of each are one chain.",
    ),
]
Format = Annotated[
    str | None,
    typer.Option(
        "--format",
        "-f",
        metavar="F",
        help=f"The output's format: text, html, {', '.join(WRITABLE)}. By default that of -o's "
        "extension, or text on a terminal, or jsonl.",
    ),
]


def resolve(
    inputs: options.Inputs,
    model: Model = "default",
    language: Language = None,
    format: Format = None,
    output: options.Output = None,
    threshold: Threshold = None,
    singletons: Singletons = False,
    appositions: Annotated[
        bool, typer.Option(help="Whether 'o prefeito, Artur Leme' is two linked mentions, or one.")
    ] = True,
    predicates: Annotated[
        bool, typer.Option(help="Whether 'Leme é o prefeito' links 'o prefeito' to 'Leme'.")
    ] = True,
    entities: Entities = None,
    from_: options.From = None,
    encoding: options.Encoding = None,
    text_field: options.TextField = None,
    id_field: options.IdField = None,
    delimiter: options.Delimiter = None,
    threads: options.Threads = None,
    device: options.Device = "cpu",
    workers: options.Workers = None,
    ray: options.Ray = None,
    resume: options.Resume = False,
    on_error: options.OnError = "stop",
) -> None:
    """Find who and what each text is talking about."""
    report = resolve_files(
        inputs,
        output or "-",
        model=load(model, threads=threads, device=device),
        language=language,
        threshold=threshold,
        singletons=singletons,
        appositions=appositions,
        predicates=predicates,
        entities=entities,
        format=format,
        delimiter=delimiter,
        input_format=from_,
        encoding=encoding,
        text_field=text_field,
        id_field=id_field,
        workers=workers,
        ray=ray,
        resume=resume,
        on_error=on_error,
        progress=True,
    )
    finish(report)
