"""Examples on disk, a file per document, so that a run that was stopped repeats none."""

import hashlib
import json
from collections.abc import Callable, Mapping
from pathlib import Path

from safetensors import safe_open
from safetensors.torch import save

from retoma._support.atomic import replacing
from retoma._train.examples import Example
from retoma._weights import Trained

VERSION = 2
Counts = Mapping[str, Mapping[str, int]]


def digest(*parts: object) -> str:
    """Name something after all that it depends on."""
    total = hashlib.sha256()
    for part in parts:
        if isinstance(part, Trained):
            total.update(b"".join(part.weights[name].tobytes() for name in sorted(part.weights)))
            part = part.settings
        total.update(ascii(part).encode())
    return total.hexdigest()[:24]


class ExampleStore:
    def __init__(self, folder: Path, *settings: object) -> None:
        """`settings` is whatever, beside a document, decides its example."""
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder
        self._salt = digest(VERSION, *settings)
        self.names: list[str] = []

    def path(self, content: object) -> Path:
        return self._folder / f"{digest(self._salt, content)}.safetensors"

    def get(
        self, content: object, style: str, make: Callable[[], tuple[Example | None, Counts]]
    ) -> tuple[Example | None, Counts]:
        """Return a document's example, if it has one, and the counts that were made with it."""
        path = self.path(content)
        self.names.append(path.name)
        if not path.exists():
            example, counts = make()
            tensors = {k: v for k, v in vars(example).items() if k != "style"} if example else {}
            with replacing(path) as temporary:
                notes = {"version": str(VERSION), "counts": json.dumps(counts)}
                temporary.write_bytes(save(tensors, notes))
        with safe_open(path, "pt") as file:
            tensors = {name: file.get_tensor(name).clone() for name in file.keys()}  # noqa: SIM118
            counts = json.loads(file.metadata()["counts"])
        return Example(style=style, **tensors) if tensors else None, counts
