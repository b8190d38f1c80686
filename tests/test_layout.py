import ast
import subprocess
import sys
from pathlib import Path

import pytest

import retoma

SOURCE = Path(retoma.__file__).parent
LAYERS = [
    ["__init__", "__main__"],
    ["_cli", "langchain", "llama_index"],
    ["_serve", "_splitting"],
    ["_train", "_batch"],
    ["_cast", "_explain", "_project", "_rewrite", "_spacy"],
    ["_resolver", "_write"],
    ["_model"],
    ["_classic"],
    ["_align", "_render"],
    ["_ranker"],
    ["_chains"],
    ["_analysis"],
    ["_syntax"],
    ["_turns"],
    ["_encoder"],
    ["_score"],
    ["_formats"],
    ["_weights", "_onnx"],
    ["_support"],
    ["_entity"],
    ["_languages"],
    ["_document", "_errors", "_options"],
]
LEVEL = {name: level for level, names in enumerate(LAYERS) for name in names}
MODULES = sorted(SOURCE.rglob("*.py"))


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def package(path):
    return path.relative_to(SOURCE).parts[0].removesuffix(".py")


def test_imports_point_down():
    upward = [
        (str(path.relative_to(SOURCE)), name)
        for path in MODULES
        for name in imports(path)
        if name.startswith("retoma._")
        and name.split(".")[1] != package(path)
        and LEVEL[name.split(".")[1]] <= LEVEL[package(path)]
    ]
    assert upward == []


def test_only_training_imports_pytorch():
    users = {package(p) for p in MODULES if any("torch" in name.split(".") for name in imports(p))}
    assert users == {"_train"}


@pytest.mark.parametrize("module", ["retoma", "retoma._cli.main"])
def test_start_up_loads_no_heavy_library(module):
    heavy = "{'numpy', 'scipy', 'onnxruntime', 'huggingface_hub', 'torch'}"
    code = f"import sys, {module}; print(sorted({heavy} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_the_runtime_loads_with_its_telemetry_off(monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    code = (
        "import os, sys; sys.addaudithook(lambda event, a: event == 'import' and "
        "a[0] == 'onnxruntime' and print(os.getenv('ORT_DISABLE_TELEMETRY'))); "
        "import retoma._model"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "1"


def test_the_shipped_weights_are_small():
    assert sum(p.stat().st_size for p in (SOURCE / "_models").rglob("*")) < 25_000_000
