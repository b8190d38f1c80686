"""The pretrained files: which they are, and how they reach this machine."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from huggingface_hub import constants
from safetensors import SafetensorError, safe_open

from retoma._encoder.specs import Spec
from retoma._errors import RetomaError
from retoma._support.progress import say

_TAIL = 64  # Bytes.
_MODELS = {"multilingual-minilm": "fast", "xlm-roberta-large": "large"}
"""The shipped model that needs each encoder, where it is not the default one."""


class Files(NamedTuple):
    tokenizer: Path
    weights: Path


def locate(spec: Spec) -> Files:
    """Return the files of an encoder. Once they are cached, this uses no network."""
    files = _cached(spec)
    if not all(path.exists() for path in files):
        files = fetch(spec)
    if damaged := _damaged(files):
        raise RetomaError(f"{damaged[0]}: is cut short or damaged. Run `{_command(spec)}`.")
    return files


def repair(spec: Spec) -> None:
    """Download again whichever of the cached files are damaged."""
    if damaged := _damaged(_cached(spec)):
        fetch(spec, damaged)


def fetch(spec: Spec, damaged: Collection[Path] = ()) -> Files:
    """Download the files that are not cached, and the damaged ones anew."""
    from huggingface_hub import hf_hub_download

    advice = (
        f"Run `{_command(spec)}` once with a connection to huggingface.co, or copy "
        f"{constants.HF_HUB_CACHE} from a machine that has done so."
    )
    if constants.HF_HUB_OFFLINE:
        state = "damaged" if damaged else "not cached"
        raise RetomaError(f"the encoder is {state}, and HF_HUB_OFFLINE is set. {advice}")
    say(
        f"Downloading the encoder, {spec.repository} ({spec.size}), to "
        f"{constants.HF_HUB_CACHE}. This happens once."
    )
    try:
        for path in damaged:
            path.unlink()  # Where it is a copy and no link, the client would leave it.
        paths = [
            hf_hub_download(
                spec.repository, path.name, revision=spec.revision, force_download=path in damaged
            )
            for path in _cached(spec)
        ]
    except Exception as error:  # The client lets its transport's own errors through.
        cause = getattr(error, "strerror", None) or type(error).__name__
        raise RetomaError(f"could not download the encoder ({cause}). {advice}") from error
    return Files(*map(Path, paths))


def _cached(spec: Spec) -> Files:
    """Follow the documented layout of the hub's cache. Its client is slow to import."""
    repository = f"models--{spec.repository.replace('/', '--')}"
    folder = Path(constants.HF_HUB_CACHE, repository, "snapshots", spec.revision)
    return Files(folder / "tokenizer.json", folder / "model.safetensors")


def _damaged(files: Files) -> list[Path]:
    checks = (files.tokenizer, _ends_as_json), (files.weights, _has_all_its_tensors)
    return [path for path, is_whole in checks if path.exists() and not is_whole(path)]


def _ends_as_json(path: Path) -> bool:
    """Its vocabulary is the last thing in it, so only the end closes a list and two objects."""
    with path.open("rb") as file:
        file.seek(max(file.seek(0, os.SEEK_END) - _TAIL, 0))
        return b"".join(file.read().split()).endswith(b"]]}}")


def _has_all_its_tensors(path: Path) -> bool:
    try:
        safe_open(path, "numpy")  # It compares the header with the size of the file.
    except SafetensorError:
        return False
    return True


def _command(spec: Spec) -> str:
    model = _MODELS.get(spec.name)
    return f"retoma download --model {model}" if model else "retoma download"
