import shutil
from dataclasses import asdict, replace

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from retoma import Document, Sentence
from retoma._encoder.specs import MINILM, XLM_R, XLM_R_LARGE
from retoma._model import Encoders, Model
from retoma._resolver import SHIPPED, model_of
from retoma._support.arrays import one_thread


@pytest.fixture
def two_encoders(monkeypatch):
    """Like `large`, with a second encoder that the tests have at hand."""
    monkeypatch.setattr(Model, "specs", [MINILM, XLM_R])
    return model_of("fast")


def test_a_copy_of_large_opens(tmp_path):
    copy = shutil.copytree(SHIPPED / "large", tmp_path / "copy")
    assert Model.load(copy, Encoders()).specs == [XLM_R, XLM_R_LARGE]


def test_a_second_encoder_reads_the_tokens_of_the_parse(two_encoders):
    through_the_address = Sentence(start=0, end=8, words=()), Sentence(start=8, end=17, words=())
    doc = Document(text="Veja www.rui.pt .", sentences=through_the_address)
    parse = two_encoders.parse(doc)
    first, second = two_encoders.analyse_parsed(replace(doc, sentences=()), parse).encodings
    assert len(two_encoders.parse(replace(doc, sentences=())).spelled) != len(first.vectors)
    assert len(second.vectors) == len(first.vectors)


def test_texts_are_analysed_alike_together_and_alone(two_encoders):
    docs = [Document(text=text) for text in ("A Ana saiu.", "", "O Rui viu-a. Ele sorriu.")]
    for doc, together in zip(docs, two_encoders.analyse_all(docs), strict=True):
        alone = two_encoders.analyse(doc)
        assert together.doc == alone.doc
        assert len(together.encodings) == 2
        np.testing.assert_equal(*([*map(asdict, a.encodings)] for a in (together, alone)))


def blas_threads():
    return max(pool["num_threads"] for pool in threadpool_info() if is_numpys(pool))


def is_numpys(pool):
    return pool["user_api"] == "blas" and "numpy" in pool["filepath"]


def test_numpy_keeps_to_one_thread_until_the_last_stage_ends():
    if not any(map(is_numpys, threadpool_info())):
        pytest.skip("needs a NumPy that brings its own BLAS")
    earlier, later = one_thread(), one_thread()
    with threadpool_limits(2, "blas"):
        earlier.__enter__()
        with later:
            earlier.__exit__(None, None, None)
            assert blas_threads() == 1
        assert blas_threads() == 2
