"""The HTML itself, read back with a parser."""

import io
import re
from collections import defaultdict
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

import retoma
from retoma._render.comparison import write_comparison
from retoma._render.marks import blocks, mention_mark
from retoma._render.page import html_page
from retoma._score.result import Settings

from .documents import at, of_spans

SETTINGS = Settings(match="head", singletons=False, zeros=True, zero_match="linear", blanc="conll")


class Reader(HTMLParser):
    """Gathers the text, and the characters that each chain covers."""

    def __init__(self):
        super().__init__()
        self.text, self.open, self.covered = "", [], defaultdict(list)

    def handle_starttag(self, tag, attributes):
        assert tag == "span"
        self.open.append(int(dict(attributes)["data-chain"]))

    def handle_endtag(self, tag):
        self.open.pop()

    def handle_data(self, data):
        for chain in self.open:
            self.covered[chain] += range(len(self.text), len(self.text) + len(data))
        self.text += data


def spans(size):
    return st.lists(st.integers(0, size), min_size=2, max_size=2, unique=True).map(sorted)


@given(st.text("ab <>&\"'\r\n/é🙂", min_size=20, max_size=20), st.lists(spans(20)), spans(18))
def test_any_mentions_cover_just_their_characters(text, ranges, cuts):
    mentions = [retoma.Mention(start=a, end=b, text="") for a, b in ranges]
    marks = [mention_mark(mention, n, n, 0, []) for n, mention in enumerate(mentions)]
    reader, html = Reader(), list(blocks(text, marks, [0, cuts[0] + 1, cuts[1] + 1, 20]))
    for block in html:
        reader.feed(block)
        reader.close()
        assert reader.open == []
    assert reader.text == text
    assert reader.covered == {n: list(range(a, b)) for n, (a, b) in enumerate(ranges)}
    assert "".join(html).count("tabindex") == len(ranges)


def test_the_gap_of_a_discontinuous_mention_is_not_marked():
    mention = retoma.Mention(start=0, end=5, text="", spans=((0, 1), (4, 5)))
    (reader := Reader()).feed(*blocks("a b c", [mention_mark(mention, 0, 0, 0, [])], [0, 5]))
    assert reader.covered == {0: [0, 4]}


def document(labels):
    """Word `n` is in the chain `labels[n]`, and in none for 0."""
    chains = defaultdict(list)
    for n, label in enumerate(labels):
        chains[label].append(retoma.Mention(start=4 * n, end=4 * n + 3, text="ele"))
    found = (retoma.Chain(id=id, mentions=tuple(own)) for id, own in chains.items() if id)
    return retoma.Document(text="ele " * len(labels), chains=tuple(found))


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3))))
def test_the_faults_shown_are_those_that_muc_counts(pairs):
    sides = [document(labels) for labels in zip((1, 1), (1, 1), *pairs, strict=True)]
    muc, stream = retoma.score(*sides).muc, io.StringIO()
    write_comparison(sides[:1], sides[1:], SETTINGS, "", stream)
    for fault, side, share in zip(
        ("missed", "wrong"), sides, (muc.recall, muc.precision), strict=True
    ):
        links = sum(len(chain.mentions) - 1 for chain in side.chains)
        assert stream.getvalue().count(f'{fault}" data-chain') == round(links * (1 - share))


def compared(key, response):
    write_comparison([key], [response], SETTINGS, "", stream := io.StringIO())
    return stream.getvalue()


@pytest.mark.parametrize("title", ["o Dr. ", "a Profa. ", "as fls. ", "J. ", "o Sr.\n"])
def test_a_row_ends_at_a_sentence_and_never_at_an_abbreviation(title):
    sentence = f"Ontem, ao fim de uma longa tarde de chuva, chegou {title}Leme, muito cansado. "
    doc = of_spans(sentence * 20, [[(0, 5), (7, 13)]])
    starts = {int(start) for start in re.findall(r'data-start="(\d+)"', compared(doc, doc))}
    assert len(starts) > 3 and all(start % len(sentence) == 0 for start in starts)


def test_no_row_cuts_a_mention():
    text = "Ele " + "riu " * 60 + "do filme Socorro! Fugiram todos. E saiu."
    key = of_spans(text, [[(0, 3), at("do filme Socorro! Fugiram todos", text=text)]])
    html = compared(key, of_spans(text, []))
    assert html.count('missed" data-chain') == 1 and 'more" data-chain' not in html


def test_a_page_may_have_no_documents():
    assert "<p>No documents.</p>" in html_page([])
