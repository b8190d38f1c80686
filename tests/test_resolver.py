import json
import pickle
import random
import shutil
import textwrap
import unicodedata
from itertools import combinations
from pathlib import Path

import pytest

import retoma
from retoma._encoder.encoder import Encoder
from retoma._encoder.specs import MINILM
from retoma._resolver import model_of
from retoma._weights import DEFAULT

NEWS = (Path(__file__).parents[1] / "examples" / "noticia.txt").read_text("utf-8")


def chains(text, **options):
    return [[m.text for m in chain.mentions] for chain in retoma.resolve(text, **options).chains]


def check(doc):
    """Assert all that the output promises, whatever the text."""
    mentions = [m for chain in doc.chains for m in chain.mentions]
    assert len({(m.start, m.end) for m in mentions}) == len(mentions)
    assert [chain.id for chain in doc.chains] == list(range(len(doc.chains)))
    for m in mentions:
        assert m.text == doc.text[m.start : m.end] == m.text.strip() != ""
        assert m.start <= m.head[0] < m.head[1] <= m.end
    for a, b in combinations(mentions[:300], 2):
        assert not (a.start < b.start < a.end < b.end or b.start < a.start < b.end < a.end)
    for chain in doc.chains:
        first, *rest = chain.mentions
        assert chain.label and (first.antecedent, first.score) == (None, None)
        assert all(m.antecedent < n and 0 <= m.score <= 1 for n, m in enumerate(rest, 1))
        assert list(chain.mentions) == sorted(chain.mentions, key=lambda m: (m.start, -m.end))
        assert all(part < len(doc.chains) and part != chain.id for part in chain.parts)


def test_the_first_example():
    doc = retoma.resolve("A Ana comprou um livro. Ela adorou-o.")
    check(doc)
    assert (doc.language, doc.model) == ("pt", "default")
    assert [(c.label, c.type, [(m.text, m.kind) for m in c.mentions]) for c in doc.chains] == [
        ("a Ana", "person", [("A Ana", "name"), ("Ela", "pronoun")]),
        ("um livro", doc.chains[1].type, [("um livro", "noun"), ("o", "pronoun")]),
    ]
    assert doc.chains[0].mentions[0].head == (2, 5)


@pytest.mark.parametrize(
    ("text", "chain"),
    [
        ("Todos gostam do juiz. Ninguém fala mal dele.", ["do juiz", "dele"]),
        ("A empresa cresceu muito. Seus lucros dobraram.", ["A empresa", "Seus"]),
        ("A ministra chegou ontem. Disse que voltaria.", ["A ministra", "Disse", "voltaria"]),
        ("Quando vir o João, dir-lhe-ei a verdade.", ["o João", "lhe"]),
        ("Rita Melo venceu a prova. O júri elogiou Rita.", ["Rita Melo", "Rita"]),
        ("Um carro bateu no muro. O veículo ficou destruído.", ["Um carro", "O veículo"]),
    ],
)
def test_kinds_of_mention(text, chain):
    assert chain in chains(text)


def test_a_label_undoes_the_contraction():
    assert (
        retoma.resolve("Todos gostam do juiz. Ninguém fala mal dele.").chains[0].label == "o juiz"
    )


def test_english_and_spanish():
    english = chains("Mary bought a book. She loved it.", language="en")
    assert english == [["Mary", "She"], ["a book", "it"]]
    spanish = chains("El alcalde llegó ayer. Dijo que su plan está listo.", language="es")
    assert spanish == [["El alcalde", "Dijo", "su"]]


@pytest.mark.parametrize(
    "text", ["A Ana e o Rui chegaram. Eles estavam cansados.", "A Ana beijou o Rui. Eles sorriram."]
)
def test_parts(text):
    doc = retoma.resolve(text, singletons=True)
    [whole] = [chain for chain in doc.chains if chain.parts]
    assert whole.mentions[-1].text == "Eles"
    assert [doc.chains[part].label for part in whole.parts] == ["a Ana", "o Rui"]


def test_a_phrase_and_its_own_head_are_not_two_mentions():
    found = chains("A Ana leu um livro. Gostou dele e da sua capa.", singletons=True)
    assert [text for chain in found for text in chain if text.startswith("dele")] == ["dele"]


def test_an_indefinite_predicate_is_not_its_subject():
    assert chains("A mandioca é uma raiz. Não tem proteínas.") == [["A mandioca", "tem"]]


def test_a_dropped_speaker_is_a_mention():
    assert chains("Cheguei cedo e esperei. Depois saí.") == [["Cheguei", "esperei", "saí"]]


def test_threshold_trades_recall_for_precision():
    def scores(threshold):
        found = retoma.resolve(NEWS, threshold=threshold).chains
        return [m.score for chain in found for m in chain.mentions[1:]]

    assert len(scores(0.05)) > len(scores(0.9)) > len(scores(0.99))
    assert min(scores(0.5)) >= 0.5
    with pytest.raises(retoma.RetomaError, match="from 0 to 1"):
        retoma.resolve(NEWS, threshold=50)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: "\ufeff" + text.replace(". ", ".  "),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: "\n".join(textwrap.fill(line, 44) for line in text.split("\n")),
    ],
    ids=["crlf", "no-break spaces", "bom", "decomposed", "wrapped"],
)
def test_layout_and_encoding_change_nothing(save):
    def plain(text):
        doc = retoma.resolve(text)
        check(doc)
        assert doc.text == text
        return [
            (
                c.label,
                [
                    ("".join(unicodedata.normalize("NFC", m.text).split()), m.score)
                    for m in c.mentions
                ],
            )
            for c in doc.chains
        ]

    assert plain(save(NEWS)) == plain(NEWS) != []


@pytest.mark.parametrize("text", ["", " \r\n\t", "Olá", "Chove.", "😀", "...", "\x00", "\ud800"])
def test_texts_with_no_chain(text):
    assert retoma.resolve(text).chains == ()


def test_capitals():
    assert ["A MINISTRA", "ELA"] in chains("A MINISTRA CHEGOU ONTEM. ELA VISITOU O HOSPITAL.")


def test_emoji_and_a_long_address():
    text = f"👩‍🔬 A Ana abriu https://exemplo.test/{'a1/' * 1700} e sorriu. Ela estava feliz."
    check(retoma.resolve(text))
    assert any(chain[0] == "A Ana" and "Ela" in chain for chain in chains(text))


def test_nothing_is_cut_off_without_punctuation():
    text = "a Marta abriu a loja e ela vendeu o pão ao vizinho " * 200
    doc = retoma.resolve(text)
    check(doc)
    assert doc.sentences[-1].end == len(text) - 1
    assert max(m.end for chain in doc.chains for m in chain.mentions) > len(text) - 60


@pytest.mark.parametrize("seed", range(25))
def test_offsets_hold_on_any_text(seed):
    generator = random.Random(seed)
    pieces = [*NEWS.split(), *'\n\r\u00a0«»"()—,-😀\u0301\u200b', "vê-lo", "deu-lho", "dir-se-á"]
    text = "".join(
        generator.choice(pieces) + generator.choice(["", " ", " ", " "])
        for _ in range(generator.randrange(120))
    )
    check(retoma.resolve(text, language=["pt", "pt", "en", "es"][seed % 4], singletons=True))


def test_documents_pickle_and_compare():
    doc = retoma.resolve(NEWS)
    assert pickle.loads(pickle.dumps(doc)) == doc != retoma.resolve("Olá")
    resolver = pickle.loads(pickle.dumps(retoma.load("default")))
    assert list(resolver.pipe(["Outro texto.", NEWS]))[1] == doc


def test_a_model_folder(tmp_path):
    folder = shutil.copytree(DEFAULT, tmp_path / "copy")
    assert retoma.load(folder).resolve(NEWS).chains == retoma.resolve(NEWS).chains
    (folder / "ranker.safetensors").write_bytes(b"cut")
    with pytest.raises(retoma.RetomaError, match=r"ranker\.safetensors: not a readable"):
        retoma.load(folder)
    (folder / "ranker.json").write_text(json.dumps({"version": 3}))
    with pytest.raises(retoma.RetomaError, match="Upgrade retoma"):
        retoma.load(folder)
    (folder / "ranker.json").write_text(json.dumps({"version": 1}))
    with pytest.raises(retoma.RetomaError, match="missing required field `encoder`"):
        retoma.load(folder)
    with pytest.raises(retoma.RetomaError, match="unknown model 'grande'"):
        retoma.load("grande")


def test_the_fast_model():
    fast = retoma.load("fast")
    doc = fast.resolve("A ministra chegou ontem. Ela visitou o hospital com a sua equipe.")
    assert doc.model == "fast"
    assert [m.text for m in doc.chains[0].mentions] == ["A ministra", "Ela", "sua"]
    check(alone := fast.resolve(NEWS * 5))
    assert list(fast.pipe(["Outro texto.", NEWS * 5, ""]))[1] == alone


def test_integers_agree_with_float32():
    tokens = [" " + word for word in NEWS.split()]
    encoders = model_of("fast").encoder, Encoder(MINILM, exact=True)
    ours, theirs = (encode(tokens, "pt").vectors.astype(float) for encode in encoders)
    assert 0 < ((ours - theirs) ** 2).sum() < 0.02 * (theirs**2).sum()
