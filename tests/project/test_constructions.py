"""Gold English chains reach the words that stand for them in Portuguese."""

import re

import pytest

from retoma import Chain, Document, Mention
from retoma._project.funnel import Funnel
from retoma._project.parallel import Pair
from retoma._project.projection import project_pair
from retoma._resolver import model_of


def marked(text, language):
    """Read a text whose one chain stands in brackets."""
    mentions = [
        Mention(start=match.start() - 2 * n, end=match.end() - 2 * n - 2, text=match[1])
        for n, match in enumerate(re.finditer(r"\[(.*?)\]", text))
    ]
    chains = (Chain(id=0, mentions=tuple(mentions)),)
    return Document(text=re.sub(r"[][]", "", text), language=language, chains=chains)


def projected(english, portuguese, funnel):
    target = Document(text=marked(portuguese, "pt").text, language="pt")
    return project_pair(model_of("default"), Pair(marked(english, "en"), target), funnel)


@pytest.mark.parametrize(
    ("english", "portuguese"),
    [
        ("[The engine] is new. [It] does not work.", "[O motor] é novo. Não [funciona]."),
        ("[The boy] came in. [His] name is Rui.", "[O rapaz] entrou. [Chama]-se Rui."),
        (
            "[The thief] ran. [He] was arrested at the station.",
            "[O ladrão] fugiu. Prenderam-[no] na estação.",
        ),
        (
            "[The thief] ran. The police caught [him] at the station.",
            "[O ladrão] fugiu. [Foi] apanhado pela polícia na estação.",
        ),
        (
            "[The mayor] spoke. [He] was given a medal.",
            "[O prefeito] falou. Deram-[lhe] uma medalha.",
        ),
        ("I read [the book]. I liked [it] a lot.", "Li [o livro]. [Agradou]-me muito."),
        (
            "[The guests] waited. Ana opened the door for [them] to come in.",
            "[Os convidados] esperaram. A Ana abriu a porta para [entrarem].",
        ),
        (
            "[The players] were fined because [they] had arrived late.",
            "[Os jogadores] foram multados por [terem] chegado tarde.",
        ),
        (
            "[The players] left after losing the match.",
            "[Os jogadores] saíram depois de [perderem] o jogo.",
        ),
        (
            "[The player] left after [he] lost the match.",
            "[O jogador] saiu depois de [perder] o jogo.",
        ),
        # Neither text shows a subject here.
        ("[The player] left after losing the match.", "[O jogador] saiu depois de perder o jogo."),
        ("[Maria] travelled while pregnant.", "[Maria] viajou quando [estava] grávida."),
    ],
)
def test_construction(english, portuguese):
    doc = projected(english, portuguese, Funnel()).document(model="default", singletons=True)
    [expected] = marked(portuguese, "pt").chains
    assert [[(m.start, m.text) for m in chain.mentions] for chain in doc.chains] == [
        [(m.start, m.text) for m in expected.mentions]
    ]


def test_the_subject_of_an_infinitive_is_written_but_is_no_training_example():
    funnel = Funnel()
    projection = projected(
        "[The players] left after [they] lost the match.",
        "Os jogadores saíram depois de perderem o jogo.",
        funnel,
    )
    assert [len(members) for members in projection.chains] == [1]
    assert [(m.text, m.kind) for m in projection.loose[0]] == [("perderem", "zero")]
    assert funnel.tables["positive pairs"] == {"made": 1, "projected": 1, "kept": 1}
