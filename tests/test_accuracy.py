"""Floors under the accuracy of the shipped models, and the scorer that measures it."""

import importlib
import json
import subprocess
import sys
import tarfile
from itertools import islice
from pathlib import Path

import pytest

import retoma
from retoma._encoder import hub
from retoma._encoder.specs import XLM_R_LARGE
from retoma._train.corpora import splits

BENCHMARKS = Path(__file__).parents[1] / "benchmarks"
FLOORS = {
    "default": {"conll": 70.6, "pronouns": 68.3, "las": 90.4},
    "fast": {"conll": 61.3, "pronouns": 39.6, "las": 86.3},
    "large": {"conll": 70.0, "pronouns": 51.4},
}
"""On the slices below. Processors differ in their integer products, so each floor is under what
was measured: by 2 for CoNLL, 5 for pronouns and 1 for LAS. Raise them with each better model."""
SLICE = {
    "encyclopedia/wiki-2a57ba42",
    "fiction/eltec-POR0004",
    "fiction/machado-macn005",
    "interview/talk-hector_babenco_1998",
    "interview/talk-juca_de_oliveira_1991",
    "law/law-AgCr10582160008758001",
    "news/news-1561",
    "news/news-2230",
}
"""Of genres-dev: the texts of each genre that have many pronouns, about a hundred in all."""
BOSQUE_DOCUMENTS = 20


@pytest.fixture
def benchmark_module(monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARKS)
    return importlib.import_module


@pytest.fixture(scope="module")
def treebank(shared, tmp_path_factory):
    folder = tmp_path_factory.mktemp("treebanks")
    with tarfile.open(shared / "data" / "treebanks.tar.xz") as tar:
        tar.extractall(folder, filter="data")
    return list(islice(splits.bosque(folder, "test"), BOSQUE_DOCUMENTS))


def test_every_neural_model_has_floors():
    shipped = (Path(retoma.__file__).parent / "_models").glob("*/ranker.json")
    assert {path.parent.name for path in shipped} == set(FLOORS)


@pytest.mark.parametrize("model", FLOORS)
def test_chains(shared, benchmark_module, model):
    if model == "large":
        try:
            hub.locate(XLM_R_LARGE)
        except retoma.RetomaError as error:
            pytest.skip(f"needs XLM-R large: {error}")
    accuracy = benchmark_module("accuracy")
    keys = accuracy.read_keys(shared / "data" / "eval" / "genres-dev.jsonl")
    keys = [key for key in keys if key.id in SLICE]
    figures = accuracy.score_chains(keys, accuracy.predict(keys, model)[0])
    print(model, figures)
    assert len(keys) == len(SLICE)
    assert figures["conll"] >= FLOORS[model]["conll"]
    assert figures["pronouns"] >= FLOORS[model]["pronouns"]


@pytest.mark.parametrize("model", ["default", "fast"])  # `large` has the parser of `default`.
def test_trees(treebank, benchmark_module, model):
    facts = benchmark_module("syntax").facts
    parsed = retoma.load(model).pipe(doc.text for doc in treebank)
    arcs = [(facts(a)["las"], facts(b)["las"]) for a, b in zip(treebank, parsed, strict=True)]
    las = 200 * sum(len(a & b) for a, b in arcs) / sum(len(a) + len(b) for a, b in arcs)
    print(model, round(las, 1))
    assert las >= FLOORS[model]["las"]


TEXT = "A Ana viu o Rui . Ela chamou o irmão . Sorriu ."
CLASSES = "- noun verb - noun punct pron verb - noun punct verb punct"


def chain(*phrases):
    spans = [(TEXT.index(phrase), TEXT.index(phrase) + len(phrase)) for phrase in phrases]
    return {"mentions": [{"start": start, "end": end} for start, end in spans]}


def edit(text, rewritten, kind):
    return chain(text)["mentions"][0] | {"text": text, "rewritten": rewritten, "kind": kind}


def test_the_benchmark_on_saved_predictions(tmp_path):
    words, start = [], 0
    for word, word_class in zip(TEXT.split(), CLASSES.split(), strict=True):
        words.append([start, start + len(word), word_class])
        start += len(word) + 1
    true = [chain("Ana", "Ela", "Sorriu"), chain("Rui", "irmão")]
    found = [chain("A Ana", "Ela"), chain("o Rui", "o irmão", "Sorriu")]
    edits = [edit("Ela", "A Ana", "pronoun"), edit("Sorriu", "O Rui sorriu", "zero")]
    (tmp_path / "eval").mkdir()
    key = {"id": "news/a", "text": TEXT, "words": words, "chains": true}
    (tmp_path / "eval" / "genres-dev.jsonl").write_text(json.dumps(key))
    saved = tmp_path / "saved.jsonl"
    saved.write_text(json.dumps({"id": "news/a", "chains": found, "edits": edits}))
    options = ["--keys", "genres-dev", "--predictions", saved, "--rewritten", saved, "--json"]
    out = subprocess.check_output([sys.executable, BENCHMARKS / "accuracy.py", tmp_path, *options])
    whole, genre = map(json.loads, out.splitlines())
    assert genre == whole | {"key": "genres-dev: news"}
    # The dropped subject is wrong, and stays out of CoNLL.
    assert [whole[name] for name in ("conll", "pronouns", "zeros", "edits")] == [100, 100, 0, 50]
