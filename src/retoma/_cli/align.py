"""`retoma align`: link the sentences or the words of a text and its translation."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer

from retoma._cli import options, parallel
from retoma._cli.output import text_output
from retoma._document import Document
from retoma._errors import RetomaError
from retoma._formats.reading import read
from retoma._project.alignment import WRITERS
from retoma._project.api import alignments_of, as_pair


def align(
    source: Annotated[Path, typer.Argument(metavar="SOURCE", help="A text.")],
    target: Annotated[Path, typer.Argument(metavar="TARGET", help="Its translation.")],
    level: Annotated[Literal["word", "sentence"], typer.Option(help="What to link.")] = "word",
    format: Annotated[
        Literal["pharaoh", "jsonl", "tsv"] | None,
        typer.Option("--format", "-f", help="By default pharaoh for words, jsonl for sentences."),
    ] = None,
    output: options.Output = None,
    pretokenized: Annotated[
        bool,
        typer.Option("--pretokenized", help="The files match line by line. Split words on spaces."),
    ] = False,
    lines: parallel.Lines = False,
    source_language: parallel.SourceLanguage = "en",
    target_language: parallel.TargetLanguage = "pt",
    encoding: options.Encoding = None,
) -> None:
    """Link the words or the sentences of a text and its translation."""
    texts = _text(source, encoding), _text(target, encoding)
    pair, words = as_pair(*texts, source_language, target_language, lines=lines), level == "word"
    by_suffix = output.suffix[1:] if output and output.suffix[1:] in WRITERS else None
    as_line = WRITERS[format or by_suffix or ("pharaoh" if words else "jsonl")]
    with text_output(output, [source, target]) as stream:
        for row in alignments_of(pair, level=level, model="default", pretokenized=pretokenized):
            print(as_line(row, words=words), file=stream)


def _text(path: Path, encoding: str | None) -> Document:
    if path.is_dir():
        raise RetomaError(f"{path}: is a folder; align takes two text files")
    [doc] = read(path, format="text", encoding=encoding)
    return replace(doc, id=str(path))
