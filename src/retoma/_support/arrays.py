"""Array types, and the few operations that the networks share."""

import os
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
Weights = Mapping[str, Floats]


class _BlasLimit:
    """The limit is the whole process's, so the first to come sets it, and the last lifts it."""

    def __init__(self) -> None:
        self._pools = ThreadpoolController().select(user_api="blas")
        self._limit, self._holders, self._lock = ExitStack(), 0, threading.Lock()
        if hasattr(os, "register_at_fork"):  # A child must not inherit a lock that is taken.
            release = self._lock.release
            os.register_at_fork(
                before=self._lock.acquire, after_in_parent=release, after_in_child=release
            )

    def hold(self) -> None:
        with self._lock:
            if not self._holders:
                self._limit.enter_context(self._pools.limit(limits=1))
            self._holders += 1

    def release(self) -> None:
        with self._lock:
            self._holders -= 1
            if not self._holders:
                self._limit.close()


_BLAS_LIMIT = _BlasLimit()


@contextmanager
def one_thread() -> Iterator[None]:
    """Keep NumPy on one core. Its idle threads spin, and would halve the encoder's speed."""
    _BLAS_LIMIT.hold()
    try:
        yield
    finally:
        _BLAS_LIMIT.release()


def linear(weights: Weights, name: str, x: Floats) -> Floats:
    """Apply the layer that PyTorch saved as `name` to the last axis of `x`."""
    y = x.reshape(-1, x.shape[-1]) @ weights[f"{name}.weight"].T
    y += weights[f"{name}.bias"]
    return y.reshape(*x.shape[:-1], y.shape[-1])


def relu(x: Floats) -> Floats:
    return np.maximum(x, 0)


def softmax(x: Floats) -> Floats:
    """Normalise the last axis."""
    e: Floats = np.exp(x - x.max(axis=-1, keepdims=True))
    e /= e.sum(axis=-1, keepdims=True)
    return e
