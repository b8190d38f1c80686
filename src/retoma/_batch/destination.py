"""Where documents go, and in what format."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from retoma._document import Document
from retoma._errors import RetomaError
from retoma._formats.parquet import require_pyarrow
from retoma._formats.registry import FORMATS, Writer, format_of, unzipped
from retoma._formats.source import STDIN
from retoma._formats.writing import WRITABLE, format_to_write, open_output, writer_for

if TYPE_CHECKING:
    from retoma._batch.job import Job


@dataclass(frozen=True, slots=True)
class Destination:
    """A checked output. `path` is None for standard output, or if `writer` fills a folder."""

    format: str
    writer: Writer
    path: Path | None

    @property
    def needs_words(self) -> bool:
        """Whether the format can only hold documents that have sentences."""
        return self.format in FORMATS and FORMATS[self.format].needs_words

    def write(self, documents: Iterable[Document]) -> None:
        """Write everything. A file appears only once it is whole."""
        with text_output(self.path, inputs=()) as stream:
            self.writer(documents, stream)


def destination(
    output: Path | None,
    format: str | None,
    inputs: Sequence[Path],
    *,
    delimiter: str | None = None,
    views: Mapping[str, Writer] | None = None,
    terminal: str = "jsonl",
) -> Destination:
    """Check `-o` and `--format`, before any slow work.

    `views` are further writers, each chosen by its name or by that extension (`.txt` for `text`).
    `terminal` is the default format on a terminal. In a pipe it is `jsonl`.
    """
    views = views or {}
    path = None if output == STDIN else output
    if path is not None and format in FORMATS and (write_folder := FORMATS[format].write_folder):
        _protect_folder(inputs, folder := path)
        return Destination(format, lambda documents, _: write_folder(documents, folder), None)
    if path is not None:
        _protect(inputs, path)
        named = format_of(path)
        format = format or (named if named in views else format_to_write(path))
    format = format or (terminal if sys.stdout.isatty() else "jsonl")
    if format not in (names := [*WRITABLE, *views]):
        raise RetomaError(f"cannot write the format {format!r}; choose from {', '.join(names)}")
    check_binary(format, path)
    return Destination(format, views.get(format) or writer_for(format, delimiter), path)


def check_binary(format: str, path: Path | None) -> None:
    if format != "parquet":
        return
    require_pyarrow()
    if path is None or unzipped(path.name) != path.name:
        raise RetomaError("Parquet goes to a file, and compresses itself; give -o OUT.parquet")


def protect_inputs(inputs: Sequence[Path], job: "Job") -> None:
    """Refuse a job that would write to one of its inputs."""
    if job.output:
        _protect(inputs, job.output)
        _protect(inputs, errors_path(job.output))
    elif (ours := _redirected()) and any(
        path.is_file() and os.path.samestat(ours, path.stat()) for path, _ in job.corpus.files
    ):
        raise RetomaError("standard output is one of the inputs, which would grow as it is read")


def errors_path(output: Path) -> Path:
    return output.with_name(f"{output.name}.errors.jsonl")


def _redirected() -> os.stat_result | None:
    """Return the file that standard output goes to."""
    status = os.fstat(1)
    return status if stat.S_ISREG(status.st_mode) else None


@contextmanager
def text_output(output: Path | None, inputs: Sequence[Path]) -> Iterator[TextIO]:
    """Open `-o`, unless it is one of the inputs."""
    if output is None or output == STDIN:
        yield sys.stdout
    else:
        _protect(inputs, output)
        with open_output(output) as stream:
            yield stream


def _protect_folder(inputs: Sequence[Path], folder: Path) -> None:
    output = folder.resolve()
    for path in (path.resolve() for path in inputs if path != STDIN):
        if output.exists() and (path.is_relative_to(output) or output.is_relative_to(path)):
            raise RetomaError(f"{folder}: holds inputs, which are never overwritten; name another")


def _protect(inputs: Sequence[Path], output: Path) -> None:
    if not output.is_file():
        return
    for path in inputs:
        if format_of(path) == "mmax":  # Its words and markables are inputs too.
            path = path.parent
        elif format_of(path) == "brat":  # And so is its text.
            _protect([path.with_suffix(".txt")], output)
        if path == STDIN:
            same = os.path.samestat(os.fstat(0), output.stat())
        elif path.is_dir():
            same = any(file.is_file() and file.samefile(output) for file in path.rglob("*"))
        else:
            same = path.exists() and path.samefile(output)
        if same:
            raise RetomaError(f"{output}: is an input, and is never overwritten; choose another -o")
