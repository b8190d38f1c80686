"""`retoma entities`: list who and what texts are about."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Annotated, TextIO

import typer

from retoma._cast import table
from retoma._cast.api import casts
from retoma._cast.graphs import graph_writer
from retoma._cast.network import Network
from retoma._cli import options, resolve
from retoma._cli.output import text_output
from retoma._errors import RetomaError
from retoma._formats.reading import read
from retoma._formats.registry import format_of
from retoma._formats.source import STDIN
from retoma._support.progress import with_progress

Writer = Callable[[Iterable[table.Cast], TextIO], None]
_WRITERS: dict[str, Writer] = {
    "text": table.write_text,
    "csv": table.write_csv,
    "tsv": partial(table.write_csv, delimiter="\t"),
    "jsonl": table.write_jsonl,
}


def entities(
    inputs: options.Inputs,
    type: Annotated[
        list[str] | None,
        typer.Option(metavar="TYPE,...", help="Keep only these types, such as person or place."),
    ] = None,
    network: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Also write who speaks to or appears with whom, to a .graphml or .gexf file.",
        ),
    ] = None,
    format: Annotated[
        str | None,
        typer.Option(
            "--format",
            "-f",
            metavar="|".join(_WRITERS),
            help="By default that of -o's extension, or text on a terminal, or jsonl.",
        ),
    ] = None,
    output: options.Output = None,
    model: resolve.Model = "default",
    language: resolve.Language = None,
    entities: resolve.Entities = None,
    from_: options.From = None,
    encoding: options.Encoding = None,
    text_field: options.TextField = None,
    id_field: options.IdField = None,
    delimiter: options.Delimiter = None,
) -> None:
    """List who and what each text is about, the most mentioned first.

    Saved chains are taken as they are. A text that has none is resolved.
    """
    write_table = _table_writer(format, output, delimiter)
    write_graph = graph_writer(network) if network else None
    if network and output and network.resolve() == output.resolve():
        raise RetomaError(f"{network}: cannot hold both the table and the network")
    documents = read(
        inputs, format=from_, encoding=encoding, text_field=text_field, id_field=id_field
    )
    graph = Network()

    def rows() -> Iterator[table.Cast]:
        tracked = with_progress(documents, "Listing")
        for doc, cast in casts(tracked, type, model, language, entities):
            if network:
                graph.add(doc, cast)
            yield cast

    # Both files are opened before the slow work, so that a wrong path costs nothing.
    protected = [*inputs, entities] if entities else inputs
    with ExitStack() as files:
        stream = files.enter_context(text_output(output, protected))
        graph_stream = files.enter_context(text_output(network, protected))
        write_table(rows(), stream)
        if write_graph:
            write_graph(graph, graph_stream)


def _table_writer(format: str | None, output: Path | None, delimiter: str | None) -> Writer:
    choice = f"choose from {', '.join(_WRITERS)}"
    if format is None and output not in (None, STDIN):
        format = format_of(str(output))
        if format is None:
            raise RetomaError(f"{output}: the extension names no format; with --format, {choice}")
    format = format or ("text" if sys.stdout.isatty() else "jsonl")
    if format not in _WRITERS:
        raise RetomaError(f"cannot write entities as {format!r}; {choice}")
    if delimiter is None:
        return _WRITERS[format]
    if format != "csv" or delimiter not in (",", ";"):
        raise RetomaError("a delimiter is for the format csv, and is ',' or ';'")
    return partial(table.write_csv, delimiter=delimiter)
