"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from retoma._formats.registry import FORMATS
from retoma._formats.writing import WRITABLE

Inputs = Annotated[
    list[Path], typer.Argument(metavar="INPUT...", help="Files, folders, or - for standard input.")
]
From = Annotated[
    str | None,
    typer.Option(
        "--from",
        metavar="F",
        help=f"The input's format, where its extension does not name it: {', '.join(FORMATS)}.",
    ),
]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="CODEC", help="For input that is not UTF-8, UTF-16 or Windows-1252."),
]
TextField = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The JSON field or table column with the text."),
]
IdField = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The JSON field or table column with the document's id."),
]
Format = Annotated[
    str | None,
    typer.Option(
        "--format",
        "-f",
        metavar="F",
        help=f"The output's format, or else -o's extension names it: html, {', '.join(WRITABLE)}.",
    ),
]
Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="OUT", help="A file to write, or a folder for brat."),
]
Threads = Annotated[
    int | None,
    typer.Option(
        metavar="N", help="The cores to use: by default all. With --ray, those of each actor: 1."
    ),
]
Device = Annotated[str, typer.Option(metavar="cpu|cuda", help="Where the encoder runs.")]
Workers = Annotated[
    int | None,
    typer.Option(
        metavar="N",
        help="Processes that share the cores, each with a model. With --ray, the most actors.",
    ),
]
Ray = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Run the model on a Ray cluster: HOST:PORT, or auto."),
]
Resume = Annotated[
    bool, typer.Option("--resume", help="Go on from where the same command, with -o, was stopped.")
]
OnError = Annotated[
    str,
    typer.Option(
        metavar="stop|skip",
        help="With skip, list each bad document in OUT.errors.jsonl, go on, and exit with 3.",
    ),
]
Delimiter = Annotated[
    str | None,
    typer.Option(metavar="CHAR", help="For csv output: ',' or, for a Portuguese Excel, ';'."),
]
