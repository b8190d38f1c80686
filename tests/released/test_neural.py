"""A model folder and a stopped training, as the release stored them. Both have a narrow ranker."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import retoma
from retoma._ranker.mentions import Mentions
from retoma._ranker.ranking import rank
from retoma._resolver import model_of
from retoma._weights import DEFAULT

STORED = Path(__file__).parent / "stored"


@pytest.fixture
def folder(tmp_path):
    """The shipped syntax is still the release's own, and too large to store twice."""
    folder = shutil.copytree(STORED / "neural", tmp_path / "model")
    for path in DEFAULT.glob("syntax.*"):
        shutil.copy(path, folder)
    assert {json.loads(path.read_bytes())["version"] for path in folder.glob("*.json")} == {1}
    return folder


def test_a_model_folder_ranks_as_it_did(folder):
    expected = json.loads((STORED / "neural-ranking.json").read_bytes())
    model = model_of(folder)
    ranker, analysis = model.linker.ranker, model.analyse(retoma.Document(text=expected["text"]))
    found = rank(ranker, Mentions(analysis, ranker.settings)).probabilities
    np.testing.assert_allclose(
        found[:, :7], expected["probabilities"], atol=0.06
    )  # Runtimes round.


def test_its_speakers_are_linked_by_rule(folder):
    doc = retoma.resolve("Rita: Eu vou.\nNuno: Eu fico com você.", model=folder, threshold=0.6)
    chains = [[mention.text for mention in chain.mentions] for chain in doc.chains]
    assert chains == [["Rita", "Eu", "você"], ["Nuno", "Eu"]]


def test_it_is_a_base_with_the_features_that_it_had(folder, tmp_path):
    pytest.importorskip("torch", reason="needs the train extra")
    retoma.train(tmp_path / "adapted", annotated=STORED / "training.jsonl", base=folder)
    old, new = (
        json.loads((p / "ranker.json").read_bytes()) for p in (folder, tmp_path / "adapted")
    )
    assert new["pair_features"] == old["pair_features"]
    assert retoma.resolve("A Ana saiu.", model=tmp_path / "adapted").sentences


def test_a_stopped_training_finishes(cli, tmp_path):
    pytest.importorskip("torch", reason="needs the train extra")
    folder = shutil.copytree(STORED / "training", tmp_path / "model")
    assert cli("train", "--annotated", STORED / "training.jsonl", "-o", folder).code == 0
    assert not (folder / "progress").exists()
    assert retoma.resolve("A médica saiu. Ela voltou.", model=folder).chains
