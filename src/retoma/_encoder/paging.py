"""Large arrays that lie in a temporary file, and take memory only while a part is in use."""

import math
import mmap
import os
import sys
import tempfile
from contextlib import suppress

import numpy as np

from retoma._support.arrays import Floats

_LEAST_BYTES = 16_000_000


def empty_halves(shape: tuple[int, ...]) -> Floats:
    """Return an array of float16. It is in memory if it is small, or if the disk has no room."""
    size = math.prod(shape) * np.dtype(np.float16).itemsize
    if sys.platform == "linux" and size >= _LEAST_BYTES:
        with suppress(OSError), tempfile.TemporaryFile() as file:
            os.posix_fallocate(file.fileno(), 0, size)  # A disk that filled later would be fatal.
            return np.ndarray(shape, np.float16, buffer=mmap.mmap(file.fileno(), size))
    return np.empty(shape, np.float16)


def page_out(*arrays: Floats) -> None:
    """Give back the memory of those that lie in a file. Their values stay as they are."""
    for array in arrays:
        if sys.platform == "linux" and isinstance(array.base, mmap.mmap):
            array.base.madvise(mmap.MADV_DONTNEED)
