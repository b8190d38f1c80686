import time
import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retoma._syntax.contractions import expand
from retoma._syntax.tokens import spell, tokenise


def words(text, language="pt"):
    return " ".join(w.form for t in tokenise(text, language) for w in expand(t, language))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("dele, no, pelas, àquela", "de ele , em o , por as , a aquela"),
        ("Vê-lo e dir-lhe-ei", "Vê lo e direi lhe"),
        ("fá-lo-ia", "faria lo"),
        ("deu-se-lhe", "deu se lhe"),
        ("deu-lho", "deu lhe o"),
        ("viram-no no cais", "viram no em o cais"),
        ("o dia-a-dia do ex-ministro", "o dia-a-dia de o ex-ministro"),
        ("vitamina-A", "vitamina-A"),
        ("O Sr. Rui pagou R$ 1.200,50.", "O Sr. Rui pagou R$ 1.200,50 ."),
        ("A Sr.ª Reis leu o n.º 3 a V. Ex.ª.", "A Sr.ª Reis leu o n.º 3 a V. Ex.ª ."),
        ("os n.ºs 1 e 2", "os n.ºs 1 e 2"),
        ("Veja https://exemplo.test/a?b=1.", "Veja https://exemplo.test/a?b=1 ."),
        ("segunda-\nfeira vê-\r\n-lo", "segunda-feira vê lo"),
        ("pre\u00adsidente", "presidente"),
        ("👩‍🔬👍🏽", "👩‍🔬 👍🏽"),
    ],
)
def test_portuguese(text, expected):
    assert words(text) == expected
    assert words(unicodedata.normalize("NFD", text)) == expected


def test_english_and_spanish():
    assert words("She didn’t see Ana's dog.", "en") == "She did n't see Ana 's dog ."
    assert words("Carlos quiere verla al salir", "es") == "Carlos quiere ver la a el salir"


def test_spacing_does_not_reach_the_encoder():
    texts = ["Ela (a Ana) saiu, sim.", "Ela ( a\u00a0Ana )\r\n saiu , sim ."]
    assert len({tuple(spell(text, tokenise(text, "pt"))) for text in texts}) == 1


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(
        st.sampled_from(["vê", "-", "lo", "ei", "\n", " ", "d'", "1", "."]) | st.text(max_size=3)
    ),
    st.sampled_from(["pt", "en", "es"]),
)
def test_tokens_are_in_order_and_hold_every_letter(pieces, language):
    text = "".join(pieces)
    tokens = tokenise(text, language)
    assert all(0 <= t.start < t.end <= len(text) and t.form for t in tokens)
    assert all(a.end <= b.start for a, b in pairwise(tokens))
    covered = {i for t in tokens for i in range(*(t.token or (t.start, t.end)))}
    assert all(i in covered for i, character in enumerate(text) if character.isalnum())


@pytest.mark.parametrize("unit", ["a", "a.", "a-", "a@", "1,", "-", "www.", "\u0301", "a-\n "])
def test_long_runs_take_linear_time(unit):
    start = time.process_time()
    assert tokenise(unit * 30_000, "pt")
    assert time.process_time() - start < 5
