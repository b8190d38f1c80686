"""`retoma serve`: resolve and rewrite over HTTP."""

import os
import re
from importlib.util import find_spec
from typing import Annotated

import typer

from retoma._cli import options
from retoma._cli.resolve import Model
from retoma._errors import RetomaError
from retoma._serve.settings import TOKEN_VARIABLE, Limits


def serve(
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen. 0.0.0.0 is every network.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any that is free.")
    ] = 8000,
    model: Model = "default",
    max_body: Annotated[
        int, typer.Option(metavar="BYTES", min=1, help="A larger request gets status 413.")
    ] = Limits.max_body,
    queue: Annotated[
        int, typer.Option(metavar="N", min=0, help="Requests that may wait. More get status 503.")
    ] = Limits.queue,
    threads: Annotated[
        int | None, typer.Option(metavar="N", help="The cores to use: by default all.")
    ] = None,
    device: options.Device = "cpu",
) -> None:
    """Resolve and rewrite over HTTP, with a page to try it on.

    If RETOMA_TOKEN is set, requests must bear it as 'Authorization: Bearer TOKEN'.
    """
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise RetomaError("serving needs FastAPI and Uvicorn: pip install 'retoma[serve]'")
    if not host.strip():  # A socket would take it for every network.
        raise RetomaError("--host is empty; name an address")
    limits = Limits(max_body=max_body, queue=queue, token=_token())

    from retoma._batch import tasks
    from retoma._serve import server

    server.serve(tasks.Model(model, threads, device), limits, host, port)


def _token() -> str | None:
    """An empty token is a secret that failed to arrive, so it must not open the service."""
    if TOKEN_VARIABLE not in os.environ:
        return None
    token = os.environ[TOKEN_VARIABLE].strip()
    if not re.fullmatch("[!-~]+", token):
        raise RetomaError(
            f"{TOKEN_VARIABLE} must be ASCII with no spaces, and not empty; unset it to need none"
        )
    return token
