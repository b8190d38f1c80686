"""The table of word embeddings, which is most of an encoder's weights, and stays on disk."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from retoma._support.arrays import Floats

_LENGTH_BYTES = 8  # A safetensors file has the length of its header, the header, and the tensors.


class Embeddings:
    """Reads single rows of a float32 tensor. The library's slices cost ten times as much."""

    def __init__(self, path: Path, name: str) -> None:
        with path.open("rb") as file:
            header = file.read(int.from_bytes(file.read(_LENGTH_BYTES), "little"))
        tensor = json.loads(header)[name]
        self._path, self._width = path, tensor["shape"][1]
        self._start = _LENGTH_BYTES + len(header) + tensor["data_offsets"][0]

    def __getitem__(self, ids: Sequence[int]) -> Floats:
        distinct, places = np.unique(ids, return_inverse=True)
        rows = np.empty((len(distinct), self._width), "<f4")
        with self._path.open("rb", buffering=0) as file:
            for number, row in zip(distinct.tolist(), rows, strict=True):
                file.seek(self._start + number * row.nbytes)
                file.readinto(row)
        return rows[places]
