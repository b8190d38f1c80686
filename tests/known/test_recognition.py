"""Which mentions are a known entity's by their words alone, before any ranker has a say."""

import re

import pytest

from retoma import Entity
from retoma._chains.known import recognise
from retoma._formats.entities import known_entities
from retoma._resolver import as_document, model_of

ANA = Entity("Ana Lima", ["Ana"], "Fem")
LULA = Entity("Luiz Inácio Lula da Silva", ["Lula"])
DEFENDANT = Entity("Rui Leme", ["o réu"])


def recognised(text, entities):
    analysis = model_of("default").analyse(as_document(text, None))
    analysis, recognition = recognise(analysis, known_entities(entities))
    found = recognition.entities
    return [(text[slice(*analysis.candidates[i].span)], found[i].name) for i in sorted(found)]


@pytest.mark.parametrize(
    ("entity", "marked"),
    [
        ("Rosa", "[A Rosa] cortou a rosa. [Rosa] sorriu."),
        ("Capitu", "Bentinho viu [Capitu]. Ela sorriu."),  # The parser takes it for a verb.
        ("Marco", "Amanhã marco a reunião com [o Marco]."),
        ("Neto", "O neto visitou [o Neto]."),
        (ANA, "[Ana] viu Ana Reis, Maria Ana e Ana de Souza. [A doutora Ana Lima] saiu."),
        (ANA, "[ANA LIMA]: Bom dia.\nAna Reis: Olá, [Ana].\n[Ana]: Tudo bem?\nAna Reis: Tudo."),
        (ANA, "ontem [a ana lima] falou com o bruno."),
        (ANA, "[Ana] e Rui saíram. O livro [da Ana] ficou."),
        (ANA, "Quando saiu [a Ana], Lima ficou."),
        (ANA, "Ontem chegou [Ana Li-\nma] ao escritório."),
        (LULA, "[O ministro Lula] falou. O governo Lula caiu. [O Presidente Lula da Silva] saiu."),
        ("Machado de Assis", "[Machado de Assis] não morou na rua Machado de Assis."),
        ("Brasil", "[O Brasil] cresceu. A Avenida Brasil fechou."),
        ("Bento Santiago", "[O Dr. Bento Santiago] saiu."),
        (Entity("Matos", gender="m"), "[O senhor Matos] viu a senhora Matos e a família Matos."),
        ("Sra. Matos", "O senhor Matos viu [a senhora Matos]."),
        (DEFENDANT, "[O réu] mentiu. Falei [ao referido réu]. Um réu fugiu, e outro réu ficou."),
        (DEFENDANT, "O réu Paulo Dias saiu. [O réu Rui Leme] ficou."),
        (Entity("Ivo", ["o autor"]), "[O autor] pediu perícia e citou o autor do livro."),
        (Entity("Ivo", ["o paciente"]), "[O paciente] saiu e a paciente entrou."),
        (Entity("Ivo", ["o avô"]), "[O avô] saiu e a avó entrou."),
        (Entity("Glória", ["minha mãe"]), "[Minha mãe] viu a mãe de Capitu."),
        ("Teresa de Sousa", "[Thereza de Souza] entrou e ella sorriu."),
        ("Inês", "[Ignez] entrou. [Ines] saiu."),
        ("Joao Conceicao", "[João Conceição] entrou."),
        ("Maria da Glória", "Ontem [a Maria da Glória] comprou pão."),
        ("Vidros do Sul, Lda.", "[A empresa Vidros do Sul] faliu."),
        ("Petrobras", "[A Petrobras] S.A. lucrou."),
        ("Silva e Filhos", "[A Silva e Filhos] faliu em maio."),
    ],
)
def test_mentions(entity, marked):
    found = recognised(re.sub(r"[][]", "", marked), [entity])
    assert [mention for mention, _ in found] == re.findall(r"\[([^]]*)\]", marked)


def test_a_name_inside_a_longer_one_does_not_count():
    found = recognised(
        "O Banco do Brasil lucrou, e o Brasil cresceu.", ["Brasil", "Banco do Brasil"]
    )
    assert found == [("O Banco do Brasil", "Banco do Brasil"), ("o Brasil", "Brasil")]


def test_a_shared_alias_is_nobodys():
    cast = [ANA, Entity("Ana Reis", ["Ana"])]
    assert recognised("Ana Reis chegou. Ana saiu.", cast) == [("Ana Reis", "Ana Reis")]


def test_the_exact_spelling_wins():
    found = recognised("Luiz viu Luís, e Luis sorriu.", ["Luís", "Luiz"])
    assert found == [("Luiz", "Luiz"), ("Luís", "Luís"), ("Luis", "Luís")]
