"""Write a file so that nobody ever sees half of it."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path, folder: Path | None = None) -> Iterator[Path]:
    """Yield a new name beside `path`. What is written there replaces `path` if all goes well.

    `folder` is another place for it, on the same file system.
    """
    temporary = (folder or path.parent) / f".{path.name}.{uuid.uuid4().hex[:8]}.part"
    try:
        yield temporary
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
