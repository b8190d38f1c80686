import pytest

import retoma
from retoma._chains import namesakes
from retoma._chains.clustering import Tie
from retoma._ranker.facts import fact_table, facts_of
from retoma._ranker.growing import Growing, Option
from retoma._ranker.judges import PlainJudge
from retoma._ranker.mentions import Mentions
from retoma._resolver import model_of

TEXT = (
    "A juíza recebeu a testemunha e o réu. Paulo Reis cumprimentou Tiago Reis. "
    "Ela saiu, ele ficou e elas voltaram. Reis falou."
)


@pytest.mark.parametrize(
    ("chain", "anaphor", "doubted"),
    [
        (["A juíza"], "Ela", False),
        (["A juíza"], "ele", True),
        (["A juíza"], "elas", True),
        (["a testemunha", "o réu"], "ele", False),
        (["Paulo Reis"], "Tiago Reis", True),
        (["Paulo Reis", "Reis"], "Tiago Reis", True),
        (["Paulo Reis"], "Reis", False),
        (["Reis"], "Tiago Reis", False),
    ],
)
def test_a_chain_speaks_against_a_member_that_differs_from_all(chain, anaphor, doubted):
    model = model_of("default")
    mentions = Mentions(model.analyse(retoma.Document(text=TEXT)), model.linker.ranker.settings)
    texts = [TEXT[slice(*d.candidate.span)] for d in mentions.descriptions]
    facts, growing = dict(zip(texts, facts_of(fact_table(mentions)), strict=True)), Growing()
    for member in chain:
        growing.add(0, facts[member])
    option = Option(1, facts[anaphor], growing, 0, facts[chain[0]], 0.5, 0.5)
    assert bool(PlainJudge({}, checks_agreement=True).conflicts(option)) == doubted


def test_distant_chains_are_joined_by_their_commonest_name_only(monkeypatch):
    text = "Paulo Reis saiu. Reis voltou. Marta chegou. Reis falou. Reis riu. Marta saiu."
    features = model_of("default").analyse(retoma.Document(text=text))
    assert len(features.candidates) == 6
    ties = [Tie(0, 1, 1), Tie(3, 4, 1), Tie(3, 5, 1)]  # The last is wrong.
    assert not list(namesakes.distant_ties(features, ties))
    monkeypatch.setattr(namesakes, "_FAR", 3)
    assert list(namesakes.distant_ties(features, ties)) == [Tie(0, 3, namesakes.SCORE)]
