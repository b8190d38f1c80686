"""Array types, and the few operations that the networks share."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
Weights = Mapping[str, Floats]
_POOLS = ThreadpoolController()


@contextmanager
def one_thread() -> Iterator[None]:
    """Keep NumPy on one core. Its idle threads spin, and would halve the encoder's speed."""
    with _POOLS.limit(limits=1, user_api="blas"):
        yield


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
