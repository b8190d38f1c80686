"""The labelled corpus, and its tools."""

import importlib
import json
import subprocess
import sys
from pathlib import Path

import pytest

from retoma._train.corpora.labelled import read_labelled

CORPUS = Path(__file__).parents[1] / "corpus"
SHARED_RUN = 40  # Words. Court decisions share shorter formulas.


@pytest.fixture
def sheets(monkeypatch):
    monkeypatch.syspath_prepend(CORPUS)
    return importlib.import_module("sheets")


def spelled(text, chains):
    return [[text[m[0] : m[1]] + "*" * len(m[2:]) for m in c["mentions"]] for c in chains]


def test_both_notations_give_the_same_chains(sheets):
    marked = "A [Sara{1} e o Ivo]{2} viram-no. Eles{2} riram, e eu{1*} não."
    text, written = sheets.marked_chains(marked, {"1": "person", "2": "person"})
    assert sheets.sheet(text) == "A_1 Sara_2 e o_3 Ivo_4 viram_5-no_6. Eles_7 riram_8, e eu_9 não."
    assert written == sheets.answered_chains(text, "person 2-4 7 # os dois\nperson 2 9*")
    assert spelled(text, written) == [["Sara", "eu*"], ["Sara e o Ivo", "Eles"]]
    with pytest.raises(sheets.LabelError, match="'40' is not the number of a word"):
        sheets.answered_chains(text, "person 2 40")


def test_the_checker_passes(shared_data):
    out = subprocess.check_output([sys.executable, CORPUS / "check.py", shared_data], text=True)
    assert out.strip().splitlines()[-3] in (CORPUS / "README.md").read_text("utf-8")


def test_no_text_is_taken_from_a_key(shared, shared_data):
    def runs(text):
        words = text.split()
        return {tuple(words[i : i + SHARED_RUN]) for i in range(len(words) - SHARED_RUN)}

    ours = set().union(*(runs(t.doc.text) for t in read_labelled(CORPUS / "labels", shared_data)))
    for path in (shared / "data" / "eval").glob("*.jsonl"):
        for key in map(json.loads, path.read_text("utf-8").splitlines()):
            assert not runs(key["text"]) & ours, key["id"]
