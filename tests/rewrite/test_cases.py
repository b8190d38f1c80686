"""Raw texts that once came out wrong, each of its own kind."""

import json
from pathlib import Path

import pytest

import retoma

LINES = (Path(__file__).parent / "cases.jsonl").read_text("utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]


@pytest.mark.parametrize("case", CASES, ids=[case["kind"] for case in CASES])
def test_a_case(case):
    assert retoma.rewrite(case["text"]).rewritten == case["expected"]
