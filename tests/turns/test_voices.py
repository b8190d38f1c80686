"""Who speaks to whom, before any ranker."""

import pytest

from retoma._analysis.voices import NARRATOR
from retoma._document import Document
from retoma._resolver import model_of


def analysed(*paragraphs):
    return model_of("default").analyse(Document(text="\n\n".join(paragraphs), language="pt"))


def sides(*paragraphs):
    """Give each turn's speaker and hearer as a letter, in order of appearance. N narrates."""
    letters = {NARRATOR: "N"}
    return [
        "".join(letters.setdefault(v, "ABCDEFGH"[len(letters) - 1]) for v in (t.voice, t.hearer))
        for t in analysed(*paragraphs).voices.turns
    ]


OPENING = ("— Fechaste a porta? — perguntou Marta.", "— Fechei — respondeu Rui.")


def test_the_last_to_act_speaks_a_turn_with_no_tag_to_the_same_other():
    assert sides(*OPENING, "Rui sentou-se.", "— Estou cansado.") == ["AB", "BA", "BA"]
    assert sides(*OPENING, "Marta sentou-se.", "— Estou cansada.") == ["AB", "BA", "AB"]


def test_nobody_is_carried_into_a_distant_scene():
    narration = ["Choveu muito nesse inverno."] * 4
    assert sides(*OPENING, *narration, "— Que frio! — disse Marta.") == ["AB", "BA", "AC"]


def test_the_first_to_act_afterwards_was_the_hearer():
    analysis = analysed("— Tu mentiste — disse Marta.", "Rui baixou os olhos.")
    hearer = analysis.voices.turns[0].hearer
    meant = [i for i, voice in sorted(analysis.voices.denotes.items()) if voice == hearer]
    assert [analysis.text[slice(*analysis.candidates[i].span)] for i in meant] == ["Tu", "Rui"]


def test_a_tag_with_me_addresses_the_narrator():
    assert sides("— Tu mentiste — disse-me o padre.") == ["AN"]


def test_a_vocative_picks_the_hearer_among_several():
    chat = "Ana: Eu levo o bolo.\nIvo: Eu levo o vinho.\nBia: Ana, tu levas também os pratos."
    assert sides(chat)[2] == "CA"


def test_a_name_that_answers_a_question_is_no_vocative():
    analysis = analysed("— Quem ligou? — perguntou Marta.", "— Fernando.")
    assert list(analysis.voices.parts.values()) == ["speaker"]


def test_a_man_does_not_take_a_womans_turn():
    assert sides("— Entra — disse ela.", "— Já vou.", "— Eu também — disse ele.")[2][0] == "C"


def test_a_couple_with_one_surname_are_two():
    turns = sides("— Vamos? — perguntou o senhor Matos.", "— Já vou — disse a senhora Matos.")
    assert turns == ["AB", "BA"]


def test_a_quotation_inside_a_turn_does_not_end_the_conversation():
    quoting = "— Fechei. O guarda gritou: «Eu vou chamar a polícia!» — respondeu Rui."
    assert sides(OPENING[0], quoting, "— E depois?")[-1] == "AB"


def test_a_speech_with_a_dash_and_quotes_is_one_turn():
    assert sides("— «Eu vou contigo?» — perguntou Marta.", "— «Não vais.»") == ["AB", "BA"]


def test_a_letter_that_is_never_closed_has_one_writer():
    assert sides("“Meu caro amigo,", "“Escrevo-te de Évora.", "“Volto em maio.") == ["AB"]


def test_a_label_may_end_in_a_stop_and_a_hyphen():
    assert sides("CRIADO.- Quem bate?", "RUI.- Sou eu.", "CRIADO.- Entre!") == ["AB", "BA", "AB"]


def test_a_tag_in_old_spelling_ends_the_speech():
    analysis = analysed("— Elle tinha razão! affirmou a marqueza.")
    [turn] = analysis.voices.turns
    assert analysis.text[turn.speech.start : turn.speech.end] == "Elle tinha razão!"


@pytest.mark.parametrize("you", ["V. Exª", "Vossa Senhoria", "O senhor", "V. S.ª"])
def test_a_form_of_address_is_the_hearer(you):
    voices = analysed(f"— {you} tem razão — disse Marta.").voices
    assert voices.turns[0].hearer in voices.denotes.values()


@pytest.mark.parametrize(
    ("text", "mention", "role"),
    [
        ("O rapaz olhou diante de si.", "si", "reflexive"),
        ("A viúva levou a filha consigo.", "consigo", "reflexive"),
        ("Marta visitou a prima na casa desta.", "desta", "demonstrative"),
    ],
)
def test_pronouns_after_a_preposition_are_candidates(text, mention, role):
    found = {text[slice(*c.span)]: c.role for c in analysed(text).candidates}
    assert found[mention] == role
