"""What is checked before a body is read, and while it is: the token, its size, and the queue."""

import asyncio
import codecs
import secrets
from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import HTTPException, Request, Response
from fastapi.routing import APIRoute
from pydantic_core import from_json
from starlette.requests import ClientDisconnect

from retoma._serve.answers import JSON
from retoma._serve.engine import Engine
from retoma._serve.settings import Limits

_CLIENT_LEFT = 499  # As nginx has it. Nobody receives it.


class GatedRoute(APIRoute):
    """FastAPI's own dependencies would run too late: it reads the whole body first."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def gated(request: Request) -> Response:
            engine: Engine = request.app.state.engine
            _check_token(request, engine.limits.token)
            _check_size(int(request.headers.get("content-length", 0)), engine.limits)
            _check_type(request)
            try:
                with engine.place():
                    return await handle(_ReadRequest(request, await _body(request, engine.limits)))
            except ClientDisconnect:
                return Response(status_code=_CLIENT_LEFT)

        return gated


class _ReadRequest(Request):
    def __init__(self, request: Request, content: bytes) -> None:
        super().__init__(request.scope, request.receive)
        self._content = content

    async def body(self) -> bytes:
        return self._content

    async def json(self) -> Any:
        """Unlike `json.loads`, this refuses NaN, half a surrogate pair and deep nesting."""
        try:
            text = codecs.decode(self._content, "utf-8-sig")
        except UnicodeDecodeError as error:
            raise HTTPException(400, f"the body is not UTF-8, at byte {error.start}") from None
        try:
            return from_json(text, allow_inf_nan=False, cache_strings=False)
        except ValueError as error:
            raise HTTPException(400, f"broken JSON: {error}") from None


def _check_token(request: Request, token: str | None) -> None:
    if token is None:
        return
    scheme, _, given = request.headers.get("authorization", "").partition(" ")
    is_right = secrets.compare_digest(given.strip().encode(), token.encode())
    if scheme.lower() != "bearer" or not is_right:
        cause = "the token is missing or wrong; send it as 'Authorization: Bearer TOKEN'"
        raise HTTPException(401, cause, {"WWW-Authenticate": "Bearer"})


def _check_size(size: int, limits: Limits) -> None:
    if size > limits.max_body:
        cause = f"the body is larger than the limit of {limits.max_body:,} bytes"
        raise HTTPException(413, f"{cause}; split the text, or raise the server's --max-body")


def _check_type(request: Request) -> None:
    """A browser lets any site post a form to loopback, but not JSON."""
    media_type = request.headers.get("content-type", "").partition(";")[0]
    if media_type.strip().lower() != JSON:
        raise HTTPException(415, f"send JSON, with the header 'Content-Type: {JSON}'")
    if request.headers.get("content-encoding", "identity") != "identity":
        raise HTTPException(415, "send the body uncompressed")


async def _body(request: Request, limits: Limits) -> bytes:
    """A body that comes in chunks states no length, so it is counted as it arrives."""
    content = bytearray()
    try:
        async with asyncio.timeout(limits.upload_seconds):
            async for piece in request.stream():
                content += piece
                _check_size(len(content), limits)
    except TimeoutError:
        cause = f"the body did not arrive in {limits.upload_seconds:g} seconds"
        raise HTTPException(408, cause, {"Connection": "close"}) from None
    return bytes(content)
