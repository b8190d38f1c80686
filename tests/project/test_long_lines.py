"""A line may hold a whole book."""

import tracemalloc
from types import SimpleNamespace

import numpy as np
import pytest

from retoma import Document
from retoma._align.side import Side, split_on_spaces
from retoma._align.words import SURE
from retoma._project.aligned import AlignedPair
from retoma._project.parallel import Pair

WORDS = 4000
LINE = Document(text=" ".join(["x"] * WORDS), language="en")


@pytest.mark.parametrize("links_are_given", [False, True])
def test_word_links_take_no_memory_for_each_pair_of_words(monkeypatch, links_are_given):
    vectors = np.random.default_rng(0).normal(size=(WORDS, 256))  # Each word is unlike the others.
    whole = 0, len(LINE.text)
    tokens = split_on_spaces(LINE.text, whole)
    side = Side.of(tokens, SimpleNamespace(lower=vectors, upper=vectors), [whole], "en")
    monkeypatch.setattr("retoma._project.aligned._parse", lambda *_, **__: (None, side))
    given = tuple(((token.start, token.end),) * 2 for token in tokens) if links_are_given else None
    aligned = AlignedPair(None, Pair(LINE, LINE, lines=True, parallel_lines=True, links=given))

    tracemalloc.start()
    ((_, _, links),) = aligned.words(SURE)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3 * WORDS**2  # A table of float32 alone would take 4 bytes for each pair.
    assert [list(links[i]) for i in range(WORDS)] == [[i] for i in range(WORDS)]
