"""`retoma convert`: the same documents and chains, in another format."""

from pathlib import Path
from typing import Annotated

import typer

from retoma._cli import options
from retoma._cli.output import destination
from retoma._cli.resolve import Language
from retoma._formats.reading import read
from retoma._render.page import write_html
from retoma._resolver import analyse, check_options
from retoma._support.progress import with_progress

Texts = Annotated[
    Path | None,
    typer.Option(metavar="PATH", help="The documents that a table of mentions refers to."),
]


def convert(
    inputs: options.Inputs,
    format: options.Format = None,
    output: options.Output = None,
    language: Language = None,
    from_: options.From = None,
    encoding: options.Encoding = None,
    text_field: options.TextField = None,
    id_field: options.IdField = None,
    delimiter: options.Delimiter = None,
    texts: Texts = None,
) -> None:
    """Convert documents and their chains to another format.

    Where the format needs words that the input lacks, the model's parser finds them.
    """
    check_options(language, None)
    sources = [*inputs, texts] if texts else inputs
    target = destination(output, format, sources, delimiter=delimiter, views={"html": write_html})
    documents = read(
        inputs,
        format=from_,
        encoding=encoding,
        text_field=text_field,
        id_field=id_field,
        texts=texts,
    )
    if target.needs_words:
        documents = (
            analyse(doc, language) if doc.text.strip() else doc
            for doc in with_progress(documents, "Converting")
        )
    target.write(documents)
