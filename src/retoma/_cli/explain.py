"""`retoma rules` and `retoma explain`: read a classic model, and its reasons for each link."""

from typing import Annotated, Literal

import typer

from retoma import _explain
from retoma._classic.explanation import as_json_lines, as_text
from retoma._cli import options, resolve
from retoma._cli.output import text_output
from retoma._formats.reading import read
from retoma._resolver import check_options, load

_MODELS = f"{_explain.CLASSIC_MODELS}."


def rules(
    model: Annotated[str, typer.Argument(metavar="NAME|FOLDER", help=_MODELS)],
    flat: Annotated[
        bool, typer.Option("--flat", help="Print a tree as rules, one for each leaf.")
    ] = False,
) -> None:
    """Print a classic model, as rules or as a tree."""
    print(_explain.rules(model, flat=flat))


def explain(
    inputs: options.Inputs,
    model: Annotated[str, typer.Option(metavar="NAME|FOLDER", help=_MODELS)],
    mention: Annotated[
        str | None, typer.Option(metavar="WORDS", help="Only the anaphors that hold these words.")
    ] = None,
    rejected: Annotated[
        bool, typer.Option("--rejected", help="Also the pairs that were weighed and not linked.")
    ] = False,
    threshold: Annotated[
        float | None, typer.Option(metavar="P", help="In place of the model's own.")
    ] = None,
    language: resolve.Language = None,
    format: Annotated[
        Literal["text", "jsonl"] | None,
        typer.Option("--format", "-f", help="By default text, or jsonl if -o ends so."),
    ] = None,
    output: options.Output = None,
    from_: options.From = None,
    encoding: options.Encoding = None,
    text_field: options.TextField = None,
    id_field: options.IdField = None,
) -> None:
    """Show the feature values and the rule behind each link of a classic model."""
    check_options(language, threshold)
    resolver = load(model)
    _explain.system_of(resolver)  # A neural model is refused before anything is read.
    as_json = format == "jsonl" or (not format and output and output.suffix == ".jsonl")
    as_lines = as_json_lines if as_json else as_text
    reading = {"encoding": encoding, "text_field": text_field, "id_field": id_field}
    documents = read(inputs, format=from_, chains=False, **reading)
    with text_output(output, inputs) as out:
        for doc in documents:
            found = _explain.explanations(
                doc,
                resolver,
                mention=mention,
                rejected=rejected,
                threshold=threshold,
                language=language,
            )
            out.writelines(f"{line}\n" for line in as_lines(doc.id, found))
