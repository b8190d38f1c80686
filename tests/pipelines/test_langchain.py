import asyncio
import importlib
import runpy
import sys
from pathlib import Path

import pytest

import retoma

pytest.importorskip("langchain_text_splitters")
from langchain_core.documents import Document

from retoma.langchain import RetomaTextSplitter

FIRST, SECOND = "A bióloga Marta Queiroz achou um fóssil.", "Ela sorriu."
TEXT = f"{FIRST} {SECOND}"
EXAMPLE = Path(__file__).parents[2] / "examples" / "search"


def test_a_chunk_is_rewritten_and_says_where_it_is_from():
    metadata = {"source": "a.pdf", "page": 3, "tags": ["x"]}
    source = Document(TEXT, metadata=dict(metadata))
    _, chunk = RetomaTextSplitter(chunk_size=50).split_documents([source])
    assert chunk.page_content == "Marta Queiroz sorriu."
    assert "Marta Queiroz" in chunk.metadata.pop("entities")
    assert chunk.metadata == {
        "source": "a.pdf",
        "page": 3,
        "tags": '["x"]',
        "chunk": 1,
        "start_index": len(FIRST) + 1,
        "end_index": len(TEXT),
        "original_text": SECOND,
    }
    assert source.metadata == metadata


def test_the_sources_own_field_keeps_its_name():
    (chunk,) = RetomaTextSplitter().create_documents([TEXT], [{"entities": "mine"}])
    assert chunk.metadata["entities"] == "mine"
    assert "Marta Queiroz" in chunk.metadata["retoma_entities"]


def test_every_way_in_gives_the_same_chunks():
    splitter = RetomaTextSplitter(chunk_size=8, length_function=lambda text: len(text.split()))
    expected = [FIRST, "Marta Queiroz sorriu."]
    assert splitter.split_text(TEXT) == expected
    for chunks in (
        splitter.create_documents([TEXT]),
        splitter.transform_documents([Document(TEXT)]),
        asyncio.run(splitter.atransform_documents([Document(TEXT)])),
    ):
        assert [chunk.page_content for chunk in chunks] == expected


def test_our_documents_bring_their_pages():
    pages = (
        retoma.Passage(start=0, end=len(FIRST), page=1),
        retoma.Passage(start=len(FIRST) + 1, end=len(TEXT), page=2),
    )
    doc = retoma.Document(text=TEXT, id="a", passages=pages, extra={"year": 2020})
    chunks = RetomaTextSplitter(chunk_size=50).split_documents([doc])
    places = [[chunk.metadata[name] for name in ("source", "year", "page")] for chunk in chunks]
    assert places == [["a", 2020, 1], ["a", 2020, 2]]


def test_the_options_of_rewrite_are_followed():
    assert RetomaTextSplitter(kinds=["zero"], append_entities=False).split_text(TEXT) == [TEXT]


def test_known_entities_give_their_names():
    known = [{"name": "Marta Sales Queiroz", "aliases": ["Marta Queiroz"]}]
    _, chunk = RetomaTextSplitter(chunk_size=50, entities=known).create_documents([TEXT])
    assert chunk.page_content == "Marta Sales Queiroz sorriu."
    assert chunk.metadata["entities"] == "Marta Sales Queiroz"


@pytest.mark.parametrize(
    "options", [{"kinds": "verb"}, {"language": "en"}, {"threshold": 2}, {"model": "none"}]
)
def test_a_wrong_option_is_refused_at_once(options):
    with pytest.raises(retoma.RetomaError):
        RetomaTextSplitter(**options)


def test_the_example_finds_the_answer(monkeypatch, capsys):
    arguments = ["ask.py", str(EXAMPLE / "documents"), "Onde nasceu Helena Prado?"]
    monkeypatch.setattr(sys, "argv", arguments)
    runpy.run_path(str(EXAMPLE / "ask.py"))
    printed = capsys.readouterr().out
    assert printed.startswith("Helena Prado nasceu em Olinda")
    assert "Ela nasceu em Olinda" in printed


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "langchain_text_splitters", None)
    monkeypatch.delitem(sys.modules, "retoma.langchain")
    with pytest.raises(ImportError, match=r"retoma\[langchain\]"):
        importlib.import_module("retoma.langchain")
