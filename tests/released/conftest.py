import importlib
from pathlib import Path

import pytest


@pytest.fixture
def record(monkeypatch):
    """The script that recorded the release."""
    monkeypatch.syspath_prepend(Path(__file__).parent)
    return importlib.import_module("record")
