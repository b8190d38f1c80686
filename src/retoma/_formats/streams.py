"""The bytes of a file or of standard input, a piece at a time, and through gzip if they need it."""

import gzip
import io
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from retoma._formats.faults import STDIN, Fault

_OPENING = 264
"""Enough for the signature of a tar archive, which comes the latest."""


class _Patient(io.RawIOBase):
    """Waits for the opening bytes of a pipe, so that `peek` shows them. Later reads do not wait."""

    def __init__(self, stream: Any) -> None:
        self._stream, self._begun = stream, False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read1(len(buffer)) if self._begun else self._stream.read(_OPENING)
        buffer[: len(data)], self._begun = data, True
        return len(data)


@contextmanager
def opened(path: Path) -> Iterator[io.BufferedReader]:
    """Open a file, or standard input for `-`. A failure to read it becomes a `Fault`."""
    try:
        with nullcontext(sys.stdin.buffer) if path == STDIN else path.open("rb") as file:
            stream: Any = io.BufferedReader(_Patient(file))
            if stream.peek().startswith(b"\x1f\x8b"):
                stream = io.BufferedReader(_Patient(gzip.GzipFile(fileobj=stream)))
            yield stream
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise Fault(path, None, "the gzip data is damaged or cut short") from None
    except OSError as error:
        raise Fault(path, None, error.strerror or str(error)) from None
