"""From the input's documents to a record of each: its result, or its place and its fault."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from retoma._batch.attempts import Failure, Item, attempt
from retoma._batch.identity import key
from retoma._batch.tasks import Task
from retoma._errors import RetomaError
from retoma._formats.faults import Entry, Fault
from retoma._formats.losses import warn_each
from retoma._formats.source import VERSION

Record = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Plan:
    """How a job is run. None of this changes a document's result."""

    workers: int | None = None
    ray: str | None = None
    resume: bool = False
    on_error: str = "stop"

    def __post_init__(self) -> None:
        if not isinstance(self.workers, Integral | None):
            raise TypeError(f"workers must be an int, not {type(self.workers).__name__}")
        if not isinstance(self.ray, str | None):
            raise TypeError(f"ray must be an address, not {type(self.ray).__name__}")
        if self.workers is not None and self.workers < 1:
            raise RetomaError(f"the number of workers is at least 1; got {self.workers}")
        if self.on_error not in ("stop", "skip"):
            raise RetomaError(f"--on-error is stop or skip; got {self.on_error!r}")
        if self.ray in ("", "local"):
            raise RetomaError("--ray joins a running cluster; for this machine alone use --workers")

    def outcomes(self, task: Task, items: Iterable[Item]) -> Generator[Any, None, None]:
        if self.ray:
            from retoma._batch.cluster import on_ray

            return on_ray(task, items, self.ray, self.workers)
        if self.workers and self.workers > 1:
            from retoma._batch.workers import on_workers

            return on_workers(task, items, self.workers)
        return attempt(task, items)


def records(
    task: Task, entries: Iterable[Entry | Fault], plan: Plan
) -> Generator[Record, None, None]:
    """Yield a record for each entry, in order. A fault that is not skipped is raised in turn."""
    waiting: deque[tuple[str, Fault]] = deque()
    """For each document under way, its key and the fault that it would be."""

    broken: list[Exception] = []

    def feed() -> Iterator[Item]:
        try:
            for entry in entries:
                place, item = _checked(task, entry)
                waiting.append((key(entry), place))
                yield item
                if isinstance(item, Failure) and plan.on_error == "stop":
                    return
        except Exception as error:  # It must not pass for the failure of a document under way.
            broken.append(error)

    with closing(plan.outcomes(task, feed())) as outcomes:
        for outcome in outcomes:
            digest, fault = waiting.popleft()
            if not isinstance(outcome, Failure):
                yield {"key": digest, "result": outcome}
                continue
            fault.reason = outcome.reason
            if plan.on_error == "stop":
                raise fault
            warn_each(f"skipped {'the rest of ' * fault.ends_file}{fault}")
            error = {"version": VERSION, "file": fault.file, "line": fault.line, "id": fault.id}
            error |= {"reason": fault.reason, "rest_of_file": fault.ends_file}
            yield {"key": digest, "error": error}
    if broken:
        raise broken[0]


def _checked(task: Task, entry: Entry | Fault) -> tuple[Fault, Item]:
    if isinstance(entry, Fault):
        return entry, Failure(entry.reason)
    place = Fault(entry.path, entry.line, "", entry.doc.id)
    try:
        return place, task.checked(entry.doc)
    except RetomaError as error:
        return place, Failure(str(error))
