import random
import time
import unicodedata
from itertools import pairwise

import numpy as np
import pytest

from retoma._document import Utterance
from retoma._syntax.sentences import sentence_ends
from retoma._syntax.tokens import tokenise
from retoma._turns.layout import Mark, asides, find_speech


def cut(text, spans):
    return "|".join(text[start:end] for start, end in spans)


def turns(text):
    """Return each labelled turn as `key: what is said`."""
    speeches = find_speech(text, "pt")
    return [f"{s.speaker}: {cut(text, s.spans)}" for s in speeches if s.marked_by is Mark.LABEL]


def spoken(text, language="pt"):
    return [(cut(text, s.spans), cut(text, s.tags)) for s in find_speech(text, language)]


@pytest.mark.parametrize(
    ("first", "second", "keys"),
    [
        ("Ana Lima: ", "Rui Leme: ", "ana lima,rui leme"),
        ("ENTREVISTADOR: ", "ZULEICA: ", "entrevistador,zuleica"),
        ("P: ", "R: ", "p,r"),
        ("P. ", "R. ", "p,r"),
        ("P - ", "R - ", "p,r"),
        ("A: ", "B: ", "a,b"),
        ("Veja: ", "Relator: ", "veja,relator"),
        ("Maria clara: ", "joão pedro: ", "maria clara,joao pedro"),
        ("Folha – ", "Zuleica Paz – ", "folha,zuleica paz"),
        ("user: ", "assistant: ", "user,assistant"),
        ("zuzu_92: ", "kiko: ", "zuzu 92,kiko"),
        ("<zuzu> ", "<kiko> ", "zuzu,kiko"),
        ("Falante 1: ", "Falante 2: ", "falante 1,falante 2"),
        ("SPEAKER_00: ", "SPEAKER_01: ", "speaker 00,speaker 01"),
        ("Sr. Silva: ", "Sra. Silva: ", "sr silva,sra silva"),
        ("+55 11 90000-0001: ", "Rui: ", "55 11 90000 0001,rui"),
        ("**Ana:** ", "**Rui**: ", "ana,rui"),
        ("- Ana: ", "- Rui: ", "ana,rui"),
        ("Ana:\n", "Rui:\n", "ana,rui"),
        ("Ana (rindo): ", "Rui: (sério) ", "ana,rui"),
        ("TITO. — ", "D. EMÍLIA, sorrindo. -- ", "tito,emilia"),
        ("TITO\n\n", "\nEMÍLIA\n\n(à parte)\n\n", "tito,emilia"),
        ("O SR. PRESIDENTE (Rui Leme) – ", "A SRA. ANA LIMA (PX - SP) - ", "rui leme,ana lima"),
        ("O SENHOR MINISTRO RUI\nLEME (relator): ", "A SRA. ANA:\n", "rui leme,ana"),
        ("12/03/2024 10:02 - Ana ❤️: ", "12/03/2024 10:03 - tio do bar: ", "ana,tio do bar"),
        ("[12/03/24, 10:02:11] ~\u202fAna: ", "\u200e[12/03/24, 10:03:40] Rui: ", "ana,rui"),
        ("3/12/24, 9:02\u202fPM - Ana: ", "3/12/24, 9:03\u202fPM - Rui: ", "ana,rui"),
        ("[10:02, 12/03/2024] Ana: ", "[10:03, 12/03/2024] Rui: ", "ana,rui"),
        ("[00:01:02] Ana: ", "00:01:09 Rui: ", "ana,rui"),
        ("Ana (10:02): ", "Rui [10:03]: ", "ana,rui"),
        ("Ana Lima  0:02\n", "Rui — Hoje às 10:03\n", "ana lima,rui"),
        ("Ana, [12/03/2024 10:02]\n", "Rui, [12/03/2024 10:03]\n", "ana,rui"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_labels_as_people_type_them(first, second, keys, line_end):
    text = f"{first}Você viu a chave?\n{second}Eu não vi.\n".replace("\n", line_end)
    one, other = keys.split(",")
    expected = [f"{one}: Você viu a chave?", f"{other}: Eu não vi."]
    assert turns(text) == expected
    decomposed = turns(unicodedata.normalize("NFD", text))
    assert [unicodedata.normalize("NFC", turn) for turn in decomposed] == expected


@pytest.mark.parametrize(
    "text",
    [
        "Fonte: IBGE.\nNota: Nós revimos os dados.",
        "Art. 5: Todos são iguais.\nArt. 6: São direitos sociais a saúde e o lazer.",
        "EMENTA: Recurso provido.\nRelator: Fulano de Tal\nAgravante: Rui Leme\nAdvogado: Ana Lima",
        "Cliente: Rui Leme\nAtendente: Ana Lima",
        "Cor: azul\nPeso: dois quilos\nCor: verde\nPeso: um quilo",
        "Ela disse: eu vou.\nRui respondeu: eu fico.",
        "INTRODUÇÃO\n\nNós medimos a chuva.\n\nCONCLUSÃO\n\nNós erramos.",
        "BRASÍLIA – O governo anunciou o plano.",
        "I – Eu declaro a verdade;\nII – Eu assino.",
        "Dom Casmurro: um romance que eu li",
        "Rui olha: eu vou.\nAna sorri: eu fico.",
        "Senhor Diretor:\nEu venho pedir férias.",
        "Lisboa: A capital tem sete colinas.\nPorto: A cidade fica no Douro.",
        "10:00 - Abertura: boas-vindas\n10:30 - Palestra: o clima",
    ],
)
def test_fields_and_headings_are_not_speakers(text):
    assert turns(text) == []


def test_one_turn_with_a_full_name():
    assert turns("Zuleica Paz: Eu nasci em Tavira.") == ["zuleica paz: Eu nasci em Tavira."]


def test_two_lines_with_rare_names():
    assert len(turns("Zuleica: O relatório chegou.\nOtacílio: Não vi nada.")) == 2


def test_a_field_inside_a_message():
    text = "Ana: Vou ao mercado.\nLista: pão, leite\nRui: Eu também."
    assert turns(text) == ["ana: Vou ao mercado.\nLista: pão, leite", "rui: Eu também."]


def test_labels_in_one_line():
    assert turns("Ana: Você vem? Rui: Vou.") == ["ana: Você vem?", "rui: Vou."]
    assert turns("É o relatório. VOTO O SENHOR MINISTRO RUI (RELATOR): Nego.") == ["rui: Nego."]


def test_short_labels_have_the_key_of_the_full_one():
    text = "ANA LIMA: Você vem?\nRui Leme: Vou.\nAna: Quando?\nRL: Já.\nAna Lima: Eu espero."
    assert [s.speaker for s in find_speech(text, "pt")] == ["ana lima", "rui leme"] * 2 + [
        "ana lima"
    ]


def test_a_short_label_that_fits_two_speakers_keeps_its_own_key():
    text = "Ana Lima: Você vem?\nAna Paz: Vou.\nRui: Eu também.\nAna: Eu espero."
    assert find_speech(text, "pt")[-1].speaker == "ana"


def test_an_office_stands_for_its_last_holder():
    text = (
        "O SR. PRESIDENTE (Rui Leme. PX - SP) – Abro.\nA SRA. ANA – Peço.\nO SR. PRESIDENTE – Não."
    )
    first, _, last = find_speech(text, "pt")
    assert cut(text, [first.label, first.alias]) == "Rui Leme|SR. PRESIDENTE"
    assert last.speaker == first.speaker


def test_an_export_with_notices_and_long_messages():
    text = (
        "12/03/2024 10:00 - Ana adicionou Rui\n"
        "12/03/2024 10:02 - Ana: comprei\n\nRui: dois pães\n"
        "12/03/2024 10:03 - Rui: <Mídia oculta>\n"
        "12/03/2024 10:04 - Rui: valeu <Mensagem editada>\n"
    )
    speeches = find_speech(text, "pt")
    assert turns(text) == ["ana: comprei\n\nRui: dois pães", "rui: valeu"]
    assert speeches[1].paragraph == speeches[0].paragraph + 1
    assert cut(text, asides(text, speeches)).split("|") == [
        "12/03/2024 10:00 - Ana adicionou Rui",
        "12/03/2024 10:02 -",
        ":",
        "12/03/2024 10:03 - Rui: <Mídia oculta>",
        "12/03/2024 10:04 -",
        ":",
        "<Mensagem editada>",
    ]


def test_a_turn_ends_at_a_scene_and_leaves_out_stage_directions():
    text = "TITO -- Vens? (Senta-se.) Anda.\n\nANA (a Tito) -- Vou.\n\nCENA II\n\nOs mesmos"
    assert spoken(text) == [("Vens?|Anda.", ""), ("Vou.", "a Tito")]


def test_a_few_turns_quoted_in_prose_do_not_swallow_it():
    prose = "A sessão foi longa. " * 60
    assert turns(f"{prose}\n\nAna: Vens?\n\nRui: Vou.\n\n{prose}") == ["ana: Vens?", "rui: Vou."]


def test_narration_after_a_conversation_is_nobodys():
    assert turns("Ana: Vens?\nRui: Vou.\n\nOs dois saíram.") == ["ana: Vens?", "rui: Vou."]


@pytest.mark.parametrize(
    ("text", "said", "tags"),
    [
        ("— Sim — disse ela —, vou.", "Sim|vou.", "disse ela"),
        ("--Sim--disse ela.--Vou.", "Sim|Vou.", "disse ela"),
        ("- Eu vou - disse Clara.", "Eu vou", "disse Clara"),
        ("– Vou. – Ela fechou a porta. – Adeus.", "Vou.|Adeus.", "Ela fechou a porta"),
        ("— O Rui — o meu primo — chegou.", "O Rui — o meu primo — chegou.", ""),
        ("— Eu não vou, disse ela.", "Eu não vou", "disse ela"),
        ("— Gosta? perguntou ela, rindo.", "Gosta?", "perguntou ela, rindo"),
        ("— Vou, respondeu Rui; mas volto logo.", "Vou|mas volto logo.", "respondeu Rui"),
        ("— Não, disse D. Ana. Eu fico.", "Não|Eu fico.", "disse D. Ana"),
        ("— Não, disse-lhe eu. E ela saiu.", "Não", "disse-lhe eu"),
        ("— Mas, tornou ele, a casa é sua.", "Mas|a casa é sua.", "tornou ele"),
        ("— Bom, dizia meu pai; e os olhos brilhavam.", "Bom", "dizia meu pai"),
        ("— Quem vem? torna a velha.", "Quem vem?", "torna a velha"),
        ("— Ele ligou, disse que vinha.", "Ele ligou, disse que vinha.", ""),
        ("Rui entrou. Ana perguntou:\n\n— Quem é?", "Quem é?", "Ana perguntou"),
        ("Ana gritou: — Sai daí!", "Sai daí!", "Ana gritou"),
        ('Marta olhou e disse: "Eu confio."', "Eu confio.", "Marta olhou e disse"),
        ("“Sim”, disse ela, “vou.”", "Sim|vou.", "disse ela"),
        ("«Não há verba», afirmou o ministro.", "Não há verba", "afirmou o ministro"),
        ("«Vou — disse ela — amanhã.»", "Vou|amanhã.", "disse ela"),
        ("Ela disse: ‘Quero um copo d’água.’", "Quero um copo d’água.", "Ela disse"),
        ("Ela disse: 'Eu vou.'", "Eu vou.", "Ela disse"),
        ('Ela disse : " Eu vou . "', "Eu vou .", "Ela disse"),
        ('Ela disse: "Eu vou.\n\nRui saiu.', "Eu vou.", "Ela disse"),
        ("“Eu vou.\n\n“Depois volto”, disse Rui.", "Eu vou.|Depois volto", "disse Rui"),
        ("“Eu vou.\n\nDepois volto.”", "Eu vou.\n\nDepois volto.", ""),
        ('"É um absurdo", segundo a ministra.', "É um absurdo", "segundo a ministra"),
        ('Para Rui, "o país não aguenta".', "o país não aguenta", ""),
        ('O réu alegou que "eu não estava lá".', "eu não estava lá", ""),
        (
            "— Eu nunca mais ponho os pés naquela\ncasa nem falo com aquela gente\n— disse ela.",
            "Eu nunca mais ponho os pés naquela\ncasa nem falo com aquela gente",
            "disse ela",
        ),
    ],
)
def test_speech_and_its_tags(text, said, tags):
    assert spoken(text) == [(said, tags)]


def test_spanish_and_english():
    assert spoken("—No voy —dijo Ana—. Adiós.", "es") == [("No voy|Adiós.", "dijo Ana")]
    assert spoken('"I won\'t," Ann said.', "en") == [("I won't", "Ann said")]


@pytest.mark.parametrize(
    "text",
    [
        'O chamado "efeito estufa" e o "novo" plano.',
        'Li "Memórias Póstumas de Brás Cubas" e a canção "Eu sei que vou voltar".',
        'O filme "Amor" conta a história.',
        "Um copo d'água e outro d'água, de 5\" e 7\".",
        "Compras:\n- pão\n- leite",
        "Tarefas:\n- Comprar pão.\n- Pagar a luz.",
        "São deveres:\n— pagar a renda;\n— cuidar da casa.",
    ],
)
def test_titles_terms_and_lists_are_not_speech(text):
    assert spoken(text) == []


def test_a_quotation_inside_a_turn():
    text = 'Ana: Ele disse: "Ela gritou: ‘Eu vou!’ e saiu."\nRui: "Eu sei."'
    found = [(s.marked_by, s.parent, s.paragraph) for s in find_speech(text, "pt")]
    assert found == [
        (Mark.LABEL, None, 0),
        (Mark.QUOTE, 0, 0),
        (Mark.QUOTE, 1, 0),
        (Mark.LABEL, None, 1),
    ]


def test_paragraphs_show_which_turns_are_adjacent():
    text = "— Vens?\n— Vou.\nRui saiu.\n— Espera!"
    assert [s.paragraph for s in find_speech(text, "pt")] == [0, 1, 3]


def test_given_utterances_are_the_turns():
    text = 'Ana: Rui disse: "Eu vou."\n— Eu não.'
    speeches = find_speech(text, "pt", [Utterance((0, 25), "A"), Utterance((26, 35), "B")])
    assert [(s.speaker, s.parent, s.paragraph) for s in speeches] == [
        ("a", None, 0),
        (None, 0, 0),
        ("b", None, 1),
    ]


def test_labels_are_sentences_of_their_own():
    text = "1/3/24 10:02 - Sr. Rui: oi\n1/3/24 10:03 - Ana saiu\n1/3/24 10:04 - Eva: tudo bem"
    tokens = tokenise(text, "pt")
    logits = np.full(len(tokens), -9, np.float32)
    ends = sentence_ends(text, tokens, logits, speeches=find_speech(text, "pt"))
    assert cut(text, [(tokens[a].start, tokens[b - 1].end) for a, b in pairwise([0, *ends])]) == (
        "1/3/24 10:02 -|Sr. Rui:|oi|1/3/24 10:03 - Ana saiu|1/3/24 10:04 -|Eva:|tudo bem"
    )


PIECES = [
    *"\"'“”‘’«»—-:,.?()[] \n\n",
    *("\nAna: ", "\nRUI -- ", "\nTITO\n", "\n— ", "\n1/2/24 10:02 - Eva: ", " O SR. RUI (Ana) – "),
    *("Eu vou", " disse ela", ", disse Rui", "Você vem?", "<Mídia oculta>", "\r\n", "\u200e"),
]


@pytest.mark.parametrize("seed", range(4))
def test_offsets_are_in_order_and_nested(seed):
    chance = random.Random(seed)
    for _ in range(400):
        text = "".join(chance.choices(PIECES, k=chance.randrange(30)))
        speeches = find_speech(text, "pt")
        assert [s.start for s in speeches] == sorted(s.start for s in speeches), text
        for i, speech in enumerate(speeches):
            others = (span for span in (speech.label, speech.alias, *speech.tags) if span)
            assert all(0 <= a < b <= len(text) for a, b in (*speech.spans, *others)), text
            assert all(a[1] <= b[0] for a, b in pairwise(speech.spans)), text
            if speech.parent is not None:
                outer = speeches[speech.parent]
                assert speech.parent < i and outer.start <= speech.start, text
                assert speech.end <= outer.end, text
        outermost = [s for s in speeches if s.parent is None]
        assert all(a.end <= b.start for a, b in pairwise(outermost)), text
        assert all(a.paragraph <= b.paragraph for a, b in pairwise(outermost)), text
        found = asides(text, speeches)
        assert all(a[1] < b[0] for a, b in pairwise(found)), text
        said = {i for s in speeches for span in s.spans for i in range(*span)}
        assert not any(i in said for span in found for i in range(*span)), text


@pytest.mark.parametrize(
    "unit",
    [
        '"',
        "“a ",
        "— a ",
        "Ana: eu? ",
        "Ana: eu\nRui: tu\n",
        "A ",
        ", disse ela",
        "\n",
        " ",
        "(",
        "1",
    ],
)
def test_time_is_linear(unit):
    def seconds(repeats):
        text = "— Eu " + unit * repeats + "."
        start = time.process_time()
        asides(text, find_speech(text, "pt"))
        return time.process_time() - start

    assert seconds(3000) < 20 * seconds(500) + 0.2
