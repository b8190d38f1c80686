"""Fixtures for every test: the encoders, the shared data, and the command line."""

import gc
import io
import signal
import sys
import tarfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from retoma import RetomaError
from retoma._cli.main import main
from retoma._encoder import hub
from retoma._encoder.specs import MINILM, XLM_R

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],  # A busy machine is no fault.
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def encoders() -> None:
    """Download them first, or the news of it would be in the output of whichever test is first."""
    for spec in (XLM_R, MINILM):
        with suppress(RetomaError):  # The tests that need no model can still run.
            hub.locate(spec)


@pytest.fixture(scope="module", autouse=True)
def small_heap() -> None:
    """Hide what earlier tests loaded from the garbage collector, which takes a second to visit it.

    Udapi collects after each document, and a chance collection would upset a test of time.
    """
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def shared() -> Path:
    """The folder `../shared`, beside the checkout."""
    path = Path(__file__).resolve().parents[2] / "shared"
    if not (path / "data").is_dir():
        pytest.skip("needs the corpora in ../shared/data, which are not part of the repository")
    return path


@pytest.fixture(scope="session")
def shared_data(shared: Path, tmp_path_factory: pytest.TempPathFactory) -> Path:
    """A temporary folder with every archive of `../shared/data` unpacked."""
    archives = sorted((shared / "data").glob("*.tar.xz"))
    if not archives:
        pytest.skip("needs the archives in ../shared/data, which are not part of the repository")
    folder = tmp_path_factory.mktemp("data")
    for archive in archives:
        with tarfile.open(archive) as tar:
            tar.extractall(folder, filter="data")
    return folder


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def cli(
    capsys: pytest.CaptureFixture[str], monkeypatch: pytest.MonkeyPatch
) -> Callable[..., Outcome]:
    """Run `retoma` in this process: `cli("convert", path, stdin=b"")`."""

    def run(*arguments: object, stdin: bytes = b"") -> Outcome:
        monkeypatch.setattr(sys, "argv", ["retoma", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        handler = signal.getsignal(signal.SIGTERM)
        with pytest.raises(SystemExit) as stop:
            main()
        signal.signal(signal.SIGTERM, handler)
        return Outcome(int(stop.value.code or 0), *capsys.readouterr())

    return run
