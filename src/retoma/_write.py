"""`retoma.write`: any format, or the HTML view."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TextIO

from retoma._document import Document
from retoma._formats.faults import with_valid_offsets
from retoma._formats.reading import PathLike
from retoma._formats.registry import FORMATS, Writer, format_of
from retoma._formats.writing import format_to_write, open_output, writer_for


def write(
    documents: Document | Iterable[Document],
    output: PathLike | TextIO,
    *,
    format: str | None = None,
    delimiter: str | None = None,
) -> None:
    """Write documents in UTF-8. One `RetomaWarning` names whatever the format cannot hold.

    Args:
        documents: One document or several. For `conllu` and `conll2012` they must have sentences.
        output: A path, which is replaced only once all is written, or an open text stream.
            For `brat`, a folder.
        format: By default, the one that the path's extension names. For a stream, `jsonl`.
            `html` is the page that shows the chains.
        delimiter: For `csv`: `,`, or `;` for a spreadsheet set to Portuguese.
    """
    several = [documents] if isinstance(documents, Document) else documents
    checked = map(with_valid_offsets, several)
    if not isinstance(output, str | os.PathLike):
        return _writer(format or "jsonl", delimiter)(checked, output)
    path = Path(output)
    format = format or ("html" if format_of(path) == "html" else format_to_write(path))
    if format in FORMATS and (write_folder := FORMATS[format].write_folder):
        return write_folder(checked, path)
    writer = _writer(format, delimiter)
    with open_output(path) as stream:
        writer(checked, stream)


def _writer(format: str, delimiter: str | None) -> Writer:
    if format != "html":
        return writer_for(format, delimiter)
    from retoma._render.page import write_html

    return write_html


def notebook_html(doc: Document) -> str:
    """Show the chains in Jupyter."""
    from retoma._render.page import notebook_frame

    return notebook_frame(doc)
