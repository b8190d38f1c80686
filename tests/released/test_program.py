"""A program written for release d5b2f21. It passes there, and must pass here as it stands."""

import csv
import dataclasses
import io
import json
import pickle
from operator import attrgetter
from pathlib import Path

import pytest

import retoma

STORED = Path(__file__).parent / "stored"
INTERFACE = json.loads((STORED / "interface.json").read_bytes())
PAIR = [
    Path(__file__).parents[2] / "examples/parallel" / side / "bakery.txt" for side in ("en", "pt")
]
TEXT = "A Ana comprou um livro. Ela adorou-o."
CHAINS = [["A Ana", "Ela"], ["um livro", "o"]]


def texts(doc):
    return [[mention.text for mention in chain.mentions] for chain in doc.chains]


def test_the_names():
    assert set(INTERFACE["names"]) <= set(retoma.__all__)


@pytest.mark.parametrize("name", INTERFACE["parameters"])
def test_every_old_call_is_still_a_call(record, name):
    old, new = INTERFACE["parameters"][name], record.parameters(attrgetter(name)(retoma))
    positional = [name for name, facts in old.items() if facts["kind"] != "KEYWORD_ONLY"]
    assert list(new)[: len(positional)] == positional
    for parameter, facts in old.items():
        assert facts.items() <= new[parameter].items(), parameter
    assert all("optional" in new[parameter] for parameter in new.keys() - old.keys())


@pytest.mark.parametrize("command", INTERFACE["flags"])
def test_the_flags(cli, record, command):
    assert set(INTERFACE["flags"][command]) <= record.flags(cli(command, "--help").out)


def test_resolving():
    doc = retoma.resolve(TEXT, model="default", language="pt", threshold=0.3)
    assert (doc.text, doc.language, doc.model, texts(doc)) == (TEXT, "pt", "default", CHAINS)
    chain = doc.chains[0]
    assert (chain.id, chain.label, chain.type, chain.parts) == (0, "a Ana", "person", ())
    name, pronoun = chain.mentions
    assert (name.start, name.end, name.head, name.antecedent) == (0, 5, (2, 5), None)
    assert (f"{pronoun.kind}", pronoun.antecedent, 0 < pronoun.score <= 1) == ("pronoun", 0, True)
    word = doc.sentences[0].words[1]
    assert (word.form, word.upos, word.deprel, word.feature("Gender")) == (
        "Ana", "PROPN", "nsubj", "Fem",
    )  # fmt: skip
    assert pickle.loads(pickle.dumps(doc)) == doc
    assert dataclasses.replace(doc, id="b").chains == doc.chains


def test_a_loaded_model():
    resolver = pickle.loads(pickle.dumps(retoma.load("default", threads=1, device="cpu")))
    assert isinstance(resolver, retoma.Resolver)
    first, second = resolver.pipe([TEXT, retoma.Document(id=7, text="Olá.", extra={"a": 1})])
    assert (texts(first), second.id, second.extra) == (CHAINS, 7, {"a": 1})
    twice = "A Ana comprou o livro. O Rui leu o livro."
    assert texts(retoma.resolve(twice, model="head-match")) == [["o livro", "o livro"]]


def test_rewriting():
    result = retoma.rewrite(TEXT, kinds="pronoun", chunk=6)
    assert result.rewritten == "A Ana comprou um livro. A Ana adorou-o."
    (edit,) = result.edits
    assert (edit.text, edit.rewritten, edit.kind, edit.chain) == ("Ela", "A Ana", "pronoun", 0)
    assert [chunk.text.strip() for chunk in result.chunks] == [TEXT[:23], TEXT[24:]]
    assert result.chunks[1].entities[0].label == "a Ana"


def test_reading_writing_and_scoring(tmp_path):
    mentions = tuple(retoma.Mention(start=a, end=b, text=TEXT[a:b]) for a, b in [(0, 5), (24, 27)])
    key = retoma.Document(id="a", text=TEXT, chains=(retoma.Chain(id=0, mentions=mentions),))
    retoma.write(key, tmp_path / "key.jsonl")
    assert texts(next(retoma.read(tmp_path / "key.jsonl"))) == CHAINS[:1]
    scores = retoma.score(tmp_path / "key.jsonl", retoma.resolve(key), match="head")
    assert (scores.muc.recall, scores.muc.precision, scores.documents) == (1, 0.5, 1)
    assert scores.to_dict()["conll"] == scores.conll
    with pytest.warns(retoma.RetomaWarning):
        retoma.write(retoma.resolve(TEXT), io.StringIO(), format="xml")
    with pytest.raises(retoma.RetomaError):
        retoma.load("no-such-model")


def test_the_output_of_resolve(cli):
    record = json.loads(cli("resolve", "-", stdin=TEXT.encode()).out)
    assert record.keys() >= {"version", "id", "language", "model", "text", "chains"}
    assert record["chains"][0].keys() >= {"id", "label", "type", "mentions"}
    first = {"start": 0, "end": 5, "text": "A Ana", "head": [2, 5], "kind": "name"}
    first |= {"antecedent": None, "score": None}
    assert (record["version"], record["chains"][0]["mentions"][0] | first) == (
        1, record["chains"][0]["mentions"][0],
    )  # fmt: skip
    table = cli("convert", STORED / "chains.jsonl", "--format", "csv").out
    header, row, *_ = csv.reader(io.StringIO(table))
    assert ",".join(header[:10]) == "id,chain,label,type,start,end,text,kind,antecedent,score"
    assert ",".join(row[:10]) == "a,0,a Ana,person,0,5,A Ana,name,,"


def test_the_output_of_the_other_commands(cli):
    def first_record(*arguments, **options):
        code, out, err = cli(*arguments, **options)
        assert code == 0, err
        return json.JSONDecoder().raw_decode(out)[0]

    rewritten = first_record("rewrite", "-", "-f", "jsonl", stdin=TEXT.encode())
    assert rewritten.keys() >= {"version", "id", "text", "rewritten", "edits"}
    assert rewritten["edits"][0].keys() >= {"start", "end", "text", "rewritten", "kind", "score"}
    scores = first_record("score", STORED / "chains.jsonl", STORED / "chains.xml", "--json")
    assert (scores["conll"], scores["muc"]["f1"], scores["documents"]) == (1, 1, 3)
    link = first_record("align", *PAIR, "--level", "word", "-f", "jsonl")
    assert (link["source"], link["target"], len(link["links"][0])) == ([0], [0], 3)
    projected = first_record("project", *PAIR, "-f", "jsonl")
    assert (projected["text"], bool(projected["chains"])) == (PAIR[1].read_text("utf-8"), True)


def test_the_exit_statuses(cli, tmp_path):
    (tmp_path / "bad.jsonl").write_text("{\n")
    assert cli("resolve", tmp_path / "bad.jsonl").code == 1
    assert cli("resolve", "--no-such-flag").code == 2
    assert cli("resolve", tmp_path / "bad.jsonl", "--on-error", "skip").code == 3
