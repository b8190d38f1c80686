"""Measure the encoder: the size of its activations, and the spread of its outputs."""

from collections.abc import Mapping, Sequence

import numpy as np

from retoma._encoder import graph
from retoma._encoder.encoder import Encoder
from retoma._encoder.pretrained import Pretrained
from retoma._encoder.specs import Spec
from retoma._onnx import open_session
from retoma._support.arrays import Floats
from retoma._syntax.tokens import spell, tokenise

_WINDOWS = 12
_TOKENS = 220


def calibrate(spec: Spec, texts: Mapping[str, Sequence[str]]) -> dict[str, Floats]:
    """Return the encoder's statistics from sentences in each language, best the same in all.

    Each language is centred on its own mean, which brings translations close together.
    """
    spelled = {}
    for language, sentences in texts.items():
        text = " ".join(sentences)
        spelled[language] = spell(text, tokenise(text, language))
    statistics = _peaks(spec, list(spelled.values()))
    plain = {f"mean.{language}": np.zeros(2 * spec.width, np.float32) for language in texts}
    plain["deviation"] = np.ones(2 * spec.width, np.float32)
    encoder = Encoder(spec, statistics=statistics | plain)
    variances = []
    for language, tokens in spelled.items():
        vectors = encoder(tokens, language).vectors.astype(np.float32)
        statistics[f"mean.{language}"] = vectors.mean(axis=0)
        variances.append(vectors.var(axis=0))
    statistics["deviation"] = np.sqrt(np.mean(variances, axis=0))
    return statistics


def _peaks(spec: Spec, texts: Sequence[Sequence[str]]) -> dict[str, Floats]:
    pretrained = Pretrained(spec)
    session = open_session(graph.build(spec, pretrained.tensor, None, probed=True))
    names = [
        f"encoder.layer.{layer}.{product}"
        for layer in range(max(spec.layers))
        for product in graph.PRODUCTS
    ]
    seen = []
    for tokens in texts:
        for start in np.linspace(0, max(len(tokens) - _TOKENS, 0), _WINDOWS, dtype=int):
            embedded = pretrained.embed(pretrained.split(tokens[start : start + _TOKENS]))
            activations = session.run(None, {"embedded": embedded})[-len(names) :]
            seen.append([np.abs(x[0]).max(axis=0) for x in activations])
    return {
        name: np.max(peaks, axis=0).astype(np.float16)
        for name, peaks in zip(names, zip(*seen, strict=True), strict=True)
    }
