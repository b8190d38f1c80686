"""Messages and progress, on standard error."""

import re
import sys
import threading
from collections.abc import Callable, Generator, Iterable, Iterator, Sized
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from itertools import chain
from typing import TYPE_CHECKING, TypeVar

from retoma._document import Document
from retoma._errors import RetomaError

if TYPE_CHECKING:
    from rich.progress import Progress

Item = TypeVar("Item")
_READ_AHEAD = 20_000_000  # Characters. A longer input has a bar with no end.
# All but the tab and the line break, and those that reorder a line.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_SILENT = ContextVar("silent", default=False)


@contextmanager
def silence() -> Iterator[None]:
    """Keep `say` and `track` quiet, for a caller in Python."""
    before = _SILENT.set(True)
    try:
        yield
    finally:
        _SILENT.reset(before)


def say(message: str) -> None:
    """Messages quote users' files, so control characters are spelled out, and not obeyed."""
    harmless = _CONTROLS.sub(lambda control: ascii(control[0]).strip("'"), message)
    if not _SILENT.get():
        print(harmless, file=sys.stderr, flush=True)


def track(items: Iterable[Item], title: str) -> Iterator[Item]:
    """Show a bar on a terminal while the items are consumed, if there are several."""
    total = len(items) if isinstance(items, Sized) else None
    if _SILENT.get() or not sys.stderr.isatty() or total in (0, 1):
        yield from items
        return
    with _bar(title) as bar:
        yield from bar.track(items, total)


def track_counting(
    items: Generator[Item, None, None], title: str, count: Callable[[], int | None], done: int
) -> Generator[Item, None, None]:
    """Show a bar on a terminal. It has an end once `count`, which runs meanwhile, has found one."""
    if not sys.stderr.isatty():
        yield from items
        return
    with _bar(title) as bar, closing(items):
        task = bar.add_task("", total=None, completed=done)

        def find_end() -> None:
            with suppress(RetomaError):  # Whoever reads the items meets it too.
                bar.update(task, total=count())

        threading.Thread(target=find_end, daemon=True).start()
        for item in items:
            yield item
            bar.advance(task)


def _bar(title: str) -> "Progress":
    from rich import progress
    from rich.console import Console

    return progress.Progress(
        title,
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    )


def with_progress(documents: Iterable[Document], title: str) -> Iterator[Document]:
    """Track a stream of documents, reading ahead to count them where a bar will show."""
    ahead: list[Document] = []
    rest, size = iter(documents), 0
    while sys.stderr.isatty() and size < _READ_AHEAD:
        if (doc := next(rest, None)) is None:
            yield from track(ahead, title)
            return
        ahead.append(doc)
        size += len(doc.text) + 500
    yield from track(chain(ahead, rest), title)
