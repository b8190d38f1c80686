"""Text as it comes: old spelling, broken words, abbreviations and emoji."""

import random
import time
import unicodedata
from itertools import pairwise

import numpy as np
import pytest

from retoma._languages.words import words
from retoma._syntax.contractions import expand
from retoma._syntax.sentences import sentence_ends
from retoma._syntax.tokens import spell, tokenise, tokens_of


def words_of(text, language="pt"):
    return [word for token in tokenise(text, language) for word in expand(token, language)]


def forms(text, language="pt"):
    return " ".join(word.form for word in words_of(text, language))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Amelia entrou. Ella sorriu.", "Amelia entrou . Ela sorriu ."),
        ("Gostava d'elle, n'um dia d’aquella", "Gostava de ele , em um dia de aquela"),
        ("quiz abraçal-o e fazel-a ouvil-os", "quis abraçá lo e fazê la ouvi los"),
        ("dir-me-ha, amal-o-hia", "dirá me , amaria lo"),
        ("não lh'o deu, nem m'as deu; deu-t'o", "não lhe o deu , nem me as deu ; deu te o"),
        ("viram-n'o", "viram no"),
        ("o pae vae á villa ás tres", "o pai vai a a vila a as três"),
        ("elles fallavão ha annos do physico", "eles falavam há anos de o físico"),
        ("ella é a victima possivel da sciencia", "ela é a vítima possível de a ciência"),
        ("Fallou-lhe ella de Anna Mattos", "Falou lhe ela de Anna Mattos"),
        ("Bella riu. A bella Bella viu elle.", "Bella riu . A bela Bella viu ele ."),
        ("elle viu a casa d'Arthur e Joanna d'Arc", "ele viu a casa de Arthur e Joanna d'Arc"),
        ("êle pôde pôr tôda a fôrça", "ele pôde pôr toda a força"),
    ],
)
def test_old_spelling_is_mended(text, expected):
    assert forms(text) == expected
    assert forms(unicodedata.normalize("NFD", text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "A revista Elle entrevistou Isabella sobre pizza e software",
        "Ella Fitzgerald cantou . Ella era a atração",
        "Ella cantou e ela ouviu o hobby",
        "fiz um quiz e bebi um copo d'água",
        "ela disse que ele leu ella em espanhol e que ela e ele e ela riram com o marketing",
    ],
)
def test_modern_text_stays(text):
    assert forms(text) == text


def test_a_sentence_is_mended_by_what_the_whole_text_shows():
    text = "Ella viu aquelle homem. O cavalleiro riu."
    assert tokenise(text, "pt", text.index("O cav"))[1].form == "cavaleiro"


def test_other_languages_are_not_mended():
    assert forms("ella y aquella gober-\nnadora", "es") == "ella y aquella gober-nadora"


def test_offsets_stay_on_the_text():
    text = "d'elle abraçal-o encon-\ntrou-a d'agua"
    written = [text[word.start : word.end] for word in words_of(text)]
    assert written == ["d'elle", "d'elle", "abraçal", "o", "encon-\ntrou", "a", "d'", "agua"]


def test_labels_see_the_forms_that_the_encoder_sees():
    text = "o pae d'ella bebeu n'aquelle copo d'agua, e nelle, de-\npois da-\nquella"
    tokens, _ = tokens_of(text, words_of(text))
    assert spell(text, tokens) == spell(text, tokenise(text, "pt"))
    assert "".join(spell(text, tokens)).startswith(" o pai dela bebeu naquele copo de água,")


@pytest.mark.parametrize(
    "word",
    sorted(
        words(
            """gover|nador gover|no presiden|te dis|se esco|la no|me cri|se deta|lhe alu|nos aqui|lo
            fi|lho pesso|as ex|periência pró|ximo guarda|do qual|quer par|te Figuei|redo GOVER|NO
            ad|ministro"""
        )
    ),
)
@pytest.mark.parametrize("line_end", ["-\n", "- \r\n  ", "\u00ad\n"])
def test_a_broken_word_is_joined(word, line_end):
    assert forms(word.replace("|", line_end)) == word.replace("|", "")


@pytest.mark.parametrize(
    "word",
    sorted(
        words(
            """disse|lhe tornou|se vê|lo ouvi|la viram|no deu|nos amo|te viu|a dir|lhe-ei dir-lhe|ei
            guarda|chuva ex|ministro ex|presidente vice|reitor segunda|feira secretário|geral
            pé|de-meia pé-de|meia mal|estar cirurgião|dentista anti|Rússia covid|19 e|mail 50|54"""
        )
    ),
)
def test_a_real_hyphen_stays(word):
    assert forms(word.replace("|", "-\n")) == forms(word.replace("|", "-"))


def test_the_text_shows_how_a_word_is_written():
    assert forms("o peixe-boi e o peixe-\nboi") == "o peixe-boi e o peixe-boi"


def test_an_emoji_is_a_token_of_its_own():
    assert forms("Ana😀 1️⃣ok www.a.test/b👍") == "Ana 😀 1️⃣ ok www.a.test/b 👍"


def sentences(text, logit):
    """Split a text, where the network gives one logit to all that has a full stop."""
    tokens = tokenise(text, "pt")
    logits = np.array([logit if t.form.endswith(".") else -9 for t in tokens], np.float32)
    ends = sentence_ends(text, tokens, logits)
    return [text[tokens[a].start : tokens[b - 1].end] for a, b in pairwise([0, *ends])]


@pytest.mark.parametrize(
    "text",
    [
        "Mantenho a r. sentença de fls. 12 e o v. Acórdão, como o d. juízo.",
        "Veja o REsp 1, Rel. Min. Rui Leme, e o voto do Des. Paulo no e. STJ.",
        "A Vidros do Sul, Lda. exporta para a Beta S.A. e para a Gama S/A.",
        "Falou a Exma. Sra. Dra. Ana ao MM. Juiz sobre o doc. 3.",
    ],
)
def test_no_sentence_ends_after_an_abbreviation_that_leads_on(text):
    assert sentences(text, 9) == [text]


@pytest.mark.parametrize("first", ["Esperei 10 min.", "Tomo vitamina d.", "Vi a minha ex."])
def test_a_word_like_an_abbreviation_ends_a_sentence(first):
    assert sentences(f"{first} Rui riu.", 9) == [first, "Rui riu."]


def test_a_sentence_ends_after_a_company():
    assert sentences("Abriu a Luz Ltda. O bairro gostou", -9) == [
        "Abriu a Luz Ltda.",
        "O bairro gostou",
    ]


def test_a_broken_word_ends_no_sentence():
    text = "O gover-\nnador Rui visitou a escola estadual na manhã de\nontem"
    assert sentences(text, -9) == [text]


def test_tokens_of_mended_text_are_in_order_and_hold_every_letter():
    pieces = [" ", " ", "-\n", "\u00ad\n", "\u00ad", "e\u0301"]
    pieces += sorted(words("ella d' n' lh' amal ha o se ex R - . r. é"))
    chance = random.Random(0)
    for _ in range(1500):
        text = "".join(chance.choices(pieces, k=chance.randrange(12)))
        tokens = tokenise(text, "pt")
        assert all(t.start < t.end and t.form for t in tokens), text
        assert all(a.end <= b.start for a, b in pairwise(tokens)), text
        covered = {i for t in tokens for i in range(*(t.token or (t.start, t.end)))}
        assert all(i in covered for i, c in enumerate(text) if c.isalpha()), text
        assert len(tokens_of(text, words_of(text))[0]) == len(tokens), text


@pytest.mark.parametrize("unit", ["ella", "Ella ", "d'", "a\u00ad\n", "r. ", "al-o-"])
def test_long_runs_of_mended_text_take_linear_time(unit):
    start = time.process_time()
    assert tokenise("d'ella " + unit * 20_000, "pt")
    assert time.process_time() - start < 5
