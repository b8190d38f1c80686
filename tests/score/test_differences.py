import random
import re
import time

import pytest

import retoma
from retoma import Chain, Document, Mention
from retoma._score.differences import blocks


@pytest.mark.parametrize("seed", range(20))
def test_blocks_cover_both_sides_and_find_what_is_left_alone(seed):
    chance = random.Random(seed)
    a = [str(int(chance.paretovariate(0.5))) for _ in range(1500)]
    b, kept = [], 0
    for word in a:
        if chance.random() < 0.9:
            b.append(word)
            kept += 1
        if chance.random() < 0.01:
            b += ["new"] * chance.choice([1, 2, 100])
    found = list(blocks(a, b))
    assert [i for block in found for i in block.left] == list(range(len(a)))
    assert [j for block in found for j in block.right] == list(range(len(b)))
    equal = [pair for block in found if block.same for pair in zip(*block[1:], strict=True)]
    assert all(a[i] == b[j] for i, j in equal)
    assert len(equal) >= 0.95 * kept


def judges(text):
    found = [Mention(start=m.start(), end=m.end(), text=m[0]) for m in re.finditer("O juiz", text)]
    chains = (Chain(id=i, mentions=tuple(found[i : i + 2])) for i in range(0, len(found), 2))
    return Document(text=text, chains=tuple(chains))


def test_repetitive_text_is_scored():
    key, response = "O juiz saiu em o carro . ", "O juiz saiu no carro. "
    assert retoma.score(judges(key * 500), judges(response * 500), match="exact").conll == 1


@pytest.mark.parametrize("words", [1, 7, 5000])
def test_time_grows_with_the_length_alone(words):
    chance = random.Random(0)
    a = [str(chance.randrange(words)) for _ in range(60_000)]
    b = ["no" if index % 9 == 0 else word for index, word in enumerate(a)]
    start = time.process_time()
    list(blocks(a, b))
    assert time.process_time() - start < 5
