"""Write and run small ONNX graphs."""

import ctypes
import os
import sys
from collections.abc import Mapping, Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any
from weakref import WeakSet

import numpy as np

from retoma._errors import RetomaError
from retoma._support.atomic import replacing

# Its builds report to their maker unless this is set before they load. We promise no network.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
import onnxruntime

_PROVIDERS = {"cpu": "CPUExecutionProvider", "cuda": "CUDAExecutionProvider"}
_RUNTIME_OPERATORS = frozenset({"DynamicQuantizeMatMul", "Gelu", "MultiHeadAttention"})
_SESSIONS: WeakSet[Any] = WeakSet()


class Graph:
    """Collects nodes. `graph.add("Mul", x, array)` returns the name of the product."""

    def __init__(self, inputs: Mapping[str, Sequence[int | str]]) -> None:
        import onnx

        self._onnx = onnx
        self._inputs = [self._tensor(name, shape) for name, shape in inputs.items()]
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def add(self, operator: str, *inputs: str | np.ndarray[Any, Any], **attributes: Any) -> str:
        names = []
        for value in inputs:
            if not isinstance(value, str):
                name = f"constant{len(self._constants)}"
                self._constants.append(self._onnx.numpy_helper.from_array(value, name))
                value = name
            names.append(value)
        output = f"{operator}{len(self._nodes)}"
        domain = "com.microsoft" if operator in _RUNTIME_OPERATORS else ""
        # Up to version 1.21, the runtime crashes on nodes that have no name.
        self._nodes.append(
            self._onnx.helper.make_node(
                operator, names, [output], name=output, domain=domain, **attributes
            )
        )
        return output

    def finish(self, outputs: Sequence[str]) -> bytes:
        helper = self._onnx.helper
        results = [self._tensor(name, None) for name in outputs]
        graph = helper.make_graph(self._nodes, "retoma", self._inputs, results, self._constants)
        operators = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        model: bytes = helper.make_model(
            graph, opset_imports=operators, ir_version=9
        ).SerializeToString()
        return model

    def _tensor(self, name: str, shape: Sequence[int | str] | None) -> Any:
        return self._onnx.helper.make_tensor_value_info(name, self._onnx.TensorProto.FLOAT, shape)


def store_graph(graph: bytes, path: Path) -> None:
    """Write a graph, and its matrices beside it. The runtime then maps them, and copies less."""
    import onnx

    model, matrices = onnx.load_from_string(graph), path.with_suffix(".weights")
    with replacing(matrices) as draft, draft.open("wb") as file:
        for tensor in model.graph.initializer:
            if len(tensor.dims) > 1:
                offset, length = file.tell(), file.write(tensor.raw_data)
                onnx.external_data_helper.set_external_data(tensor, matrices.name, offset, length)
                tensor.ClearField("raw_data")
    with replacing(path) as draft:
        draft.write_bytes(model.SerializeToString())


def check_device(device: str) -> None:
    if _PROVIDERS[device] not in onnxruntime.get_available_providers():
        raise RetomaError(
            "cannot run on cuda: this ONNX Runtime has no GPU support. On a machine with an NVIDIA "
            "GPU, uninstall onnxruntime and install onnxruntime-gpu"
        )


def open_session(model: bytes | Path, threads: int | None = None, device: str = "cpu") -> Any:
    options = onnxruntime.SessionOptions()
    # NumPy works between the calls, and needs the cores that a spinning thread would hold.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    options.enable_mem_pattern = False  # It plans for each length, and lengths seldom repeat.
    options.log_severity_level = 4  # Its errors are raised too.
    options.intra_op_num_threads = threads or cores()
    if device == "cuda" and hasattr(onnxruntime, "preload_dlls"):  # It came with version 1.21.
        with redirect_stdout(sys.stderr):  # Results go to standard output, and it prints there.
            onnxruntime.preload_dlls()  # CUDA libraries from pip are on no search path.
    no_gpu = RetomaError("cannot run on cuda: ONNX Runtime found no GPU that it can use")
    try:
        session = onnxruntime.InferenceSession(
            model,
            options,
            providers=[_PROVIDERS[device]],
            enable_fallback=False,
            disabled_optimizers=["SkipLayerNormFusion"],  # The fused operator is the slower one.
        )
    except RuntimeError as error:
        raise error if device == "cpu" else no_gpu from error
    if _PROVIDERS[device] not in session.get_providers():  # Its libraries did not load.
        raise no_gpu
    _SESSIONS.add(session)
    return session


def _abandon_sessions() -> None:
    """Never free the sessions that a fork inherits.

    Freeing one waits for its threads, which stayed in the parent, so the child would hang at exit.
    """
    for session in _SESSIONS:
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(session))


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_abandon_sessions)


def cores() -> int:
    """Count the cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
