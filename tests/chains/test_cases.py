"""Short texts of the kinds that have gone wrong. `links.txt` explains its marks."""

import re
from itertools import combinations
from pathlib import Path

import pytest

import retoma

MARK = re.compile(r"\[([^\]]+)\](\d+)")
LINES = Path(__file__).with_name("links.txt").read_text("utf-8").splitlines()
CASES = [line.replace("\\n", "\n") for line in LINES if line and not line.startswith("#")]


def unmarked(case):
    """Return the text, and the offsets and the number of each marked mention."""
    marks, removed = [], 0
    for mark in MARK.finditer(case):
        start = mark.start() - removed
        marks.append((start, start + len(mark[1]), mark[2]))
        removed += len(mark[0]) - len(mark[1])
    return MARK.sub(r"\1", case), marks


def chain_at(doc, start, end):
    """Return the chain of the mention that has its head in the mark, and fits it best."""
    misfits = [
        (abs(mention.start - start) + abs(mention.end - end), chain.id)
        for chain in doc.chains
        for mention in chain.mentions
        if start < mention.head[1] and mention.head[0] < end
    ]
    return min(misfits)[1] if misfits else f"none at {start}"


def wrong_pairs(case, model="default"):
    text, marks = unmarked(case)
    doc = retoma.resolve(text, model=model, singletons=True)
    found = [(text[start:end], number, chain_at(doc, start, end)) for start, end, number in marks]
    return [(a[0], b[0]) for a, b in combinations(found, 2) if (a[1] == b[1]) != (a[2] == b[2])]


@pytest.mark.parametrize("case", CASES, ids=lambda case: unmarked(case)[0][:30])
def test_links(case):
    assert wrong_pairs(case) == []
