"""A trained network on disk: `NAME.json` for its settings, `NAME.safetensors` for its weights."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

import msgspec
import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from retoma._errors import RetomaError
from retoma._support.arrays import Weights
from retoma._support.atomic import replacing

VERSION = 2
"""Version 2 adds settings, whose defaults are what version 1 did."""
PROGRESS = "progress"
"""The folder, in a model's own, that lets its training resume."""
DEFAULT = Path(__file__).parent / "_models" / "default"
Settings = TypeVar("Settings", bound=msgspec.Struct)


@dataclass(frozen=True)
class Trained(Generic[Settings]):
    settings: Settings
    weights: Weights

    def save(self, folder: Path, name: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        halves = {key: np.ascontiguousarray(w, np.float16) for key, w in self.weights.items()}
        with replacing(folder / f"{name}.safetensors") as path:
            path.write_bytes(save(halves))
        with replacing(folder / f"{name}.json") as path:
            settings = {"version": VERSION, **msgspec.to_builtins(self.settings)}
            text = json.dumps(settings, indent=1, ensure_ascii=False)
            path.write_text(text + "\n", "utf-8", "backslashreplace")


def load_trained(folder: Path, name: str, kind: type[Settings]) -> Trained[Settings]:
    path = folder / f"{name}.json"
    try:
        stored = json.loads(path.read_bytes())
        if stored["version"] not in range(1, VERSION + 1):
            raise RetomaError(
                f"{path}: this retoma reads models up to version {VERSION}, and this one has "
                f"version {stored['version']}. Upgrade retoma."
            )
        settings = msgspec.convert(stored, kind)
        path = path.with_suffix(".safetensors")
        weights = load_file(path)
    except (OSError, ValueError, KeyError, TypeError, SafetensorError) as error:
        raise RetomaError(f"{path}: not a readable part of a model ({error})") from error
    return Trained(settings, {key: array.astype(np.float32) for key, array in weights.items()})
