"""What we derive from the pretrained files, kept in the user's cache."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import platformdirs

from retoma._errors import RetomaError
from retoma._support.atomic import replacing

Loaded = TypeVar("Loaded")


def _store_whole(content: bytes, path: Path) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)


def cached(
    name: str,
    build: Callable[[], bytes],
    load: Callable[[Path | bytes], Loaded],
    store: Callable[[bytes, Path], None] = _store_whole,
) -> Loaded:
    """Load a file of the cache. If it is missing or damaged, build it, and store it if we may."""
    path = Path(os.environ.get("RETOMA_CACHE") or platformdirs.user_cache_dir("retoma")) / name
    try:
        return load(path)
    except (RetomaError, MemoryError):
        raise
    except Exception:  # The runtime's errors for a bad file have no base class of their own.
        content = build()
    with suppress(OSError):  # A read-only or full disk only makes each start slower.
        path.parent.mkdir(parents=True, exist_ok=True)
        store(content, path)
    return load(content)
