"""Raw texts that once came out wrong, each of its own kind."""

import json
from pathlib import Path

import pytest

import retoma

LINES = (Path(__file__).parent / "cases.jsonl").read_text("utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]
CLOSE_CALLS = [
    "{O pedreiro} ergueu o muro. {Ele} cobrou caro. "
    "{2:O eletricista} trocou os fios. {2:Ele} terminou na sexta.",
    "A Vidros do Sul, {Lda.} exporta garrafas. {Ela} tem cem operários.",
]
"""These hang on the ranker, so they come with their chains."""


@pytest.mark.parametrize("case", CASES, ids=[case["kind"] for case in CASES])
def test_a_case(marked, case):
    given = {doc.text: doc for doc in map(marked, CLOSE_CALLS)}
    assert retoma.rewrite(given.get(case["text"], case["text"])).rewritten == case["expected"]
