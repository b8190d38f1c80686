"""Run the encoder over a document, window by window."""

import os
import threading
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from safetensors.numpy import load_file

from retoma._encoder.encoding import Encoding
from retoma._encoder.paging import empty_halves
from retoma._encoder.pieces import windows
from retoma._encoder.pretrained import Pretrained
from retoma._encoder.specs import XLM_R, Spec
from retoma._onnx import check_device, cores
from retoma._support.ahead import run_ahead
from retoma._support.arrays import Floats, Ints, Weights, one_thread


class _Window(NamedTuple):
    """The graph's input, and where its output goes in the encoding of its document."""

    embedded: Floats
    encoding: Encoding
    language: str
    firsts: Ints
    """The first piece of each token that it reads."""
    tokens: slice
    """Those that it answers for."""
    rows: slice


class Encoder:
    """Encodes one window a call, since the scale of integer products is shared within a call."""

    def __init__(
        self,
        spec: Spec = XLM_R,
        *,
        threads: int | None = None,
        device: str = "cpu",
        exact: bool = False,
        statistics: Weights | None = None,
    ) -> None:
        """`exact` computes in float32. So does a GPU, which lacks the integer products."""
        check_device(device)
        self._spec, self._threads, self._device = spec, threads, device
        self._pretrained = Pretrained(spec)
        self._statistics = statistics or load_file(spec.statistics)
        self._peaks = None if exact or device != "cpu" else self._statistics
        self._sessions: dict[tuple[int, int], Any] = {}
        self._opening = threading.Lock()

    def _session(self, threads: int | None) -> Any:
        """A forked process opens its own, as a session's threads stay in the parent."""
        key = os.getpid(), threads or cores()
        if key not in self._sessions:
            with self._opening:
                if key not in self._sessions:
                    self._sessions[key] = self._pretrained.session(
                        self._peaks, threads, self._device
                    )
        return self._sessions[key]

    def __call__(self, tokens: Sequence[str], language: str) -> Encoding:
        """Encode tokens that are spelled with their leading spaces. All threads share a window."""
        session = self._session(self._threads)
        for window in self._windows(tokens, language):
            self._encode(session, window)
        return window.encoding

    def stream(
        self, texts: Iterable[tuple[Sequence[str], str]], *further: "Encoder"
    ) -> Iterator[list[Encoding]]:
        """Encode many texts, a window to a thread, and go on while the caller uses the results.

        Each text gives our encoding, then that of each `further` encoder, which uses our threads.
        """
        encoders = [(encoder, encoder._session(1)) for encoder in (self, *further)]
        jobs = (
            partial(encoder._encode, session, window)
            for text in texts
            for encoder, session in encoders
            for window in encoder._windows(*text)
        )
        finished = []
        for window in run_ahead(jobs, self._threads or cores()):
            if window.tokens.stop == len(window.encoding.vectors):
                finished.append(window.encoding)
            if len(finished) == len(encoders):
                yield finished
                finished = []

    def _encode(self, session: Any, window: _Window) -> _Window:
        """Fill in a window's part of its encoding. No two windows write to the same place."""
        self._store(window, session.run(None, {"embedded": window.embedded}))
        return window

    def _windows(self, tokens: Sequence[str], language: str) -> Iterator[_Window]:
        """Yield at least one window."""
        pieces = self._pretrained.split(tokens)
        offsets = np.cumsum([0, *map(len, pieces)])
        spans = list(windows(tokens, offsets)) or [(0, 0, 0)]
        sizes = [end - context for context, _, end in spans]
        shape = sum(sizes), self._spec.kept_heads, self._spec.head_width + 1
        encoding = Encoding(
            vectors=empty_halves((len(tokens), 2 * self._spec.width)),
            queries=empty_halves(shape),
            keys=empty_halves(shape),
            rows=np.empty((len(tokens), 2), np.int32),
            windows=np.repeat(np.arange(len(spans), dtype=np.int32), sizes),
        )
        row = 0
        for context, start, end in spans:
            rows = np.arange(row, row + end - context)
            encoding.rows[context:end, 1] = rows
            encoding.rows[start:end, 0] = rows[start - context :]
            embedded = self._pretrained.embed(pieces[context:end])
            firsts = offsets[context:end] - offsets[context] + 1
            here = slice(row, row + len(rows))
            yield _Window(embedded, encoding, language, firsts, slice(start, end), here)
            row = here.stop

    @one_thread()
    def _store(self, window: _Window, outputs: Sequence[Floats]) -> None:
        (states,), (query,), (key,) = outputs
        encoding, firsts = window.encoding, window.firsts
        if len(firsts):
            pooled = _average(states[:-1], firsts[window.tokens.start - window.tokens.stop :])
            pooled -= self._statistics[f"mean.{window.language}"]
            encoding.vectors[window.tokens] = pooled / self._statistics["deviation"]
            factors = _attention_factors(query, key, firsts, self._spec.kept_heads)
            encoding.queries[window.rows], encoding.keys[window.rows, :, :-1] = factors
            encoding.keys[window.rows, :, -1] = 1
            encoding.page_out()


def _average(states: Floats, firsts: Ints) -> Floats:
    """Average the rows from each of `firsts` to the next."""
    lengths = np.diff(firsts, append=len(states))
    total = states[firsts]
    for step in range(1, lengths.max()):
        longer = np.flatnonzero(lengths > step)
        total[longer] += states[firsts[longer] + step]
    total /= lengths[:, None].astype(np.float32)
    return total


def _attention_factors(
    query: Floats, key: Floats, firsts: Ints, heads: int
) -> tuple[Floats, Floats]:
    """Return the queries, with their normalisers, and the keys of each token's first piece."""
    key = key.reshape(len(key), heads, -1)
    query = query[firsts].reshape(-1, *key.shape[1:]) / np.float32(key.shape[2] ** 0.5)
    key = key - key.mean(axis=0)  # Attention is the same, and windows become comparable.
    logits = np.matmul(query.transpose(1, 0, 2), np.ascontiguousarray(key.transpose(1, 2, 0)))
    top = logits.max(axis=2, keepdims=True)
    logits -= top  # In place, as a new array of this size costs more than its arithmetic.
    normaliser = top + np.log(np.exp(logits, out=logits).sum(axis=2, keepdims=True))
    return np.concatenate([query, -normaliser.transpose(1, 0, 2)], axis=2), key[firsts]
