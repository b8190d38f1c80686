import random
import tracemalloc
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import retoma
from retoma._align.sentences import align_sentences
from retoma._align.side import Side, split_on_spaces
from retoma._align.words import link_probabilities, word_links
from retoma._project.aligned import AlignedPair
from retoma._project.alignment import as_pharaoh
from retoma._project.parallel import Pair
from retoma._project.rows import align_lines
from retoma._resolver import model_of

EXAMPLE = Path(__file__).parents[2] / "examples" / "parallel"


def pair_of(source, target, **options):
    return Pair(
        retoma.Document(text="\n".join(source) + "\n", language="en"),
        retoma.Document(text="\n".join(target) + "\n", language="pt"),
        **options,
    )


def aligned(source, target):
    return AlignedPair(model_of("default"), pair_of(source, target, lines=True))


def shapes(source, target):
    return [(list(link.source), list(link.target)) for link in aligned(source, target).sentences]


@pytest.fixture(scope="module")
def lines():
    english, portuguese = (
        [
            f"{sentence.strip()}."
            for doc in retoma.read(EXAMPLE / language)
            for sentence in doc.text.split(".")[:-1]
        ]
        for language in ("en", "pt")
    )
    assert len(english) == len(portuguese) > 30
    return english, portuguese


def test_merges_and_omissions(lines):
    en, pt = lines
    source = [en[0], en[1], en[2], f"{en[3]} {en[4]}", en[5], en[10], en[6]]
    target = [f"{pt[0]} {pt[1]}", pt[2], pt[3], pt[4], pt[5], pt[6], pt[20]]
    assert shapes(source, target) == [
        ([0, 1], [0]), ([2], [1]), ([3], [2, 3]), ([4], [4]), ([5], []), ([6], [5]), ([], [6])
    ]  # fmt: skip


def test_two_sentences_cut_elsewhere():
    source = ["The train left at noon.", "It was raining hard, and nobody came to the station."]
    target = ["O trem partiu ao meio-dia, e chovia muito.", "Ninguém veio à estação."]
    assert shapes(source, target) == [([0, 1], [0, 1])]


def test_a_missing_block(lines):
    en, pt = lines
    found = shapes(en, pt[:5] + pt[13:])
    expected = [([i], [i] if i < 5 else [] if i < 13 else [i - 8]) for i in range(len(en))]
    assert found == expected


@pytest.mark.parametrize("seed", range(4))
def test_every_line_is_in_one_link(lines, seed):
    generator = random.Random(seed)
    source, target = (
        [generator.choice([line, line, line, ""]) for line in side[: generator.randrange(1, 34)]]
        for side in lines
    )
    found = shapes(source, target)
    assert [i for ours, _ in found for i in ours] == list(range(len(source)))
    assert [j for _, theirs in found for j in theirs] == list(range(len(target)))


def test_other_texts_are_not_translations(lines):
    en, pt = lines
    assert aligned(en[:8], pt[:8]).is_translation
    assert not aligned(en[:8], pt[8:16]).is_translation


def test_words_and_lines_keep_their_places():
    long = ["The red house has a garden ."] * 90, ["A casa vermelha tem um jardim ."] * 90
    source = ["The red house has a garden .", "", "Good night", " ".join(long[0])]
    target = ["A casa vermelha tem um jardim .", "Olá", "", " ".join(long[1])]
    rows = list(align_lines(model_of("default").encoder, pair_of(source, target), words=True))
    assert [as_pharaoh(row, words=True) for row in rows[:3]] == [
        "0-0 1-2 2-1 3-3 4-4 5-5 6-6",
        "",
        "",
    ]
    assert all(0 < confidence <= 1 for _, _, confidence in rows[0].links)
    assert max(i for i, _, _ in rows[3].links) > 600


def made_up_line(words):
    """One line with no stops, whose words each have a vector of their own."""
    vectors = np.random.default_rng(0).normal(size=(max(words) + 1, 256))[words]
    text = " ".join(["x"] * len(words))
    encoding = SimpleNamespace(lower=vectors, upper=vectors)
    return Side.of(split_on_spaces(text, (0, len(text))), encoding, [(0, len(text))], "en")


def test_a_very_long_line_is_aligned_in_little_memory():
    kept = [word for word in range(4000) if not 1200 <= word < 1800]
    source, target = made_up_line([*range(4000)]), made_up_line(kept)
    tracemalloc.start()
    (link,) = align_sentences(source, target)
    links = word_links(source, target, range(4000), range(len(kept)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * 4000 * len(kept)  # Less than one double for each pair of words.
    assert link.score > 0.9
    assert sum(kept[link.target] == link.source for link in links) > 0.99 * len(kept)
    probabilities = link_probabilities(source, target, range(4000), range(len(kept)))
    assert all(probabilities[link[:2]] == pytest.approx(link[2], abs=1e-3) for link in links)
