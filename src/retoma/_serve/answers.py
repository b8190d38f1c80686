"""Answer a request with the tasks that the commands run, so that both give the same JSON."""

import io

from fastapi import Response

from retoma._batch.packing import unpack
from retoma._batch.tasks import Model, Resolving, Rewriting
from retoma._formats.jsonl import as_line, write_json
from retoma._options import Options
from retoma._render.page import write_html
from retoma._rewrite.api import Rewriter, chosen_kinds
from retoma._serve.bodies import ResolveBody, RewriteBody

JSON, HTML = "application/json", "text/html"


def resolved(model: Model, body: ResolveBody) -> Response:
    options = Options(body.threshold, body.singletons, body.appositions, body.predicates)
    task = Resolving(model, body.language, options, words=False, entities=body.known())
    (packed,) = task.run([task.checked(body.document())])
    write, media_type = (write_html, HTML) if body.format == "html" else (write_json, JSON)
    stream = io.StringIO(newline="")
    write(iter([unpack(packed)]), stream)
    return Response(stream.getvalue(), media_type=media_type)


def rewritten(model: Model, body: RewriteBody) -> Response:
    rewriter = Rewriter(
        language=body.language,
        kinds=chosen_kinds(body.kinds),
        every=body.all,
        threshold=body.threshold,
        chunk=body.chunk,
        quotes=body.quotes,
        entities=body.known(),
    )
    task = Rewriting(model, rewriter, body.use_chains)
    (result,) = task.run([task.checked(body.document())])
    lines = ",".join(map(as_line, result["records"]))
    return Response(f"[{lines}]\n" if body.chunk else lines, media_type=JSON)
