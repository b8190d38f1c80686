import pickle

import pytest

import retoma
from retoma._chains.clustering import Tie, as_links
from retoma._classic.feature_sets import BY_NAME
from retoma._classic.learn.classifiers import restore
from retoma._classic.pair_model import PairModel
from retoma._classic.settings import Settings
from retoma._classic.souza import NounPairs
from retoma._model import Model
from retoma._options import Options
from retoma._resolver import model_of

ALGORITHMS = ["hobbs", "lappin-leass", "mitkov"]
MODELS = ["souza", "cuevas", "head-match", *ALGORITHMS]


def chains(system, features, threshold=None):
    system = model_of(system).linker if isinstance(system, str) else system
    default = model_of("default")
    found = (
        Model(default.syntax, system, default.encoders).link(features, Options(threshold)).chains
    )
    return [[mention.text for mention in chain.mentions] for chain in found]


def weighed(name, grammar):
    """Return every decision, by the words of its antecedent."""
    decisions = model_of(name).linker.decide(grammar, None, range(len(grammar.candidates)))
    return {grammar.spelling(decision.antecedent): decision for decision in decisions}


@pytest.mark.parametrize("name", ["souza", "head-match"])
def test_noun_phrases_only(parsed, name):
    text = parsed("O juiz comprou um livro. Ele saiu. O juiz leu o livro.")
    assert chains(name, text) == [["O juiz", "O juiz"], ["um livro", "o livro"]]


@pytest.mark.parametrize("name", ["cuevas", *ALGORITHMS])
@pytest.mark.parametrize(
    ("text", "chain"),
    [
        ("A Ana comprou um livro. Ela saiu. O livro caiu.", ["A Ana", "Ela"]),
        ("O menino e a menina chegaram cedo. Eles riram.", ["O menino e a menina", "Eles"]),
        ("As casas são antigas. Ninguém mora nelas.", ["As casas", "nelas"]),
        ("O professor chegou cedo. A aluna gosta dele.", ["O professor", "dele"]),
    ],
)
def test_pronouns_only(parsed, name, text, chain):
    assert chains(name, parsed(text), 0.35) == [chain]


@pytest.mark.parametrize("name", ["hobbs", "lappin-leass"])
@pytest.mark.parametrize(
    ("text", "chain"),
    [
        ("O Rui chegou cedo. O Pedro abraçou-o.", ["O Rui", "o"]),
        ("O Rui disse que o Pedro o viu.", ["O Rui", "o"]),
        ("O Rui chegou cedo. O Pedro quer ajudá-lo.", ["O Rui", "lo"]),
        ("A irmã do Rui abraçou-o.", ["do Rui", "o"]),
        ("O Rui chegou cedo. Ele disse que o Pedro saiu.", ["O Rui", "Ele"]),
        ("O Rui vendeu a sua casa.", ["O Rui", "sua"]),
        ("Quando ela chegou, a Ana sorriu.", ["ela", "a Ana"]),
    ],
)
def test_syntax_binds_and_frees(parsed, name, text, chain):
    assert chains(name, parsed(text)) == [chain]


def test_hobbs_searches_breadth_first(grammar):
    decisions = weighed("hobbs", grammar("A filha do vizinho viu o carteiro. Ele fugiu."))
    assert [(words, d.linked) for words, d in decisions.items()] == [
        ("A filha do vizinho", False),
        ("o carteiro", True),
    ]


def test_salience_sums_the_weights_and_halves(grammar):
    decisions = weighed("lappin-leass", grammar("No sofá, o gato comeu um queijo. Ele fugiu."))
    assert {words: decision.rule for words, decision in decisions.items()} == {
        "o gato": f"salience {(100 + 80 + 80 + 50) / 2 + 35:g}",
        "um queijo": f"salience {(100 + 50 + 80 + 50) / 2:g}",
        "No sofá": f"salience {(100 + 80) / 2:g}",
    }


def test_the_indicators_of_mitkov(grammar):
    text = "O motor\n\nO técnico analisou o motor com um sensor e desligou-o."
    scores = {
        words: {name: int(value) for name, value in decision.values.items() if value != "0"}
        for words, decision in weighed("mitkov", grammar(text)).items()
    }
    assert next(iter(scores)) == "o motor"
    assert scores["o motor"] == {
        **dict.fromkeys(("indicating_verb", "heading", "term"), 1),
        **dict.fromkeys(("immediate_reference", "distance"), 2),
    }
    assert scores["um sensor"] == {"definiteness": -1, "prepositional": -1, "distance": 2}
    assert scores["O técnico"] == {"givenness": 1, "distance": 2}


@pytest.mark.parametrize(
    ("clustering", "threshold", "expected"),
    [
        ("closest-first", None, [["uma casa", "O gato"]]),
        ("closest-first", 0.7, [["Um gato", "O gato"]]),
        ("best-first", None, [["Um gato", "O gato"]]),
        ("aggressive-merge", None, [["Um gato", "uma casa", "O gato"]]),
        ("aggressive-merge", 0.95, []),
    ],
)
def test_clusterings(parsed, clustering, threshold, expected):
    rules = [
        {"if": ["head_match = true"], "counts": [9, 1]},
        {"if": ["ana_subj = true"], "counts": [6, 4]},
        {"if": [], "counts": [0, 10]},
    ]
    model = PairModel(
        Settings(features="souza", learner="ripper", clustering=clustering),
        restore({"rules": rules}, BY_NAME["souza"].attributes),
    )
    assert chains(model, parsed("Um gato viu uma casa. O gato fugiu."), threshold) == expected


def test_a_mention_tied_by_a_later_one_still_has_an_earlier_antecedent():
    links = as_links(Tie(7, i, score) for i, score in [(4, 0.6), (1, 0.9)])
    assert {i: link[:2] for i, link in links.items()} == {7: (4, 0.6), 4: (1, 0.6)}


def test_an_equal_head_is_found_beyond_the_reach(parsed, monkeypatch):
    monkeypatch.setattr(NounPairs, "reach", 2)
    text = parsed("O juiz viu a casa, o rio, as pontes e uma torre. O juiz saiu.")
    assert chains("souza", text) == [["O juiz", "O juiz"]]


@pytest.mark.parametrize("name", MODELS)
def test_each_model_serves_wherever_the_default_does(name):
    model = pickle.loads(pickle.dumps(retoma.load(name)))
    texts = ["", "?!", "Ela", "Chove.", "O juiz chegou. Ele saiu. O juiz voltou."]
    docs = list(model.pipe(texts))
    assert [len(doc.chains) for doc in docs] == [0, 0, 0, 0, 1]
    assert (docs[-1].model, docs[-1].chains[0].label) == (name, "o juiz")
    assert 0 < docs[-1].chains[0].mentions[1].score <= 1
    assert len(model.resolve("O juiz viu a casa.", singletons=True).chains) == 2
    english = model.resolve("The judge arrived early. He left. The judge came back.", language="en")
    assert english.chains[0].mentions[0].text == "The judge"
