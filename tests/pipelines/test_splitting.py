import re
from datetime import date
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import retoma

pytest.importorskip("py3langid")
from retoma._splitting import Splitter, flattened, sentence_rewriter

TEXT = (
    "  A bióloga Marta Queiroz achou um fóssil.  Ela estudava a região. Choveu muito.\r\n\r\n"
    "Ela voltou ao museu 😀. Choveu muito.\n"
)


@pytest.fixture(scope="module")
def doc():
    return retoma.resolve(TEXT)


def split(doc, size=1, overlap=0, append_entities=False, **options):
    splitter = Splitter(
        resolver=retoma.load(),
        size=size,
        overlap=overlap,
        append_entities=append_entities,
        rewriter=sentence_rewriter(**options),
    )
    return list(splitter.split(retoma.Document(text=doc) if isinstance(doc, str) else doc))


@settings(max_examples=30)
@given(size=st.integers(1, 200), share=st.floats(0, 0.9))
def test_chunks_cover_the_text_within_their_size(doc, size, share):
    overlap = int(size * share)
    pieces = split(doc, size, overlap)
    sentences = {(piece.start, piece.end) for piece in split(doc)}
    covered = {i for piece in pieces for i in range(piece.start, piece.end)}
    assert all(character.isspace() for i, character in enumerate(TEXT) if i not in covered)
    for piece in pieces:
        assert piece.metadata["original_text"] == TEXT[piece.start : piece.end]
        assert "Ela" not in piece.content
        assert len(piece.content) <= size or (piece.start, piece.end) in sentences
    for before, after in pairwise(pieces):
        assert before.start < after.start
        assert before.end < after.end
        assert before.end - after.start <= overlap


def test_an_overlap_repeats_whole_sentences(doc):
    first, second, *_ = split(doc, size=95, overlap=20)
    assert first.content.endswith("a região. Choveu muito.")
    assert second.content.startswith("Choveu muito.\r\n\r\nMarta Queiroz voltou")


def test_a_name_is_in_full_once_in_each_chunk():
    text = "Marta Sales Queiroz chegou. Ela riu. Ela cantou. Ela saiu. Ela voltou."
    spans = [found.span() for found in re.finditer("Marta Sales Queiroz|Ela", text)]
    mentions = tuple(retoma.Mention(start=a, end=b, text=text[a:b]) for a, b in spans)
    doc = retoma.Document(text=text, chains=(retoma.Chain(id=0, type="person", mentions=mentions),))
    assert [piece.content for piece in split(doc, size=55)] == [
        "Marta Sales Queiroz chegou. Marta riu. Marta cantou.",
        "Marta Sales Queiroz saiu. Marta voltou.",
    ]
    assert [piece.content for piece in split(doc, size=55, overlap=30)] == [
        "Marta Sales Queiroz chegou. Marta riu. Marta cantou.",
        "Marta Sales Queiroz cantou. Marta saiu. Marta voltou.",
    ]
    (whole,) = split(doc, size=1000, append_entities=True)
    assert whole.content == retoma.rewrite(doc, chunk=1000).rewritten


def test_entities_are_appended_only_where_they_are_not_named(doc):
    (label,) = [chain.label for chain in doc.chains if "Marta" in chain.label]
    first, second, *_ = split(doc, append_entities=True, kinds="clitic")
    assert first.content == first.metadata["original_text"]
    assert second.content == f"Ela estudava a região.\n\n{label}"
    assert second.metadata["entities"] == label


@pytest.mark.parametrize(
    "sentences",
    [
        ["Mary bought a book.", "She said “it is mine.”", "# The end"],
        ["Maria compró un libro.", "Ella lo leyó."],
        ["Maria ha comprato due libri e poi è uscita da casa.", "Aveva fretta e prese il treno."],
        ["Nous sommes très contents.", "Il a dit que vous êtes déjà là, même après la fête."],
        ["安娜买了一本书。", "她读了。"],
    ],
)
def test_another_language_passes_through(sentences, recwarn):
    text = " ".join(sentences)
    assert [piece.content for piece in split(text + "\r\n")] == sentences
    (whole,) = split(text, size=1000)
    assert (whole.content, whole.metadata["entities"]) == (text, "")
    assert not [w for w in recwarn if w.category is retoma.RetomaWarning]


def test_a_stated_language_is_believed():
    text = "Marta Queiroz chegou. Ela riu."
    assert split(retoma.Document(text=text, language="gl"))[1].content == "Ela riu."
    assert split(retoma.Document(text=text, language="pt-BR"))[1].content == "Marta Queiroz riu."


@pytest.mark.parametrize("text", ["", " \n"])
def test_a_blank_text_has_no_chunks(text):
    assert split(text) == []


def test_metadata_is_flattened():
    nested = {"n": 1, "ok": False, "tags": ["é"], "day": date(2020, 1, 2), "none": None}
    assert flattened(nested) == {"n": 1, "ok": False, "tags": '["é"]', "day": "2020-01-02"}
