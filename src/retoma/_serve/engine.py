"""Run the model away from the event loop, for a bounded number of requests.

Threads are enough: most of the time goes to the encoder, which does not hold Python's lock, and
they share one model.
"""

import asyncio
import gc
import json
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from fastapi import HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect

from retoma._batch.tasks import Model
from retoma._errors import RetomaError, RetomaWarning
from retoma._onnx import cores
from retoma._serve import answers
from retoma._serve.bodies import ResolveBody, RewriteBody
from retoma._serve.settings import Limits
from retoma._support.progress import say

WARNING_HEADER = "Retoma-Warning"
# One more request than threads runs, or a core would idle whenever two want Python's lock. So, too,
# one long text never holds up all others.
_SPARE_RUNNING = 1
_MAX_RUNNING = 8  # More would only wait for Python's lock, each with its text in memory.
_MAX_WARNINGS, _MAX_WARNING_LENGTH = 3, 200  # Proxies refuse large headers.
_RETRY = {"Retry-After": "1"}
_WARNINGS: ContextVar[list[str]] = ContextVar("warnings")


class Engine:
    def __init__(self, model: Model, limits: Limits) -> None:
        self.model, self.limits = model, limits
        self.ready = False
        self.in_hand = 0
        """The requests that run or wait. Only the event loop changes it."""
        running = min((model.threads or cores()) + _SPARE_RUNNING, _MAX_RUNNING)
        self.capacity = running + limits.queue
        self._turns = asyncio.Semaphore(running)

    def warm_up(self) -> None:
        """Fetch and open the encoder, which the model leaves until its first use."""
        answers.resolved(self.model, ResolveBody(text="Olá."))
        answers.rewritten(self.model, RewriteBody(text="Olá."))
        gc.freeze()  # So that the collection after each request has little to visit.
        self.ready = True

    @contextmanager
    def place(self) -> Iterator[None]:
        """Hold a place in the queue, or refuse the request."""
        if not self.ready:
            raise HTTPException(503, "the model is still loading; see /health", _RETRY)
        if self.in_hand >= self.capacity:
            raise HTTPException(503, "the queue is full; try again", _RETRY)
        self.in_hand += 1
        try:
            yield
        finally:
            self.in_hand -= 1

    async def run(self, request: Request, answer: Callable[[Model], Response]) -> Response:
        """Wait for a turn, and answer on a thread, unless the client has given up by then."""
        async with self._turns:
            if await request.is_disconnected():
                raise ClientDisconnect
            return await run_in_threadpool(self._answer, answer)

    def _answer(self, answer: Callable[[Model], Response]) -> Response:
        raised: list[str] = []
        _WARNINGS.set(raised)
        try:
            response = answer(self.model)
        except RetomaError as error:
            raise HTTPException(422, str(error)) from None
        except Exception as error:
            # Its message may quote the text, so only its type and its place are logged.
            frames = "".join(traceback.format_tb(error.__traceback__))
            say(f"retoma: error: a request failed with {type(error).__name__}, in\n{frames}")
            raise HTTPException(500, f"retoma failed with {type(error).__name__}") from None
        finally:
            # Python counts objects and not their size, so a few dead arrays would stay for long.
            gc.collect()
        for message in raised[:_MAX_WARNINGS]:
            response.headers.append(WARNING_HEADER, json.dumps(message[:_MAX_WARNING_LENGTH]))
        return response


@contextmanager
def warnings_to_clients() -> Iterator[None]:
    """Give each of our warnings to the request that raised it. It may quote what was sent."""
    show = warnings.showwarning

    def route(message: Warning | str, category: type[Warning], *place: Any) -> None:
        raised = _WARNINGS.get(None)
        if raised is not None and issubclass(category, RetomaWarning):
            raised.append(str(message))
        else:
            show(message, category, *place)

    with warnings.catch_warnings():
        warnings.simplefilter("always", RetomaWarning)
        warnings.showwarning = route  # type: ignore[assignment]
        yield
