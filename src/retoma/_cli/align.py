"""`retoma align`: link the sentences or the words of a text and its translation."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer

from retoma._cli import options, parallel
from retoma._cli.output import text_output
from retoma._errors import RetomaError
from retoma._formats.reading import read
from retoma._resolver import as_document, model_of

_FORMATS = ("pharaoh", "jsonl", "tsv")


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
    from retoma._project.parallel import Pair
    from retoma._project.rows import align_lines, align_texts

    documents = []
    for path, language in (source, source_language), (target, target_language):
        if path.is_dir():
            raise RetomaError(f"{path}: is a folder; align takes two text files")
        [doc] = read(path, format="text", encoding=encoding)
        documents.append(replace(as_document(doc, language), id=str(path)))
    pair, words = Pair(documents[0], documents[1], lines), level == "word"
    named = output.suffix[1:] if output and output.suffix[1:] in _FORMATS else None
    with text_output(output, [source, target]) as stream:
        model = model_of("default")
        if pretokenized:
            rows = align_lines(model.encoder, pair, words=words)
        else:
            rows = align_texts(model, pair, words=words)
        for row in rows:
            print(getattr(row, format or named or ("pharaoh" if words else "jsonl"))(), file=stream)
