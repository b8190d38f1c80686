"""Write documents to a stream, or to a file that appears only once it is whole."""

import gzip
import io
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import BinaryIO, TextIO

from retoma._errors import RetomaError
from retoma._formats.registry import FORMATS, Writer, format_of
from retoma._support.atomic import replacing

WRITABLE = [name for name, format in FORMATS.items() if format.write or format.write_folder]


def format_to_write(path: Path) -> str:
    """Return the format that an output's extension names."""
    format = format_of(path)
    if format is None or not FORMATS[format].write:
        choice = f"give --format, one of {', '.join(WRITABLE)}"
        raise RetomaError(f"{path}: the extension names no format that can be written; {choice}")
    return format


def writer_for(format: str, delimiter: str | None = None) -> Writer:
    """Return the function that writes a format."""
    writer = FORMATS[format].write if format in FORMATS else None
    if writer is None and format in WRITABLE:
        raise RetomaError(f"{format} is written to a folder; give --format {format} -o FOLDER")
    if writer is None:
        raise RetomaError(f"cannot write the format {format!r}; choose from {', '.join(WRITABLE)}")
    if delimiter is None:
        return writer
    if format != "csv" or delimiter not in (",", ";"):
        raise RetomaError("a delimiter is for the format csv, and is ',' or ';'")
    return partial(writer, delimiter=delimiter)  # type: ignore[call-arg]


@contextmanager
def open_output(path: Path, drafts: Path | None = None) -> Iterator[TextIO]:
    """Open a stream whose content takes the place of `path` if the block ends without error.

    A name that ends in `.gz` is compressed. The draft lies beside it, or in the folder `drafts`.
    """
    if not is_replaceable(path):
        with path.open("wb") as file, _as_text(file, path) as stream:
            yield stream
        return
    target = path.resolve()
    with replacing(target, drafts) as draft:
        try:
            file = draft.open("wb")
        except OSError as error:
            raise RetomaError(f"{path}: cannot write: {error.strerror}") from None
        with file:
            if target.exists():
                shutil.copymode(target, draft)
            with _as_text(file, path) as stream:
                yield stream
            file.flush()
            os.fsync(file.fileno())


def is_replaceable(path: Path) -> bool:
    """Tell a file from a pipe or a device, and refuse what cannot be written."""
    if path.is_dir():
        raise RetomaError(f"{path}: is a folder; name a file to write")
    if path.is_file() and not os.access(path, os.W_OK):
        raise RetomaError(f"{path}: cannot write: Permission denied")
    return path.is_file() or not path.exists()


class _Text(io.TextIOWrapper):
    """Leaves its file open."""

    def close(self) -> None:
        pass


@contextmanager
def _as_text(file: BinaryIO, path: Path) -> Iterator[TextIO]:
    zipped = path.suffix.lower() == ".gz"
    # With no name and no time in the header, equal content gives equal bytes.
    with gzip.GzipFile("", "wb", 6, file, mtime=0) if zipped else nullcontext(file) as binary:
        stream = _Text(binary, encoding="utf-8", errors="backslashreplace", newline="")
        yield stream
        stream.flush()
