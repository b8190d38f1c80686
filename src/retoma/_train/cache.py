"""Keep the encoder's output on disk, so that training never encodes a text twice."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import torch
from safetensors.numpy import load_file, save_file

from retoma._encoder.encoder import Encoder
from retoma._encoder.encoding import Encoding
from retoma._encoder.specs import XLM_R, Spec
from retoma._model import Encoders
from retoma._support.atomic import replacing


class CachedEncoder(Encoder):
    """An encoder whose results are files in `folder`, named by what went in."""

    def __init__(self, folder: Path, spec: Spec = XLM_R) -> None:
        super().__init__(spec, threads=torch.get_num_threads())
        self._folder = folder / "encodings"
        self._folder.mkdir(parents=True, exist_ok=True)
        self._salt = hashlib.sha256(spec.statistics.read_bytes()).hexdigest()

    def __call__(self, tokens: Sequence[str], language: str) -> Encoding:
        digest = hashlib.sha256(ascii((self._salt, language, list(tokens))).encode()).hexdigest()
        path = self._folder / f"{digest[:32]}.safetensors"
        if not path.exists():
            with replacing(path) as temporary:
                save_file(asdict(super().__call__(tokens, language)), temporary)
        return Encoding(**load_file(path))


class CachedEncoders(Encoders):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder

    def _open(self, spec: Spec) -> Encoder:
        return CachedEncoder(self._folder, spec)
