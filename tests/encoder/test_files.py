"""Cached files that are cut short, a cache that cannot be written, and forks."""

import os
import subprocess
import sys
from pathlib import Path

import huggingface_hub
import numpy as np
import onnx
import pytest
import safetensors.numpy

from retoma import RetomaError, _onnx
from retoma._encoder import hub
from retoma._encoder.cache import cached
from retoma._encoder.specs import MINILM, XLM_R, XLM_R_LARGE

WHOLE = {
    "tokenizer.json": b'{"model": {"vocab": [["a", -1.0], ["b", -2.0]]}}\n',
    "model.safetensors": safetensors.numpy.save({"weight": np.ones(99, np.float32)}),
}


def doubler():
    graph = _onnx.Graph({"x": (1, 1)})
    return graph.finish([graph.add("Mul", "x", np.array([[2]], np.float32))])


def doubled(build=doubler):
    session = cached("graph.onnx", build, _onnx.open_session, _onnx.store_graph)
    return session.run(None, {"x": np.array([[21]], np.float32)})[0].item()


def test_every_node_has_a_name():
    assert [node.name for node in onnx.load_from_string(doubler()).graph.node] == ["Mul0"]


def test_a_graph_cut_at_any_byte_is_built_again(tmp_path, monkeypatch, capfd):
    monkeypatch.setenv("RETOMA_CACHE", str(tmp_path / "new"))
    assert doubled() == doubled(build=pytest.fail) == 42
    for path in (tmp_path / "new" / name for name in ("graph.onnx", "graph.weights")):
        whole = path.read_bytes()
        for size in range(len(whole)):
            path.write_bytes(whole[:size])
            assert doubled() == doubled(build=pytest.fail) == 42
        path.unlink()
        assert (doubled(), path.read_bytes()) == (42, whole)
    assert capfd.readouterr().err == ""


def test_an_unwritable_cache_is_done_without(tmp_path, monkeypatch):
    (tmp_path / "file").touch()  # Permissions would not stop root.
    monkeypatch.setenv("RETOMA_CACHE", str(tmp_path / "file" / "cache"))
    assert doubled() == 42


@pytest.fixture
def downloads(tmp_path, monkeypatch):
    """An empty hub cache, and the list of the files that a mock client writes to it."""
    written = []

    def download(repository, name, revision, force_download):
        folder = f"models--{repository.replace('/', '--')}"
        path = Path(tmp_path, folder, "snapshots", revision, name)
        if not path.exists():  # Some clients leave a file that is no link, even if forced.
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(WHOLE[name])
            written.append(name)
        return str(path)

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", False)
    return written


@pytest.mark.parametrize("kept", [0, 0.1, 0.9])
@pytest.mark.parametrize("part", hub.Files._fields)
def test_a_cut_download_is_named_and_repaired(downloads, part, kept):
    path = getattr(hub.locate(XLM_R), part)
    os.truncate(path, int(kept * path.stat().st_size))
    with pytest.raises(RetomaError, match=f"{path.name}: is cut short.*`retoma download`"):
        hub.locate(XLM_R)
    hub.repair(XLM_R)
    assert getattr(hub.locate(XLM_R), part).read_bytes() == WHOLE[path.name]
    assert downloads == [*WHOLE, path.name]


@pytest.mark.parametrize(
    ("spec", "option"), [(XLM_R, ""), (MINILM, " --model fast"), (XLM_R_LARGE, " --model large")]
)
def test_the_advice_names_the_model(downloads, monkeypatch, spec, option):
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(RetomaError, match=f"`retoma download{option}`"):
        hub.locate(spec)


def test_we_look_where_the_client_puts_its_files():
    for path in hub.locate(XLM_R):
        found = huggingface_hub.try_to_load_from_cache(
            XLM_R.repository, path.name, revision=XLM_R.revision
        )
        assert Path(found) == path


def test_cuda_libraries_are_loaded_before_the_session(monkeypatch, capsys):
    calls = []

    def no_gpu(*_, **__):
        calls.append("session")
        raise RuntimeError

    def preload():
        calls.append("libraries")
        print("some news")

    monkeypatch.setattr(_onnx.onnxruntime, "preload_dlls", preload, raising=False)
    monkeypatch.setattr(_onnx.onnxruntime, "InferenceSession", no_gpu)
    with pytest.raises(RetomaError, match="found no GPU"):
        _onnx.open_session(doubler(), device="cuda")
    assert (calls, capsys.readouterr().out) == (["libraries", "session"], "")


FORKS = """
import os, signal, sys, retoma
resolver, text = retoma.load("fast", threads=2), "A Ana comprou um livro. Ela adorou-o."
expected = resolver.resolve(text)
for works in (False, True):
    if not (child := os.fork()):
        signal.alarm(60)
        sys.exit(works and resolver.resolve(text) != expected)
    print(os.waitpid(child, 0)[1], flush=True)
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_child_forked_after_a_resolve_works_and_exits():
    assert subprocess.check_output([sys.executable, "-c", FORKS], text=True).split() == ["0", "0"]
