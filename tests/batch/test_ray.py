import os
import secrets
import subprocess
import sys
import tempfile
from importlib.util import find_spec

import pytest

import retoma
from retoma import _onnx
from retoma._batch.cluster import _connected, _room

pytestmark = pytest.mark.skipif(find_spec("ray") is None, reason="needs the extra `ray`")

LOCAL = {
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # On any system, this keeps Ray to loopback.
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_worker_niceness": "0",  # At the usual 15, any other test would starve the actors.
    "RAY_AUTH_MODE": "token",
    "RAY_AUTH_TOKEN": secrets.token_hex(),
}
# Even with the dashboard and the statistics off, Ray's API server asks the clouds' metadata
# addresses where it is running. A job needs no such server, so none is started.
# Its GPU is only a count, which is enough for Ray to place an actor.
HEAD = """
import sys, ray
ray._private.node.Node.start_api_server = lambda *_, **__: None
cluster = ray.init(
    "local", num_cpus=2, num_gpus=1, include_dashboard=False, log_to_driver=False,
    object_store_memory=100_000_000, _temp_dir=sys.argv[1],
)
print(cluster.address_info["gcs_address"], flush=True)
sys.stdin.read()
"""
# Rounds are of one batch, document 98 kills its actor, and one death is enough to blame it.
FRAGILE = """
from retoma._batch import cluster, tasks
class Fragile(tasks.Resolving):
    def run(self, docs):
        return super().run([os._exit(9) if doc.id == 98 else doc for doc in docs])
class Impatient(cluster._Ledger):
    def begin(self, *work):
        return cluster.TRIES * super().begin(*work)
tasks.Resolving, cluster._Ledger, cluster._ROUND_SIZE = Fragile, Impatient, 1
"""


@pytest.fixture(scope="module")
def cluster():
    """The process that owns a cluster, and the cluster's address."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        tempfile.TemporaryDirectory() as folder,  # pytest's are too long for a socket's name.
        subprocess.Popen(
            [sys.executable, "-c", HEAD, folder], env=os.environ | LOCAL, **pipes
        ) as head,
    ):
        address = head.stdout.readline().strip()
        assert address.startswith("127.0.0.1:")
        yield head, address


@pytest.fixture
def on_ray(start, cluster):
    return lambda *arguments, **options: start(
        *arguments, "--ray", cluster[1], env=os.environ | LOCAL, **options
    )


def test_a_killed_actor_changes_nothing(on_ray, corpus, out, expected):
    """One actor is killed with a batch in hand. Ray's news of it is no output."""
    mark = out.with_name("mark")
    # The actors run in step, so the test for the mark and its making must be one operation.
    doom = f"""
import contextlib, retoma._batch.cluster as cluster
class Doomed(cluster._Actor):
    def __call__(self, rows):
        replies = super().__call__(rows)
        self.calls = getattr(self, "calls", 0) + 1
        if self.calls == 2:
            with contextlib.suppress(FileExistsError):
                os.mkdir({str(mark)!r})
                os.kill(os.getpid(), signal.SIGKILL)
        return replies
cluster._Actor = Doomed
"""
    process = on_ray("resolve", corpus, first=doom, stdout=subprocess.PIPE, encoding="utf-8")
    written, err = process.communicate(timeout=600)
    assert (written, process.returncode, mark.exists()) == (expected, 0, True), err


def test_parquet_and_faults_in_several_rounds(on_ray, rows, tmp_path, expected):
    import pyarrow as pa
    import pyarrow.parquet as pq

    corpus, out = tmp_path / "in.parquet", tmp_path / "out.parquet"
    deadly, empty = {"id": 98, "text": "Oi."}, {"id": 99}
    pq.write_table(pa.Table.from_pylist([rows[0], deadly, empty, *rows[1:10]]), corpus)
    process = on_ray("resolve", corpus, "-o", out, "--workers=1", "--on-error=skip", first=FRAGILE)
    err = process.communicate(timeout=600)[1]
    assert process.returncode == 3, err
    assert "in.parquet:2: the workers die on this document" in err
    assert "in.parquet:3: 'text' must be a string" in err
    retoma.write(retoma.read(out), tmp_path / "out.jsonl")
    assert (tmp_path / "out.jsonl").read_text("utf-8").splitlines() == expected.splitlines()[:10]


def test_an_actor_is_given_a_gpu(on_ray, corpus):
    if "CUDAExecutionProvider" in _onnx.onnxruntime.get_available_providers():
        pytest.skip("needs a runtime that refuses the GPU, to show that the actor got so far")
    err = on_ray("resolve", corpus, "--device", "cuda").communicate(timeout=300)[1]
    assert "retoma: error: cannot run on cuda: this ONNX Runtime has no GPU" in err


def test_a_cluster_with_no_gpu():
    with pytest.raises(retoma.RetomaError, match="needs 1 GPU, and the Ray cluster has 0"):
        _room({"CPU": 2}, {"CPU": 1, "GPU": 1})


def test_a_stalled_cluster_is_an_error_and_a_program_keeps_its_own_connection(monkeypatch):
    import ray.data

    monkeypatch.setattr(ray, "is_initialized", lambda: True)
    monkeypatch.setattr(ray, "init", pytest.fail)
    monkeypatch.setattr(ray, "shutdown", pytest.fail)
    with pytest.raises(retoma.RetomaError, match="Ray cluster: no progress"), _connected("auto"):
        raise ray.data.exceptions.ExecutionTimeoutError("no progress")
    assert not ray.data.DataContext.get_current().execution_options.preserve_order
