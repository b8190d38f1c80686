"""The recipes of the shipped weights, on a few sentences."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace as changed

import retoma
from retoma._encoder.specs import MINILM
from retoma._model import Model
from retoma._options import Options
from retoma._ranker.linker import RankerLinker
from retoma._ranker.mentions import Mentions
from retoma._ranker.ranking import rank
from retoma._resolver import model_of
from retoma._syntax.parser import Parser, spelled, tokenised
from retoma._weights import Trained

pytest.importorskip("torch", reason="needs the train extra")
from retoma._train import calibrate, heads, lessons, loop, recipe, syntax
from retoma._train.corpora.labelled import Labelled, digest, read_labelled
from retoma._train.ranker_network import widened

PARALLEL = Path(__file__).parents[2] / "examples" / "parallel"
PEOPLE = ["médica", "juíza", "pintora", "cantora", "gerente", "diretora", "autora", "aluna"]


def marked(text, *chains, language="pt"):
    def mention(phrase):
        start = text.index(phrase)
        return retoma.Mention(start=start, end=start + len(phrase), text=phrase)

    chains = tuple(
        retoma.Chain(id=n, type=kind, mentions=tuple(map(mention, phrases)))
        for n, (kind, *phrases) in enumerate(chains)
    )
    return retoma.Document(text=text, id=text, language=language, chains=chains)


def story(person):
    text = f"A {person} comprou um barco. Ela vendeu o barco na feira."
    return marked(text, ("person", person, "Ela"), ("object", "um barco", "o barco"))


@pytest.mark.parametrize("bfloat16", [False, True])
def test_training_on_either_kind_of_processor(bfloat16, monkeypatch, tmp_path, capfd):
    monkeypatch.setattr(loop, "has_bfloat16", lambda: bfloat16)
    training = retoma.train(tmp_path / "m", annotated=map(story, PEOPLE), base="fast")
    assert training.scores["after"].conll == 1
    assert (training.documents_kept_aside, training.model) == (1, tmp_path / "m")
    assert capfd.readouterr() == ("", "")


def test_training_on_translations_returns_the_funnel(tmp_path):
    pairs = [("Mary bought a book. She read it.", "A Maria comprou um livro. Ela leu-o.")]
    training = retoma.train(tmp_path / "m", parallel=pairs, base=retoma.load("fast"))
    assert training.funnel["documents"] == {"projected": 1}
    assert retoma.resolve("A Rita saiu. Ela voltou.", model=training.model).chains


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({}, retoma.RetomaError, "either annotated= or parallel="),
        ({"annotated": [3]}, TypeError, "annotated must hold Documents or paths, not int"),
        ({"parallel": ["a"]}, TypeError, "parallel must hold pairs of texts, not str"),
        ({"annotated": [story("ré")], "system": "x"}, retoma.RetomaError, "unknown system 'x'"),
    ],
)
def test_wrong_arguments_are_named(tmp_path, arguments, error, message):
    with pytest.raises(error, match=message):
        retoma.train(tmp_path / "m", **arguments)


def test_the_ranker_s_recipe(tmp_path, monkeypatch):
    def gold(language, text, *chain):
        return lessons.Gold(lambda *_: iter([marked(text, chain, language=language)]), language)

    monkeypatch.setitem(lessons.GOLD, "gum", gold("en", "Ann left. She ran.", None, "Ann", "She"))
    monkeypatch.setitem(
        lessons.GOLD, "ancora", gold("es", "Ana vino. Ella rió.", None, "Ana", "Ella")
    )
    (tmp_path / "parallel").mkdir()
    (tmp_path / "parallel" / "tales").symlink_to(PARALLEL)
    texts = [
        Labelled(story(person), frozenset(), f"{person}{n}") for person in PEOPLE for n in "123"
    ]
    assert any(text.is_kept_out for text in texts)
    fast = model_of("fast")
    workshop = recipe.Workshop(tmp_path, tmp_path / "work", fast.syntax, fast.encoders, texts)
    ranker = workshop.build(recipe.Recipe(gold=("gum", "ancora"), parallel=("tales",), epochs=30))
    model = Model(fast.syntax, RankerLinker(ranker), fast.encoders)
    chains = model.link(model.analyse(story("atriz")), Options()).chains
    assert [(c.type, [m.text for m in c.mentions]) for c in chains] == [
        ("person", ["A atriz", "Ela"]),
        ("object", ["um barco", "o barco"]),
    ]


def test_a_second_encoder_changes_nothing_until_it_is_learnt():
    default = model_of("default")
    ranker = default.linker.ranker
    layout = changed(ranker.settings, second_encoder=MINILM.name)
    wide = Trained(layout, widened(ranker.weights, ranker.settings, layout))
    analysis = Model(default.syntax, RankerLinker(wide), default.encoders).analyse(story("ré"))
    before, after = (rank(r, Mentions(analysis, r.settings)).probabilities for r in (ranker, wide))
    np.testing.assert_allclose(before, after, atol=1e-4)


def test_the_parser_s_recipe(tmp_path):
    encode = model_of("fast").encoder
    treebank = [retoma.resolve(story(person).text, model="fast") for person in PEOPLE]
    trained = syntax.train_syntax(treebank, MINILM, encode, epochs=40, checkpoint=tmp_path / "c")
    doc = replace(treebank[0], sentences=())
    tokens = tokenised(doc)
    sentences = Parser(trained).parse(doc, tokens, encode(*spelled(doc, tokens))).sentences
    trees = (
        [(w.upos, w.head) for s in own for w in s.words]
        for own in (sentences, treebank[0].sentences)
    )
    assert next(trees) == next(trees)


def test_the_encoder_s_recipe():
    statistics = calibrate.calibrate(MINILM, {"pt": [story("ré").text]})
    assert statistics["mean.pt"].shape == statistics["deviation"].shape == (2 * MINILM.width,)
    assert (statistics["deviation"] > 0).all()
    assert len(statistics) == 2 + 4 * max(MINILM.layers)


def test_heads_are_scored_by_the_antecedents_that_they_find(monkeypatch, tmp_path):
    monkeypatch.setenv("RETOMA_CACHE", str(tmp_path))
    accuracies = heads.head_accuracies(MINILM, model_of("fast"), map(story, PEOPLE))
    assert len(accuracies) == max(MINILM.layers) * MINILM.heads_per_layer
    assert min(accuracies.values()) < 0.5 < max(accuracies.values())


def test_labels_are_refused_for_a_text_that_has_changed(tmp_path):
    (tmp_path / "a.txt").write_text("Olá. A Ana saiu. Ela riu.", "utf-8")
    record = {"version": 1, "id": "news/a", "source": "a.txt", "start": 5, "end": 25}
    chains = [{"type": "person", "mentions": [[2, 5], [12, 15, 1]]}]
    record |= {"digest": digest("A Ana saiu. Ela riu."), "chains": chains}
    (tmp_path / "news.jsonl").write_text(json.dumps(record))
    [text] = read_labelled(tmp_path, tmp_path)
    assert ([m.text for m in text.doc.chains[0].mentions], text.starred) == (
        ["Ana", "Ela"],
        {(12, 15)},
    )
    (tmp_path / "a.txt").write_text("Olá. A Eva saiu. Ela riu.", "utf-8")
    with pytest.raises(retoma.RetomaError, match=r"news\.jsonl:1: a\.txt is not the text"):
        list(read_labelled(tmp_path, tmp_path))
