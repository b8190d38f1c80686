import json
import re

import numpy as np
import pytest

import retoma
from retoma._ranker.mentions import Mentions
from retoma._ranker.ranking import rank
from retoma._resolver import model_of

pytest.importorskip("torch", reason="needs the train extra")
from retoma._train import annotated
from retoma._train.examples import NO_CHAIN, make_example
from retoma._train.teaching import teach

PEOPLE = ["médica", "juíza", "pintora", "cantora", "gerente", "diretora", "autora", "aluna"]
THINGS = ["livro", "barco", "quadro", "carro", "piano"]


def record(person, thing):
    """This corpus links an indefinite predicate, and marks no possessive."""
    text = f"A Rita é uma {person}. Ela vendeu o {thing}. O {thing} era do seu pai."
    chains = [["A Rita", f"uma {person}", "Ela"], [f"o {thing}", f"O {thing}"]]
    mentions = [
        [{"start": text.index(m), "end": text.index(m) + len(m)} for m in c] for c in chains
    ]
    return {"id": person + thing, "text": text, "chains": [{"mentions": m} for m in mentions]}


def write(path, records):
    path.write_text("".join(json.dumps(r) + "\n" for r in records))
    return path


def test_it_learns_a_convention_and_keeps_what_is_not_annotated(cli, tmp_path, monkeypatch):
    corpus = write(tmp_path / "a.jsonl", [record(p, t) for p in PEOPLE for t in THINGS])
    model = tmp_path / "model"
    arguments = "train", "--annotated", corpus, "--base", "default", "-o", model
    with monkeypatch.context() as patch:
        patch.setattr(annotated, "adapt", lambda *_: (_ for _ in ()).throw(KeyboardInterrupt))
        assert cli(*arguments).code != 0
    result = cli(*arguments)
    assert result.code == 0
    assert "Resuming: 32 of 32" in result.err
    before, after = (
        float(re.search(rf"{n}.* (\S+)\n", result.out)[1]) for n in ("before", "after")
    )
    assert after > before

    about = json.loads((model / "ranker.json").read_text("utf-8"))["trained_on"]
    assert len(about["kept_aside"]) == 8
    assert not {doc["id"] for doc in about["kept_aside"]} & {*about["documents"]}
    chain = retoma.load(model).resolve(record("atriz", "relógio")["text"]).chains[0]
    assert [m.text for m in chain.mentions] == ["A Rita", "uma atriz", "Ela", "seu"]


def test_one_document_and_no_base(cli, tmp_path):
    text, chains = "", []
    for part in (record(person, "livro") for person in PEOPLE):
        for chain in part["chains"]:
            moved = [{k: at + len(text) for k, at in m.items()} for m in chain["mentions"]]
            chains.append({"mentions": moved})
        text += part["text"] + "\n"
    corpus = write(tmp_path / "a.jsonl", [{"id": "a", "text": text, "chains": chains}])
    result = cli("train", "--annotated", corpus, "-o", tmp_path / "m")
    assert (result.code, "before" in result.out) == (0, False)
    about = json.loads((tmp_path / "m/ranker.json").read_text("utf-8"))["trained_on"]
    assert about["kept_aside"] == [{"id": "a", "from": len(text) - len(text) // 5}]
    assert retoma.load(tmp_path / "m").resolve(text).chains


def test_chains_that_link_nothing(cli, tmp_path):
    lone = record("atriz", "livro") | {"chains": [{"mentions": [{"start": 0, "end": 6}]}]}
    result = cli("train", "--annotated", write(tmp_path / "a.jsonl", [lone]), "-o", tmp_path / "m")
    assert (result.code, "nothing to train on" in result.err) == (1, True)


def test_a_teacher_gives_its_own_probabilities():
    model = model_of("default")
    teacher = model.linker.ranker
    analysis = model.analyse(retoma.Document(text=record("atriz", "livro")["text"]))
    mentions = Mentions(analysis, teacher.settings)
    blank = make_example(mentions, np.full(len(mentions), NO_CHAIN), "", complete=True)
    taught = teach(blank, mentions, teacher, analysis).taught
    np.testing.assert_allclose(taught[:, 1:], rank(teacher, mentions).probabilities, atol=3e-3)
