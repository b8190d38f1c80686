import mmap
import random
import sys
from dataclasses import asdict

import numpy as np
import pytest
from safetensors import safe_open

from retoma._encoder import hub, paging
from retoma._encoder.embeddings import Embeddings
from retoma._encoder.encoder import Encoder
from retoma._encoder.pieces import WINDOW, windows
from retoma._encoder.specs import MINILM, XLM_R
from retoma._resolver import model_of
from retoma._syntax.tokens import spell, tokenise

TEXT = "A juíza leu o processo em voz alta. Depois, devolveu-o ao advogado, que lhe agradeceu. "


@pytest.mark.parametrize("seed", range(40))
def test_windows_answer_for_every_token_once(seed):
    generator = random.Random(seed)
    stops = generator.choice([0, 0.01, 0.1, 1])
    tokens = ["." if generator.random() < stops else " a" for _ in range(generator.randrange(3000))]
    offsets = np.cumsum([0, *(generator.choice([1, 1, 2, 12]) for _ in tokens)])
    found = list(windows(tokens, offsets))
    assert [i for _, start, end in found for i in range(start, end)] == list(range(len(tokens)))
    assert all(c <= start and offsets[end] - offsets[c] <= WINDOW for c, start, end in found)


def test_integers_stay_close_to_floats():
    tokens = spell(TEXT * 2, tokenise(TEXT * 2, "pt"))
    ours, theirs = (
        Encoder(exact=exact)(tokens, "pt").upper.astype(np.float32) for exact in (False, True)
    )
    cosines = (ours * theirs).sum(1) / np.linalg.norm(ours, axis=1) / np.linalg.norm(theirs, axis=1)
    assert cosines.mean() > 0.98


def test_attention_reaches_across_the_edge_of_a_window():
    encoding = model_of("default").encoder(spell(TEXT * 40, tokenise(TEXT * 40, "pt")), "pt")
    tokens = np.arange(20, len(encoding.vectors))
    attention, seen = encoding.attention(tokens, tokens[:, None] - np.arange(1, 20))
    assert encoding.windows.max() > 0
    assert seen.all()
    assert np.exp(attention[..., : XLM_R.kept_heads]).sum(axis=1).max() < 1.05


@pytest.mark.parametrize("spec", [XLM_R, MINILM], ids=lambda spec: spec.name)
def test_embeddings_are_the_rows_that_the_library_reads(spec):
    path, name = hub.locate(spec).weights, f"{spec.prefix}embeddings.word_embeddings.weight"
    ids, table = [250_001, 0, 7, 7], safe_open(path, "numpy").get_slice(name)
    assert np.array_equal(Embeddings(path, name)[ids], [table[i : i + 1][0] for i in ids])


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere all stays in memory")
def test_a_long_text_is_paged_out_and_loses_nothing(monkeypatch, tmp_path):
    encoder, tokens = model_of("fast").encoder, spell(TEXT * 40, tokenise(TEXT * 40, "pt"))
    in_memory = encoder(tokens, "pt")
    monkeypatch.setattr(paging, "_LEAST_BYTES", 1)
    paged = encoder(tokens, "pt")
    assert all(isinstance(a.base, mmap.mmap) for a in (paged.vectors, paged.queries, paged.keys))
    last, others = np.array([len(tokens) - 1]), np.arange(len(tokens))[None]
    assert np.array_equal(paged.attention(last, others)[0], in_memory.attention(last, others)[0])
    np.testing.assert_equal(asdict(paged), asdict(in_memory))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "missing"))
    assert paging.empty_halves((2, 2)).base is None


@pytest.mark.parametrize("threads", [1, 3])
def test_a_stream_gives_each_text_what_it_gets_alone_from_each_encoder(threads):
    texts = [(spell(text, tokenise(text, "pt")), "pt") for text in ("Olá.", "", TEXT * 20, TEXT)]
    encoders = Encoder(MINILM, threads=threads), model_of("default").encoder
    for text, encodings in zip(texts, encoders[0].stream(texts, encoders[1]), strict=True):
        for encoder, encoding in zip(encoders, encodings, strict=True):
            np.testing.assert_equal(asdict(encoding), asdict(encoder(*text)))
