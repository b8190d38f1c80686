import json
import random
from pathlib import Path

import pytest

import retoma

APPOSED = "O prefeito da cidade, Artur Leme, abriu a feira. Ele agradeceu aos produtores."
PREDICATE = "O Rui foi o vencedor da prova. Ele sorriu."
NEWS = (Path(__file__).parents[2] / "examples" / "noticia.txt").read_text("utf-8")


def first_chain(text, **options):
    return [(m.text, m.antecedent) for m in retoma.resolve(text, **options).chains[0].mentions]


def test_appositions():
    assert [m for m, _ in first_chain(APPOSED)] == ["O prefeito da cidade", "Artur Leme", "Ele"]
    whole = "O prefeito da cidade, Artur Leme"
    assert first_chain(APPOSED, appositions=False) == [(whole, None), ("Ele", 0)]


def test_predicates():
    assert [m for m, _ in first_chain(PREDICATE)] == ["O Rui", "o vencedor da prova", "Ele"]
    assert first_chain(PREDICATE, predicates=False) == [("O Rui", None), ("Ele", 0)]


def test_the_command_has_both_options(cli):
    text = f"{APPOSED} {PREDICATE}"
    out = cli("resolve", "-", "--no-appositions", "--no-predicates", stdin=text.encode()).out
    expected = retoma.resolve(text, appositions=False, predicates=False)
    assert expected != retoma.resolve(text)
    assert [[m["text"] for m in c["mentions"]] for c in json.loads(out)["chains"]] == [
        [m.text for m in c.mentions] for c in expected.chains
    ]


@pytest.mark.parametrize("seed", range(6))
def test_chains_stay_well_formed(seed):
    pieces = f"{APPOSED} {PREDICATE} {NEWS} «Eu sou o Rui (o chefe)», disse ele.".split(" ")
    generator = random.Random(seed)
    text = " ".join(
        word for at in generator.choices(range(len(pieces)), k=12) for word in pieces[at : at + 9]
    )
    doc = retoma.resolve(text, appositions=False, predicates=False, singletons=bool(seed % 2))
    spans = [(m.start, m.end) for chain in doc.chains for m in chain.mentions]
    assert len(set(spans)) == len(spans) > 0
    for number, chain in enumerate(doc.chains):
        first, *rest = chain.mentions
        assert (chain.id, first.antecedent, first.score) == (number, None, None)
        assert all(m.antecedent < n and m.score is not None for n, m in enumerate(rest, 1))
        assert all(m.text == text[m.start : m.end] for m in chain.mentions)
