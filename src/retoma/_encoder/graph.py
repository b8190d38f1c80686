"""The first layers of an encoder as an ONNX graph, in 8-bit integers."""

from collections.abc import Callable

import numpy as np

from retoma._encoder.specs import Spec
from retoma._onnx import Graph
from retoma._support.arrays import Floats, Weights

PRODUCTS = ("attention.self", "attention.output", "intermediate", "output")
# Full-range weights overflow the 16-bit sums of processors that lack VNNI.
_WEIGHT_RANGE = 63
_NO_ZERO_POINT = ""  # ONNX leaves out an input by giving it no name.


def build(
    spec: Spec, tensor: Callable[[str], Floats], peaks: Weights | None, *, probed: bool = False
) -> bytes:
    """Build the graph from the hub's tensors.

    Its input is `embedded` (1, pieces, width), the sum of word and position embeddings. Its outputs
    are the kept layers side by side, then the queries and the keys of the kept heads.

    `peaks` holds the largest activation per input channel of each matrix product. Without it the
    graph is in float32. If `probed`, it gives the input of each product as a further output.
    """
    width, head_width = spec.width, spec.head_width
    graph = Graph({"embedded": (1, "pieces", width)})
    activations: list[str] = []

    def product(x: str, name: str, parts: list[str], *, per_piece: bool = False) -> str:
        matrix = np.concatenate([tensor(f"{name}.{part}.weight") for part in parts]).T
        bias = np.concatenate([tensor(f"{name}.{part}.bias") for part in parts])
        if peaks is None:
            activations.append(x)
            return graph.add("Add", graph.add("MatMul", x, matrix), bias)
        return _quantised_product(graph, x, matrix, bias, peaks[name], per_piece=per_piece)

    def add_and_normalise(x: str, residual: str, name: str) -> str:
        return normalise(graph.add("Add", x, residual), name)

    def normalise(x: str, name: str) -> str:
        scale, shift = tensor(f"{name}.LayerNorm.weight"), tensor(f"{name}.LayerNorm.bias")
        return graph.add("LayerNormalization", x, scale, shift, epsilon=spec.epsilon)

    x = graph.add("Add", "embedded", tensor("embeddings.token_type_embeddings.weight")[0])
    x = normalise(x, "embeddings")
    kept, queries, keys = [], [], []
    for layer in range(max(spec.layers)):
        attention, merge, widen, narrow = (f"encoder.layer.{layer}.{name}" for name in PRODUCTS)
        joined = product(x, attention, ["query", "key", "value"])
        query, key, value = (_columns(graph, joined, i * width, width) for i in range(3))
        for head in spec.heads.get(layer, ()):
            queries.append(_columns(graph, query, head * head_width, head_width))
            keys.append(_columns(graph, key, head * head_width, head_width))
        y = graph.add("MultiHeadAttention", query, key, value, num_heads=spec.heads_per_layer)
        x = add_and_normalise(product(y, merge, ["dense"]), x, merge)
        y = graph.add("Gelu", product(x, widen, ["dense"]))
        x = add_and_normalise(product(y, narrow, ["dense"], per_piece=True), x, narrow)
        if layer + 1 in spec.layers:
            kept.append(x)
    outputs = [graph.add("Concat", *parts, axis=2) for parts in (kept, queries, keys)]
    return graph.finish(outputs + activations if probed else outputs)


def _columns(graph: Graph, x: str, start: int, count: int) -> str:
    return graph.add("Slice", x, np.array([start]), np.array([start + count]), np.array([2]))


def _quantised_product(
    graph: Graph, x: str, matrix: Floats, bias: Floats, peaks: Floats, *, per_piece: bool
) -> str:
    """Multiply in integers. One scale serves a whole call, so outliers are evened out first.

    Those of a channel are moved into the weights (SmoothQuant). With `per_piece`, for inputs whose
    outliers are positive and belong to a few pieces, each row is also divided by its maximum.
    """
    smoothing = np.sqrt(np.maximum(peaks.astype(np.float32), 1e-2) / np.abs(matrix).max(axis=1))
    matrix = matrix * smoothing[:, None]
    step = np.abs(matrix).max(axis=0) / _WEIGHT_RANGE
    integers = np.rint(matrix / step).astype(np.int8)
    x = graph.add("Mul", x, 1 / smoothing)
    if not per_piece:
        return graph.add("DynamicQuantizeMatMul", x, integers, step, _NO_ZERO_POINT, bias)
    top = graph.add("Max", graph.add("ReduceMax", x, axes=[2]), np.array(0.1, np.float32))
    y = graph.add("DynamicQuantizeMatMul", graph.add("Div", x, top), integers, step)
    return graph.add("Add", graph.add("Mul", y, top), bias)
