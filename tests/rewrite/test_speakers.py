"""Talk: the speaker and the addressee, quotations, and messages."""

from dataclasses import replace

import pytest

import retoma

CHAT = "Carla: Bom dia, preciso de ajuda.\nBruno: "


@pytest.mark.parametrize(
    "source",
    [
        CHAT + "{O técnico} vai amanhã. {Pode} ficar tranquila.",
        CHAT + "{O técnico} veio ontem. {Recebeu} o e-mail?",
        CHAT + "{O técnico} veio ontem. O {seu} pedido está pronto.",
        CHAT + "{O técnico} veio ontem. Vou enviar-{lhe} o recibo.",
        CHAT + "{A encomenda} chegou. Vou ajudá-{la}.",
        CHAT + "{O técnico} veio ontem. {Queria} saber mais.",
        CHAT + "{O técnico} veio ontem. Você não estava. Ontem procurei-{o} em casa.",
        CHAT + "{O técnico} veio ontem. {Manda} o recibo.",
        "{Helena} entrou.\n\n— {Gosta} de música?\n\n— Gosto.",
        "{Helena} entrou.\n\n- {Gosta} de música? perguntou Rui.\n\n- Gosto.",
        "{Helena} entrou. Rui disse: “{Tem} razão, o {seu} livro é bom”.",
        "Eu vivia longe. {Maria} chegou cedo. {Tinha} trabalhado a noite toda.",
        "{Maria} chegou cedo. {Queria} dormir. Fui para casa.",
        "Você fez um pedido. {A loja} agradece. O {seu} recibo segue em anexo.",
        "{A deputada} falou. Peço-{lhe} que reconsidere.",
        "{Carla}: Bom dia, preciso de ajuda.\nBruno: O modem pisca?\nCarla: {Ela} está vermelha.",
        "{A síndica} recorreu. {Admiti} o recurso.",
        "{A síndica} recorreu. {Indefiro} o pedido.",
    ],
)
def test_what_could_be_the_speaker_or_the_addressee_is_left(guessed, source):
    assert retoma.rewrite(guessed(source), threshold=0).edits == ()


@pytest.mark.parametrize(
    "source",
    [
        "{Carla}: O meu pedido atrasou.\nBruno: {Pode} dar o {seu} CPF? Vou ligar-{lhe}.",
        "{Helena} entrou.\n\n— {Gosta} de música?\n\n— Gosto.",
        "{Eu}, {Bento Santiago}, escrevo. {Tinha} então quinze anos.",
        "{A juíza} chegou. {Admiti} o recurso.",
    ],
)
def test_given_chains_do_not_make_them_a_third_person(marked, source):
    assert retoma.rewrite(marked(source)).edits == ()


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (CHAT + "{O técnico} veio ontem. {Ele} volta?", "O técnico volta?"),
        (CHAT + "{O técnico} veio ontem. {Trocou} o cabo.", "O técnico trocou o cabo."),
        ("Eu vivia longe. {Maria} chegou cedo. {Trouxe} pão. {Sorriu}.", "Maria sorriu."),
        ("{Maria} chegou cedo. {Queria} dormir.", "Maria queria dormir."),
        (CHAT + "{O técnico} veio ontem. Eu paguei-{o} logo.", "Eu paguei o técnico logo."),
        (CHAT + "{O técnico} saiu. Choveu. Ventou. {Voltou} à tarde.", "O técnico voltou à tarde."),
        (CHAT + "{O técnico} continua aí?\nCarla: {Continua}.", "O técnico continua."),
        (
            "Eu vivia longe. Choveu. {Maria} chegou. A casa dormia. {Trazia} pão.",
            "Maria trazia pão.",
        ),
        ("{O seu Bento} sumiu. {Ele} tem oitenta anos.", "O Bento tem oitenta anos."),
        ("— Eu fico.\n\n{Maria} saiu. {Queria} dormir.", "Maria queria dormir."),
    ],
)
def test_a_third_person_in_talk_is_spelled_out(guessed, source, expected):
    assert retoma.rewrite(guessed(source)).rewritten.endswith(expected)


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("{Custa} dez reais.", "O modem custa dez reais."),
        ("{Pode} ficar com ele.", "ficar com ele."),
    ],
)
def test_a_thing_is_taken_up_from_anothers_turn_but_not_in_an_offer(guessed, said, expected):
    doc = guessed("Carla: Eu quero {o modem}.\nBruno: " + said)
    doc = replace(doc, chains=(replace(doc.chains[0], type="object"),))
    result = retoma.rewrite(doc)
    assert result.rewritten.endswith(expected)
    assert len(result.edits) == expected.count("modem")


@pytest.mark.parametrize(
    "quotation",
    [
        "“Todos gostam {dele}”, disse Ana.",
        "— Todos gostam {dele}.",
        "Ana elogiou «a calma {dele}».",
    ],
)
def test_quotations_can_be_left_alone(marked, quotation):
    doc = marked(f"{{O juiz}} chegou.\n\n{quotation}\n\n{{Ele}} saiu.")
    assert [edit.text for edit in retoma.rewrite(doc).edits] == ["dele", "Ele"]
    assert [edit.text for edit in retoma.rewrite(doc, quotes=False).edits] == ["Ele"]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("{Carla}: O {meu} pedido não chegou.", "O pedido de Carla não chegou."),
        ("{CARLA DE SÁ}: {Minha} conta está bloqueada.", "A conta de Carla de Sá está bloqueada."),
        ("{Cliente}: O {meu} pedido não chegou.", "O pedido do cliente não chegou."),
        ("{Carla}: Mandem o recibo para {mim}.", "Mandem o recibo para Carla."),
        ("{Carla}: Ninguém falou {comigo}.", "Ninguém falou com Carla."),
        ("{Carla}: Olá.\nBruno: Vi o {seu} pedido.", "Vi o pedido de Carla."),
        ("{Carla}: Olá.\nBruno: Vi a {tua} mensagem.", "Vi a mensagem de Carla."),
        ("{Carla}: Olá.\nBruno: {Você} tem razão.", "Carla tem razão."),
        ("{Carla}: {Eu} já {paguei}, e ninguém {me} ligou.", "Eu já paguei, e ninguém me ligou."),
        ("{Carla}: Olá.\nBruno: {Pode} esperar?", "Pode esperar?"),
        ("{Carla}: {Meu} Deus, que demora!", "Meu Deus, que demora!"),
        ("{Carla}: Obrigada, {meu} amigo.", "Obrigada, meu amigo."),
    ],
)
def test_the_kind_speaker_names_them_where_grammar_allows(marked, source, expected):
    doc = marked(f"Bruno: Bom dia, em que posso ajudar?\n{source}")
    result = retoma.rewrite(doc, kinds="+speaker")
    assert result.rewritten.rpartition(": ")[2] == expected
    assert {edit.kind for edit in result.edits} <= {"speaker"}
    assert retoma.rewrite(doc).edits == ()


def test_messages_are_turns_and_each_is_markdown_of_its_own():
    messages = [
        {"role": "user", "content": "```python\nela = 1"},
        {"role": "assistant", "content": "A bióloga Marta Queiroz saiu. Ela volta. Pode esperar?"},
    ]
    result = retoma.rewrite(messages)
    assert result.rewritten == result.text.replace("Ela volta", "Marta Queiroz volta")
    assert retoma.rewrite({"id": 7, "messages": messages}).edits == result.edits
