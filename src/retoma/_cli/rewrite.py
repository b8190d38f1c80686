"""`retoma rewrite`: spell out the anaphors of texts."""

from typing import Annotated

import typer

from retoma._batch.api import rewrite_files
from retoma._batch.rewrites import FORMATS
from retoma._cli import options, resolve
from retoma._cli.output import finish
from retoma._resolver import load
from retoma._rewrite.api import KINDS, THRESHOLD


def rewrite(
    inputs: options.Inputs,
    kinds: Annotated[
        str | None,
        typer.Option(
            metavar="KIND,...",
            help=f"What to replace: {', '.join(KINDS)}. By default the first four, to which "
            "+description or +speaker adds.",
        ),
    ] = None,
    every: Annotated[
        bool, typer.Option("--all", help="Replace even where the sentence has named the entity.")
    ] = False,
    threshold: Annotated[
        float | None,
        typer.Option(
            metavar="P", help=f"The least probability that a name is right. By default {THRESHOLD}."
        ),
    ] = None,
    chunk: Annotated[
        int | None,
        typer.Option(metavar="WORDS", help="Split at sentence ends into chunks of this size."),
    ] = None,
    no_quotes: Annotated[
        bool, typer.Option("--no-quotes", help="Leave quotations and dialogue with dashes alone.")
    ] = False,
    entities: resolve.Entities = None,
    use_chains: Annotated[
        bool, typer.Option("--use-chains", help="Take the input's own chains.")
    ] = False,
    format: Annotated[
        str | None,
        typer.Option(
            "--format",
            "-f",
            metavar="|".join(FORMATS),
            help="By default that of -o's extension, or jsonl with --chunk, or else text.",
        ),
    ] = None,
    output: options.Output = None,
    model: resolve.Model = "default",
    language: Annotated[
        str | None, typer.Option(metavar="pt", help="Only Portuguese can be rewritten.")
    ] = None,
    from_: options.From = None,
    encoding: options.Encoding = None,
    text_field: options.TextField = None,
    id_field: options.IdField = None,
    threads: options.Threads = None,
    device: options.Device = "cpu",
    workers: options.Workers = None,
    ray: options.Ray = None,
    resume: options.Resume = False,
    on_error: options.OnError = "stop",
) -> None:
    """Spell out pronouns and dropped subjects, so that each sentence can be read alone."""
    report = rewrite_files(
        inputs,
        output or "-",
        model=load(model, threads=threads, device=device),
        language=language,
        kinds=kinds,
        all=every,
        threshold=threshold,
        chunk=chunk,
        quotes=not no_quotes,
        entities=entities,
        use_chains=use_chains,
        format=format,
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
