import pytest

import retoma
from retoma._chains.clustering import Link
from retoma._ranker import namesakes
from retoma._ranker.consistency import Consistency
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
    features = model_of("default").analyse(retoma.Document(text=TEXT))
    index = {TEXT[slice(*c.span)]: i for i, c in enumerate(features.candidates)}
    consistency = Consistency(Mentions(features))
    for member in chain:
        consistency.add(index[member], 0)
    assert (consistency.odds(index[anaphor], 0) < 1) == doubted


def test_distant_chains_are_joined_by_their_commonest_name_only(monkeypatch):
    text = "Paulo Reis saiu. Reis voltou. Marta chegou. Reis falou. Reis riu. Marta saiu."
    features = model_of("default").analyse(retoma.Document(text=text))
    assert len(features.candidates) == 6
    links = {i: Link(j, 1) for i, j in ((1, 0), (4, 3), (5, 3))}  # The last is wrong.
    assert namesakes.join_namesakes(Mentions(features), links) == links
    monkeypatch.setattr(namesakes, "_FAR", 3)
    joined = namesakes.join_namesakes(Mentions(features), links)
    assert {i: joined[i].antecedent for i in joined.keys() - links.keys()} == {3: 0}
