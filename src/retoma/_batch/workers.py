"""Run a task on several processes of this machine.

Each has a pipe of its own, so that its death is an end of file. The standard pools share one
queue, and wait for ever if a process dies while it writes there.
"""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from queue import LifoQueue
from types import ModuleType
from typing import Any

from retoma._batch.attempts import Item
from retoma._batch.batches import DEADLY, TRIES, Reply, answer, batched, outcomes, portable
from retoma._batch.tasks import Task
from retoma._document import Document
from retoma._errors import RetomaError
from retoma._onnx import cores

_AHEAD = 8  # Batches for each worker, so that a long document does not leave the others idle.
_SPAWNING = threading.Lock()


def on_workers(task: Task, items: Iterable[Item], count: int) -> Generator[Any, None, None]:
    """As `attempt`. The workers share the task's threads, and each starts when it is needed."""
    task = portable(task, max(1, (task.model.threads or cores()) // count))
    pool, threads = _Pool(task, count), ThreadPoolExecutor(count)
    pending: deque[Future[list[Reply]]] = deque()
    try:
        for batch in batched(items):
            pending.append(threads.submit(pool.run, batch))
            while pending and (pending[0].done() or len(pending) > _AHEAD * count):
                yield from outcomes(pending.popleft().result())
        while pending:
            yield from outcomes(pending.popleft().result())
    finally:
        pool.close()
        threads.shutdown(cancel_futures=True)


@contextmanager
def _without_main_module() -> Iterator[None]:
    """A spawned process first runs its parent's script, which would start the job once more."""
    with _SPAWNING:
        main = sys.modules["__main__"]
        sys.modules["__main__"] = ModuleType("__main__")
        try:
            yield
        finally:
            sys.modules["__main__"] = main


class _Worker:
    def __init__(self, task: Task) -> None:
        context = multiprocessing.get_context("spawn")  # Forking a process with threads is unsafe.
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(task, theirs), daemon=True)
        with _without_main_module():
            self.process.start()
        theirs.close()

    def ask(self, batch: list[Item]) -> Reply | None:
        """Return None if the process has died."""
        try:
            self._pipe.send(batch)
            reply: Reply = self._pipe.recv()
        except (EOFError, OSError):
            self.process.join()
            return None
        return reply


class _Pool:
    def __init__(self, task: Task, count: int) -> None:
        self._task, self._closed, self._warm = task, False, False
        self._started: list[_Worker] = []
        self._starting, self._warming = threading.Lock(), threading.Lock()
        self._idle: LifoQueue[_Worker | None] = LifoQueue()
        for _ in range(count):
            self._idle.put(None)

    def run(self, batch: list[Item]) -> list[Reply]:
        """If the worker dies, try each document alone, and blame one that kills again and again."""
        if reply := self._ask(batch):
            return [reply]
        return [self._insist(item) for item in batch]

    def _insist(self, item: Item) -> Reply:
        for _ in range(TRIES):
            if reply := self._ask([item]):
                return reply
        return Reply([DEADLY], [])

    def _ask(self, batch: list[Item]) -> Reply | None:
        worker, reply = self._idle.get(), None
        try:
            worker = worker or self._ready()
            reply = worker.ask(batch)
            return reply
        finally:
            self._idle.put(worker if reply else None)

    def _ready(self) -> _Worker:
        """The first worker loads alone, since it may have to fetch and build the encoder."""
        with self._warming:
            if not self._warm:
                worker, self._warm = self._start(), True
                return worker
        return self._start()

    def _start(self) -> _Worker:
        for _ in range(TRIES):
            with self._starting:
                if self._closed:
                    break
                self._started.append(worker := _Worker(self._task))
            if reply := worker.ask([Document(text="Olá.", language="pt")]):
                if reply.error:
                    raise RetomaError(reply.error)
                return worker
        raise RetomaError("the workers die as they start, perhaps out of memory; use fewer")

    def close(self) -> None:
        with self._starting:
            self._closed = True
        for worker in self._started:
            worker.process.kill()
        for worker in self._started:
            worker.process.join()


def _serve(task: Task, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches all, and the parent answers it.
    gc.set_threshold(100_000)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(answer(task, pipe.recv()))


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
