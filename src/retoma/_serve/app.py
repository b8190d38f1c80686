"""The routes, and their OpenAPI description."""

from collections.abc import Mapping
from importlib.metadata import version
from importlib.resources import files
from typing import Any

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.security import HTTPBearer

from retoma._formats.losses import some
from retoma._serve import answers, bodies
from retoma._serve.engine import Engine
from retoma._serve.gate import GatedRoute

# The frame that shows the chains inherits this, and its script and style are inline.
_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'"
)
_REFUSALS = {
    400: "The body is not JSON in UTF-8",
    401: "The server requires a token, which is missing or wrong",
    408: "The body came too slowly",
    413: "The body is too large",
    415: "The content type is not JSON",
    422: "A field is unknown, or its value is wrong",
    503: "The model is loading, or the queue is full",
}


def make_app(engine: Engine) -> FastAPI:
    app = FastAPI(
        title="retoma",
        summary="Coreference resolution for Portuguese.",
        version=version("retoma"),
        docs_url=None,  # These two pages would load their scripts from elsewhere.
        redoc_url=None,
        exception_handlers={RequestValidationError: _refuse},
    )
    app.state.engine = engine
    app.include_router(_model_routes(engine))
    page = files(__package__).joinpath("page.html").read_text("utf-8")
    if engine.limits.token:
        page = page.replace('id="access" hidden', 'id="access"')

    @app.get("/", include_in_schema=False)
    async def home() -> Response:
        return HTMLResponse(page, headers={"Content-Security-Policy": _POLICY})

    @app.get("/health", operation_id="health", responses={503: {"model": bodies.Health}})
    async def health(response: Response) -> bodies.Health:
        """Say whether the model is ready. Until it is, the status is 503."""
        response.status_code = 200 if engine.ready else 503
        return bodies.Health(
            status="ready" if engine.ready else "loading",
            model=engine.model.name,
            requests=engine.in_hand,
        )

    return app


def _model_routes(engine: Engine) -> APIRouter:
    router = APIRouter(
        route_class=GatedRoute,
        # This only describes the token. The gate checks it.
        dependencies=[Depends(HTTPBearer(auto_error=False))] if engine.limits.token else [],
        responses={
            status: {"model": bodies.Refusal, "description": cause}
            for status, cause in _REFUSALS.items()
        },
    )

    @router.post(
        "/resolve",
        operation_id="resolve",
        response_model=bodies.Resolved,
        responses={200: {"content": {answers.HTML: {}}}},
    )
    async def resolve(request: Request, body: bodies.ResolveBody) -> Response:
        """Find who and what a text is talking about."""
        return await engine.run(request, lambda model: answers.resolved(model, body))

    @router.post(
        "/rewrite",
        operation_id="rewrite",
        response_model=bodies.Rewritten | list[bodies.RewrittenChunk],
    )
    async def rewrite(request: Request, body: bodies.RewriteBody) -> Response:
        """Spell out pronouns and dropped subjects, so that each sentence can be read alone."""
        return await engine.run(request, lambda model: answers.rewritten(model, body))

    return router


async def _refuse(request: Request, error: RequestValidationError) -> Response:
    """Name the causes in one line, as other refusals do, and do not echo the text."""
    return JSONResponse({"detail": some([_cause(fault) for fault in error.errors()])}, 422)


def _cause(fault: Mapping[str, Any]) -> str:
    field = ".".join(map(str, fault["loc"][1:]))
    if fault["type"] == "value_error":
        return str(fault["ctx"]["error"])
    if fault["type"] == "extra_forbidden":
        return f"unknown field {field!r} (/openapi.json lists the fields)"
    if not field:
        return 'the body must be an object such as {"text": …}'
    return f"{field!r}: {fault['msg']}"
