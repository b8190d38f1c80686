"""`retoma rules` and `retoma explain`: read a classic model, and its reasons for each link."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from retoma._cli import options
from retoma._cli.output import text_output
from retoma._errors import RetomaError
from retoma._formats.reading import read
from retoma._languages.facts import LANGUAGES
from retoma._resolver import Resolver, as_document, check_options, load, model_of

if TYPE_CHECKING:
    from retoma._classic.system import System

_MODELS = "souza, cuevas, head-match, hobbs, lappin-leass, mitkov, or a trained classic model."


def rules(
    model: Annotated[str, typer.Argument(metavar="NAME|FOLDER", help=_MODELS)],
    flat: Annotated[
        bool, typer.Option("--flat", help="Print a tree as rules, one for each leaf.")
    ] = False,
) -> None:
    """Print a classic model, as rules or as a tree."""
    print(*_system(load(model), model).lines(flat=flat), sep="\n")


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
    language: Annotated[
        str | None,
        typer.Option(
            metavar="|".join(LANGUAGES), help="By default the document's own, or else pt."
        ),
    ] = None,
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
    from retoma._classic.explain import as_json_lines, as_text, explanations
    from retoma._classic.grammar import Grammar

    check_options(language, threshold)
    system = _system(resolver := load(model), model)
    as_json = format == "jsonl" or (not format and output and output.suffix == ".jsonl")
    reading = {"encoding": encoding, "text_field": text_field, "id_field": id_field}
    documents = read(inputs, format=from_, chains=False, **reading)
    with text_output(output, inputs) as out:
        for doc in (as_document(doc, language) for doc in documents):
            grammar = Grammar(model_of(resolver).analyse(doc))
            records = explanations(
                system, grammar, threshold=threshold, mention=mention, rejected=rejected
            )
            lines = (as_json_lines if as_json else as_text)(doc.id, records)
            out.writelines(f"{line}\n" for line in lines)


def _system(resolver: Resolver, name: str) -> "System":
    from retoma._classic.system import System

    linker = model_of(resolver).linker
    if not isinstance(linker, System):
        raise RetomaError(f"{name} is a neural model, and has no rules; name {_MODELS[:-1]}")
    return linker
