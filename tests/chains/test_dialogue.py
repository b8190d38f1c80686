import pytest

import retoma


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
