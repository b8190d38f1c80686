"""A pretrained encoder's files, and the graph that is built from them."""

import hashlib
from collections.abc import Sequence
from typing import Any

from safetensors import safe_open

from retoma._encoder import graph, hub, vocabulary
from retoma._encoder.cache import cached
from retoma._encoder.embeddings import Embeddings
from retoma._encoder.pieces import Splitter
from retoma._encoder.specs import Spec
from retoma._onnx import open_session, store_graph
from retoma._support.arrays import Floats, Weights

# Raise these when `graph.build` or `vocabulary.pack` changes, so that the cache is built again.
_GRAPH_VERSION = 4
_VOCABULARY_VERSION = 1
_START, _END = 0, 2


class Pretrained:
    """The hub's tokenizer and tensors."""

    def __init__(self, spec: Spec) -> None:
        tokenizer, weights = hub.locate(spec)
        self._spec = spec
        name = f"{spec.name}-{spec.revision[:16]}-vocabulary{_VOCABULARY_VERSION}.msgpack"
        self.split = Splitter(
            cached(name, lambda: vocabulary.pack(tokenizer), vocabulary.Vocabulary)
        )
        self._weights = weights
        self._embeddings = Embeddings(weights, f"{spec.prefix}embeddings.word_embeddings.weight")
        positions = self.tensor("embeddings.position_embeddings.weight")
        self._positions = positions[spec.first_position :]

    def tensor(self, name: str) -> Floats:
        """Open the file anew each time, or every page ever read would count as our memory."""
        tensors: Any = safe_open(self._weights, "numpy")
        tensor: Floats = tensors.get_tensor(self._spec.prefix + name)
        return tensor

    def embed(self, pieces: Sequence[Sequence[int]]) -> Floats:
        """Return the graph's input for the tokens of one window."""
        ids = [_START, *(piece for token in pieces for piece in token), _END]
        return (self._embeddings[ids] + self._positions[: len(ids)])[None]

    def session(self, peaks: Weights | None, threads: int | None, device: str) -> Any:
        """Open the graph, which is built on first use. `graph.build` explains `peaks`."""
        spec = self._spec
        digest = hashlib.sha256(
            f"{spec.revision} {spec.layers} {spec.heads} {_GRAPH_VERSION}".encode()
        )
        for _, array in sorted((peaks or {}).items()):
            digest.update(array.tobytes())
        return cached(
            f"{spec.name}-{digest.hexdigest()[:16]}.onnx",
            lambda: graph.build(spec, self.tensor, peaks),
            lambda model: open_session(model, threads, device),
            store_graph,
        )
