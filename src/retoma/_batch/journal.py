"""The progress of a job, in a hidden folder beside its output.

`job.json` says which job it is. `results` has a frame for each document of the input, in order:
four bytes of length, then JSON in zlib, which has a checksum. Frames are only ever appended, and
what follows the last sound one is dropped, so no moment is a bad one to be killed in.
"""

import json
import os
import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

from retoma._errors import RetomaError
from retoma._support.atomic import replacing

VERSION = 1
_RECEIPT = "user.retoma.job"


class Journal:
    """Holds the lock on an output until it is closed."""

    def __init__(self, output: Path) -> None:
        self._output, target = output, output.resolve()
        self.folder = target.with_name(f".{target.name}.progress")
        self._job = self.folder / "job.json"
        try:
            self.folder.mkdir(exist_ok=True)
            self._file = (self.folder / "results").open("a+b")
        except OSError as error:
            raise RetomaError(f"{output}: cannot write: {error.strerror}") from None
        if not _lock(self._file):
            self._file.close()
            raise RetomaError(f"{output}: another retoma is writing it")
        for draft in self.folder.glob(".*.part"):
            draft.unlink()

    @property
    def size(self) -> int:
        return os.fstat(self._file.fileno()).st_size

    @property
    def is_begun(self) -> bool:
        return self._job.exists()

    def job(self) -> dict[str, Any]:
        """Return the identity of the job that was begun."""
        try:
            stored = json.loads(self._job.read_bytes())
            if stored["version"] == VERSION:
                return dict(stored["job"])
            cause = f"has version {stored['version']}, and this retoma reads version {VERSION}"
        except (ValueError, KeyError, TypeError):
            cause = "is damaged"
        raise RetomaError(f"{self._job}: {cause}; to start again, leave out --resume")

    def begin(self, job: dict[str, Any]) -> None:
        """Drop any results first, so that they never stand under another job's name."""
        self._file.truncate(0)
        os.fsync(self._file.fileno())
        self.rename(job)

    def rename(self, job: dict[str, Any]) -> None:
        with replacing(self._job) as draft, draft.open("w", encoding="ascii") as file:
            json.dump({"version": VERSION, "job": job}, file, indent=1)
            file.flush()
            os.fsync(file.fileno())

    def records(self) -> Iterator[dict[str, Any]]:
        """Yield the sound records, and then cut off whatever follows them."""
        end, size = self._file.seek(0), self.size
        while 0 < (length := int.from_bytes(self._file.read(4))) <= size - end - 4:
            try:
                record = json.loads(zlib.decompress(self._file.read(length)))
            except zlib.error:
                break
            end += 4 + length
            yield record
        self._file.truncate(end)

    def append(self, record: dict[str, Any]) -> None:
        frame = zlib.compress(json.dumps(record).encode(), 3)
        self._file.write(len(frame).to_bytes(4) + frame)
        self._file.flush()

    def finish(self, job: dict[str, Any], skipped: int) -> None:
        """Leave a receipt in an extended attribute of the output, where it can have one."""
        receipt = {"version": VERSION, "job": job, "skipped": skipped}
        with suppress(OSError):
            if sys.platform == "linux":
                receipt["size"] = self._output.stat().st_size
                os.setxattr(self._output, _RECEIPT, json.dumps(receipt).encode())
        self._job.unlink()

    def receipt(self) -> dict[str, Any] | None:
        """Return what `finish` left, if the output is still as it was then."""
        with suppress(OSError, ValueError, KeyError):
            if sys.platform == "linux":
                receipt = dict(json.loads(os.getxattr(self._output, _RECEIPT)))
                if (receipt["version"], receipt["size"]) == (VERSION, self._output.stat().st_size):
                    return receipt
        return None

    def close(self, *, keep: bool) -> None:
        keep = keep and self.is_begun and self.size > 0
        with suppress(OSError):  # A full disk fails again here.
            self._file.close()
        if not keep:
            self._job.unlink(missing_ok=True)
            shutil.rmtree(self.folder, ignore_errors=True)


def _lock(file: BinaryIO) -> bool:
    """Take a lock that lasts until the file is closed. Return False if another process has it."""
    try:
        if sys.platform == "win32":
            import msvcrt

            file.seek(0)  # It locks bytes from the position on, whether or not they exist.
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:  # Some network file systems have no locks.
        pass
    return True
