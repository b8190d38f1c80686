"""`retoma rewrite`: spell out the anaphors of texts."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, Any, TextIO

import typer

from retoma._cli import options, resolve
from retoma._cli.output import check_binary, run
from retoma._errors import RetomaError
from retoma._formats.entities import known_entities
from retoma._formats.jsonl import as_line
from retoma._formats.losses import warn
from retoma._formats.parquet import write_rows
from retoma._formats.reading import Corpus
from retoma._formats.registry import format_of
from retoma._formats.source import STDIN, ReadOptions
from retoma._rewrite.api import KINDS, THRESHOLD, Rewriter, chosen_kinds

_FORMATS = ("text", "jsonl", "parquet")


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
            metavar="|".join(_FORMATS),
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
    from retoma._batch import job, records, tasks

    plan = records.Plan(workers=workers, ray=ray, resume=resume, on_error=on_error)
    known = known_entities(entities)
    rewriter = Rewriter(
        language, chosen_kinds(kinds), every, threshold, chunk, not no_quotes, known
    )
    format = format or (output and format_of(output)) or ("jsonl" if chunk else "text")
    if format not in _FORMATS:
        raise RetomaError(
            f"cannot write a rewrite as {format!r}; choose from {', '.join(_FORMATS)}"
        )
    path = None if output == STDIN else output
    check_binary(format, path)
    reading = ReadOptions(
        format=from_,
        encoding=encoding,
        text_field=text_field,
        id_field=id_field,
        chains=use_chains,
        annotated=use_chains,
    )
    task = tasks.Rewriting(tasks.Model(model, threads, device), rewriter, use_chains)
    write = partial(_write, format=format, chunked=bool(chunk), use_chains=use_chains)
    files = [*inputs, entities] if entities else inputs
    run(job.Job(task, Corpus(inputs, reading), plan, path, format, write, "Rewriting"), files)


def _write(
    results: Iterable[Any], stream: TextIO, *, format: str, chunked: bool, use_chains: bool
) -> None:
    columns: set[str] = set()

    def records() -> Iterator[dict[str, Any]]:
        has_chains = not use_chains
        for result in results:
            has_chains = has_chains or result["had_chains"]
            columns.add(result.get("columns", ""))  # The progress of an older job has none.
            yield from result["records"]
        if not has_chains:
            warn("the input has no chains, so nothing was replaced; leave out --use-chains")

    if format == "parquet":
        ours = ["edits", "entities"] if chunked else ["edits"]
        write_rows(records(), stream, *ours, columns=columns)
    elif format == "jsonl":
        stream.writelines(map(as_line, records()))
    else:
        gap = ""
        for record in records():
            stream.write(gap + record["rewritten"])
            gap = "\n" if record["rewritten"].endswith("\n") else "\n\n"
        if gap == "\n\n" and stream.isatty():
            stream.write("\n")
