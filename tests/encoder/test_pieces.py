"""Our pieces are those of the `tokenizers` library, whichever version is installed."""

import random
from pathlib import Path

import pytest
import tokenizers

from retoma._encoder import hub, vocabulary
from retoma._encoder.specs import XLM_R

EXAMPLES = Path(__file__).parents[2] / "examples"
ODD = [*"aaeéçã000111...---__ ▁\u0301\u200d\ufe0f\xa0\t\0ﬁ²½中文😀👍🏽𓀀каॐ한", "<s>", "</s>"]


@pytest.fixture(scope="module")
def ours():
    return vocabulary.Vocabulary(vocabulary.pack(hub.locate(XLM_R).tokenizer))


@pytest.fixture(scope="module")
def theirs():
    """The library's own tokenizer, told to add no space of its own."""
    tokenizer = tokenizers.Tokenizer.from_file(str(hub.locate(XLM_R).tokenizer))
    if tokenizers.__version__.startswith("0."):
        tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.Metaspace(prepend_scheme="never")
        return tokenizer
    tokenizer.piece_normalizer = tokenizers.piece_normalizers.Metaspace(prepend="never")
    return tokenizer.compile()


@pytest.mark.parametrize(
    ("token", "pieces"),
    [
        (" a b", [10, 876]),
        ("a\tb", [11, 876]),
        ("e\u0301", [446]),
        (" \xa0x", [6, 1022]),
        (" 𓀀𓀀a𓀀", [6, 3, 11, 3]),
        (" <unk>", [6, 3]),
        ("", []),
    ],
)
def test_the_pieces_that_the_models_were_trained_on(ours, token, pieces):
    assert ours.split(token) == pieces


def test_the_library_gives_the_same_pieces(ours, theirs):
    generator = random.Random(0)
    words = {word for path in EXAMPLES.rglob("*.txt") for word in path.read_text("utf-8").split()}
    tokens = [space + word for word in sorted(words) for space in ("", " ")]
    tokens += ["".join(generator.choices(ODD, k=generator.randrange(12))) for _ in range(1000)]
    tokens += [sign * count for sign in "0.-k" for count in range(40)]  # Many spellings tie.
    for token in tokens:
        assert ours.split(token) == list(theirs.encode(token, add_special_tokens=False).ids), token
