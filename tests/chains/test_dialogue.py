import pytest

import retoma
from retoma._chains import characters


def chain_of(text, word, **options):
    at = text.index(word)
    for chain in retoma.resolve(text, **options).chains:
        assert [m.antecedent is None for m in chain.mentions[:2]] == [True, False]
        if any(m.start == at for m in chain.mentions):
            return [m.text for m in chain.mentions]
    return []


@pytest.mark.parametrize(
    "text",
    [
        "«Eu vendi a casa», disse Marta. «Eu comprei o barco», respondeu o Rui.",
        'Marta disse: "Eu vendi a casa." O Rui respondeu: "Eu comprei o barco."',
        "— Eu vendi a casa — disse Marta.\n— Eu comprei o barco — respondeu o Rui.",
    ],
)
def test_each_speaker_has_their_own_eu(text):
    assert sorted(m.lower() for m in chain_of(text, "Eu vendi")) == ["eu", "marta"]
    assert sorted(m.lower() for m in chain_of(text, "Eu comprei")) == ["eu", "o rui"]


DIALOGUE = (
    "— Você fechou a porta? — perguntou a Marta.\n"
    "— Eu fechei tudo — respondeu o Rui.\n"
    "— E a minha chave?\n"
)


def test_the_addressee_is_who_answers_and_turns_alternate():
    assert chain_of(DIALOGUE, "Você") == ["Você", "Eu", "o Rui"]
    assert chain_of(DIALOGUE, "minha") == ["a Marta", "minha"]


def test_the_threshold_holds_for_speakers():
    chains = retoma.resolve(DIALOGUE, threshold=0.95).chains
    assert all(m.score >= 0.95 for chain in chains for m in chain.mentions[1:])


def spoken(doc):
    labels = {chain.id: chain.label for chain in doc.chains}
    return [
        (doc.text[turn.start : turn.end], labels.get(turn.speaker), labels.get(turn.addressee))
        for turn in doc.turns
    ]


def test_turns_name_the_chains_of_both_sides():
    assert spoken(retoma.resolve(DIALOGUE)) == [
        ("Você fechou a porta?", "a Marta", "o Rui"),
        ("Eu fechei tudo", "o Rui", "a Marta"),
        ("E a minha chave?", "a Marta", "o Rui"),
    ]


def test_a_quotation_inside_a_turn_has_its_own_speaker():
    text = 'Rita: Eu vi o Nuno. Ele disse: "Eu vendi o barco."\nIvo: Eu não sabia.'
    assert [speaker for _, speaker, _ in spoken(retoma.resolve(text))] == ["Rita", "o Nuno", "Ivo"]


@pytest.mark.parametrize("model", ["default", "fast", "head-match"])
def test_two_labels_are_never_one_person(model):
    text = (
        "Ana Reis: Eu chego hoje.\nAna Lima: Eu chego amanhã.\nAna Reis: Eu espero.\nAna Lima: Sim."
    )
    turns = retoma.resolve(text, model=model, threshold=0.01).turns
    assert turns[0].speaker == turns[2].speaker != turns[1].speaker == turns[3].speaker


def test_a_time_is_no_mention():
    text = "[03/05/24, 09:15:02] Bia: cheguei\n[03/05/24, 09:15:40] Caio: eu vi"
    doc = retoma.resolve(text, singletons=True)
    assert [[m.text for m in c.mentions] for c in doc.chains] == [
        ["Bia", "cheguei"],
        ["Caio", "eu"],
    ]


def test_a_long_text_keeps_its_characters_apart_and_names_its_narrator(monkeypatch):
    monkeypatch.setattr(characters, "LONG_TEXT", 0)
    scene = (
        "Eu entrei na sala. Leonor olhou para mim. Gaspar chegou depois.\n\n"
        "— Tomás, você viu o Gaspar? — perguntou Leonor.\n\n— Vi — respondi eu.\n\n"
    )
    chains = retoma.resolve(scene * 3, threshold=0.05).chains
    names = [
        {m.text.removeprefix("o ") for m in c.mentions if m.text[-1] in "rs" and m.kind == "name"}
        for c in chains
    ]
    assert sorted(map(sorted, filter(None, names))) == [["Gaspar"], ["Leonor"], ["Tomás"]]
    [narrator] = [chain for chain in chains if chain.label == "Tomás"]
    assert [m.text for m in narrator.mentions].count("Eu") == 3


def test_a_label_is_the_commonest_name_without_emoji():
    text = "Beatriz Nunes 💖 abriu a loja. Beatriz vende pão. Beatriz fecha às seis."
    [chain] = retoma.resolve(text).chains
    assert (chain.label, chain.type, chain.gender) == ("Beatriz", "person", "Fem")
    assert chain.mentions[0].text == "Beatriz Nunes"


SITTING = (
    "O Presidente: Tem a palavra o deputado Rui Sá.\n"
    "Rui Sá: Senhor Presidente, V. Ex.ª sabe que eu o respeito. Peço a V. Ex.ª que me ouça."
)


def test_the_object_of_eu_is_someone_else():
    assert "eu" in chain_of(SITTING, "Peço")
    assert "o" not in chain_of(SITTING, "Peço")


def test_a_form_of_address_does_not_label_a_chain():
    president = retoma.resolve(SITTING).chains[0]
    assert "V. Ex.ª" in [m.text for m in president.mentions]
    assert president.label == "O Presidente"


@pytest.mark.parametrize("title", ["Sr.ª", "Srª", "Sra."])
def test_a_title_is_the_same_however_it_is_shortened(title):
    text = f"A {title} Matos falou com o Sr. Matos."
    doc = retoma.resolve(text, entities=[retoma.Entity(id="wife", name="Senhora Matos")])
    [wife] = (chain for chain in doc.chains if chain.entity == "wife")
    assert [m.text for m in wife.mentions] == [f"A {title} Matos"]


def test_a_possessive_is_not_the_one_that_it_owns():
    text = "Rosa tremia.\n\n— Adeus, meu anjo! — disse ele.\n\nO chefe ouviu o seu subordinado."
    for chain in retoma.resolve(text, threshold=0.02).chains:
        for owner in (m for m in chain.mentions if m.kind == "possessive"):
            assert not any(m.start <= owner.start < owner.end < m.end for m in chain.mentions)
