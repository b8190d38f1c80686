"""`retoma project`: carry chains from texts to their translations."""

from typing import Annotated

import typer

from retoma._cli import options, parallel, resolve
from retoma._cli.output import destination, text_output
from retoma._formats.source import ReadOptions
from retoma._render.page import write_pairs
from retoma._resolver import model_of
from retoma._support.progress import say


def project(
    source: parallel.Source,
    target: parallel.Target = None,
    format: resolve.Format = None,
    output: options.Output = None,
    source_language: parallel.SourceLanguage = "en",
    target_language: parallel.TargetLanguage = "pt",
    model: Annotated[
        str, typer.Option(metavar="NAME|FOLDER", help="Resolves a source that has no chains.")
    ] = "default",
    confidence: Annotated[
        float | None,
        typer.Option(metavar="P", min=0, max=1, help="Keep mentions aligned at least this surely."),
    ] = None,
    singletons: resolve.Singletons = False,
    lines: parallel.Lines = False,
    alignments: parallel.Alignments = None,
    from_: options.From = None,
    encoding: options.Encoding = None,
    text_field: options.TextField = None,
    id_field: options.IdField = None,
) -> None:
    """Carry the chains of texts over to their translations."""
    from retoma._project.funnel import Funnel
    from retoma._project.parallel import read_pairs
    from retoma._project.projection import project_pairs

    inputs = [path for path in (source, target, alignments) if path]
    out = destination(output, format, inputs, views=resolve.VIEWS, terminal="text")
    reading = ReadOptions(format=from_, encoding=encoding, text_field=text_field, id_field=id_field)
    languages = source_language, target_language
    pairs = read_pairs(source, target, languages, reading, lines=lines, alignments=alignments)
    funnel = Funnel()
    found = project_pairs(model_of(model), pairs, funnel, confidence)
    if out.format == "html":
        with text_output(out.path, inputs=()) as stream:
            write_pairs((p.both(model=model, singletons=singletons) for p in found), stream)
    else:
        out.write(p.document(model=model, singletons=singletons) for p in found)
    say("\n".join(funnel.lines()))
