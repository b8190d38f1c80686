"""Digests that tell whether two runs are the same job."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from retoma._batch.packing import pack
from retoma._batch.tasks import Model, Task
from retoma._formats.faults import Entry, Fault
from retoma._formats.reading import Corpus
from retoma._resolver import SHIPPED, Resolver, folder_of, name_of
from retoma._weights import PROGRESS


def identity(task: Task, corpus: Corpus, format: str) -> dict[str, Any]:
    """Return all that a result depends on. `input` is None where it can be read only once."""
    reading = corpus.options
    return task.settings | {
        "model": [task.model.name, model_digest(task.model)],
        "--device": task.model.device,
        "--format": format,
        "--from": reading.format,
        "--encoding": reading.encoding,
        "--text-field": reading.text_field,
        "--id-field": reading.id_field,
        "input": _digest(corpus.files) if corpus.can_repeat else None,
    }


def difference(earlier: dict[str, Any], job: dict[str, Any], *, shipped: bool) -> str | None:
    """Name the first part of two identities that keeps one job from going on as the other."""
    for name in job | earlier:
        before, now = earlier.get(name), job.get(name)
        if name == "input":  # A pipe has no digest. Its documents are compared one by one.
            differs = before and now and before != now
        elif name == "model" and shipped and before and now:
            differs = before[0] != now[0]  # Its weights may change with an upgrade of retoma.
        elif name not in earlier:  # An option that came after the release which began the job.
            differs = bool(now)
        else:
            differs = before != now
        if differs:
            return name
    return None


def is_shipped(resolver: Resolver) -> bool:
    folder = folder_of(resolver)
    return (folder.parent, folder.name) == (SHIPPED, name_of(resolver))


def model_digest(model: Model) -> str:
    """Cover every file of the folder, whatever kind of model it holds, but not its training."""
    folder = folder_of(model.resolver)
    files = ((path, path.relative_to(folder).as_posix()) for path in folder.rglob("*"))
    left_out = (".", f"{PROGRESS}/")
    return _digest(sorted(f for f in files if f[0].is_file() and not f[1].startswith(left_out)))


def _digest(files: Iterable[tuple[Path, str]]) -> str:
    digest = hashlib.sha256()
    for path, name in files:
        digest.update(json.dumps(name).encode())
        try:
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        except OSError:  # Its reader says why.
            digest.update(b"unreadable")
    return digest.hexdigest()


def key(item: Entry | Fault) -> str:
    """Identify one document as it was read."""
    content = [item.line, item.reason] if isinstance(item, Fault) else pack(item.doc)
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:16]
