"""The table of entities and their network, from chains that are given."""

import csv
import io
import json
from dataclasses import replace

import networkx
import pytest

import retoma
from retoma import Chain, Document, Mention, Turn

TEXT = (
    "A vizinha Ana Lopes chegou a Braga.\n\n"
    "— Eu disse-te: «vem cedo» — lembrou Ana ao Rui.\n\n"
    "— Sim, Ana — respondeu ele.\n\n"
    "Braga dormia."
)


def span(words, after=""):
    start = TEXT.index(words, TEXT.index(after))
    return {"start": start, "end": start + len(words)}


def mention(words, kind, head=None, after=""):
    head = tuple(span(head or words, after).values())
    return Mention(**span(words, after), text=words, kind=kind, head=head)


BRAGA = (mention("Braga", "name"), mention("Braga", "name", after="respondeu"))
RUI = (mention("ao Rui", "name", "Rui"), mention("ele", "pronoun"))
ANA = (
    mention("A vizinha Ana Lopes", "noun", "vizinha"),
    mention("Eu", "pronoun"),
    mention("Ana", "name", after="lembrou"),
    mention("Ana", "name", after="Sim"),
)
DOC = Document(
    text=TEXT,
    id="conto",
    chains=(
        Chain(id=0, mentions=BRAGA, label="Braga", type="place"),
        Chain(id=1, mentions=ANA, label="Ana", type="person", gender="Fem", entity="p7"),
        Chain(id=2, mentions=RUI, label="o Rui", type="person"),
    ),
    turns=(
        Turn(**span("Eu disse-te: «vem cedo»"), speaker=1, addressee=2),
        Turn(**span("vem cedo"), speaker=1, addressee=2),
        Turn(**span("Sim, Ana"), speaker=2, addressee=1),
    ),
)


@pytest.fixture
def saved(tmp_path):
    retoma.write(DOC, tmp_path / "conto.jsonl")
    return tmp_path / "conto.jsonl"


def test_a_row_sums_up_a_chain_and_the_most_mentioned_is_first():
    ana, braga, rui = retoma.entities(DOC)
    assert ana == retoma.Referent(
        label="Ana",
        type="person",
        gender="Fem",
        names=("Ana", "Ana Lopes"),
        mentions=4,
        kinds={"name": 2, "noun": 1, "pronoun": 1, "possessive": 0, "demonstrative": 0, "zero": 0},
        turns=2,
        words=4,
        id="p7",
        document="conto",
        chain=1,
    )
    assert (braga.label, braga.turns, rui.names, rui.words) == ("Braga", 0, ("Rui",), 2)


@pytest.mark.parametrize(
    ("text", "kind", "head", "name"),
    [
        ("da Capitu", "name", "Capitu", "Capitu"),
        ("O nosso Bentinho", "name", "Bentinho", "Bentinho"),
        ("o Sr. José\nDias, cheio de si", "name", "José", "Sr. José Dias"),
        ("Maria da Glória de preto", "name", "Maria", "Maria da Glória"),
        ("Prima Glória! Prima Glória", "name", "Prima", "Prima Glória"),
        ("A. Silva", "name", "Silva", "A. Silva"),
        ("à Lei 8.666", "name", "Lei", "Lei 8.666"),
        ("rui", "name", "rui", "rui"),
        ("tio Cosme", "noun", "tio", "Cosme"),
        ("o pai de Capitu", "noun", "pai", None),
        ("Moradores", "noun", "Moradores", None),
        ("UM DEVER AMARGO", "noun", "DEVER", None),
        ("Saiu", "zero", "Saiu", None),
        ("Na Serra do Mar", None, None, "Serra do Mar"),
        ("A menina", None, None, None),
        ("Ela", None, None, None),
    ],
)
def test_the_name_in_a_mention(text, kind, head, name):
    head = head and (text.index(head), text.index(head) + len(head))
    only = Mention(start=0, end=len(text), text=text, kind=kind, head=head)
    [row] = retoma.entities(Document(text=text, chains=(Chain(id=0, mentions=(only,)),)))
    assert row.names == ((name,) if name else ())
    assert row.label == (name or text)


def test_a_thing_keeps_the_noun_before_its_name():
    only = Mention(start=0, end=14, text="o governo Lula", kind="noun", head=(2, 9))
    chain = Chain(id=0, mentions=(only,), type="group")
    assert retoma.entities(Document(text=only.text, chains=(chain,)))[0].names == ("governo Lula",)


def test_a_type_keeps_its_rows_and_a_wrong_one_names_the_others():
    assert [row.label for row in retoma.entities([DOC], type="Person")] == ["Ana", "o Rui"]
    with pytest.warns(retoma.RetomaWarning, match="pessoa; the types are person, place"):
        assert retoma.entities(DOC, type=["pessoa"]) == []


def test_a_plain_text_is_resolved(cli):
    text = "A Ana comprou um livro. Ela sorriu."
    first = retoma.entities(text)[0]
    assert (first.names, first.mentions, first.type) == (("Ana",), 2, "person")
    assert json.loads(cli("entities", "-", stdin=text.encode()).out)["label"] == first.label


def test_the_three_formats(cli, saved):
    first = json.loads(cli("entities", saved).out.splitlines()[0])
    assert (first["names"], first["kinds"]["name"]) == (["Ana", "Ana Lopes"], 2)
    rows = list(csv.DictReader(io.StringIO(cli("entities", saved, "-f", "csv").out)))
    assert [(row["label"], row["names"], row["id"]) for row in rows] == [
        ("Ana", "Ana|Ana Lopes", "p7"),
        ("Braga", "Braga", ""),
        ("o Rui", "Rui", ""),
    ]
    assert cli("entities", saved, "-f", "text", "--type", "person").out.splitlines() == [
        "== conto ==",
        "label  type    gender  mentions  named  turns  words  names",
        "Ana    person  Fem            4      2      2      4  Ana, Ana Lopes",
        "o Rui  person                 2      1      1      2  Rui",
    ]


@pytest.mark.parametrize("delimiter", [",", ";"])
def test_the_csv_is_a_file_of_known_entities(cli, saved, tmp_path, delimiter):
    cast = tmp_path / "cast.csv"
    assert cli("entities", saved, "-o", cast, "--delimiter", delimiter).code == 0
    outcome = cli("entities", "-", "--entities", cast, stdin=b"Ana Lopes chegou. Ana sorriu.")
    row = json.loads(outcome.out.splitlines()[0])
    assert (row["label"], row["id"], row["gender"], outcome.err) == ("Ana", "p7", "Fem", "")


def test_a_label_stays_text(cli, tmp_path):
    label, path = "=1+1 <b>\x1b[31m", tmp_path / "odd.jsonl"
    retoma.write(replace(DOC, chains=(replace(DOC.chains[0], label=label),), turns=()), path)
    assert f"\n'{label}," in cli("entities", path, "-f", "csv").out
    assert "\x1b" not in cli("entities", path, "-f", "text", "--network", tmp_path / "n.gexf").out
    assert networkx.read_gexf(tmp_path / "n.gexf").nodes["n0"]["label"] == "=1+1 <b>\ufffd[31m"


@pytest.mark.parametrize("format", ["graphml", "gexf"])
def test_the_network_says_who_speaks_to_and_meets_whom(cli, saved, tmp_path, format):
    path = tmp_path / f"conto.{format}"
    assert cli("entities", saved, "--network", path).code == 0
    graph = getattr(networkx, f"read_{format}")(path)
    graph = networkx.relabel_nodes(graph, dict(graph.nodes(data="label")))
    assert {(a, b): (e["speaks"], e["meets"], e["weight"]) for a, b, e in graph.edges.data()} == {
        ("Ana", "o Rui"): (2, 2, 4),
        ("o Rui", "Ana"): (1, 2, 3),
        ("Ana", "Braga"): (0, 1, 1),
        ("Braga", "Ana"): (0, 1, 1),
    }
    assert (graph.nodes["Ana"]["mentions"], graph.nodes["Ana"]["gender"]) == (4, "Fem")


def test_a_known_entity_is_one_node_across_documents(tmp_path):
    retoma.write_network([DOC, replace(DOC, id="outro")], tmp_path / "n.graphml", type="person")
    nodes = networkx.read_graphml(tmp_path / "n.graphml").nodes.values()
    assert [(n["label"], n["mentions"]) for n in nodes] == [("Ana", 8), ("o Rui", 2), ("o Rui", 2)]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--network", "n.png"], "ends in .graphml or .gexf"),
        (["-o", "cast.xlsx"], "the extension names no format"),
        (["-f", "conllu"], "choose from text, csv"),
        (["-o", "conto.jsonl"], "is an input"),
        (["-o", "n.gexf", "-f", "csv", "--network", "n.gexf"], "cannot hold both"),
    ],
)
def test_a_wrong_output_is_refused(cli, saved, monkeypatch, arguments, cause):
    monkeypatch.chdir(saved.parent)
    outcome = cli("entities", saved, *arguments)
    assert outcome.code == 1 and cause in outcome.err
    assert list(saved.parent.iterdir()) == [saved]
