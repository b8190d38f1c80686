import json
from dataclasses import replace

import pytest

import retoma
from retoma import Chain, Document, Mention, Passage, RetomaError, Turn
from retoma._batch.packing import pack, unpack
from retoma._formats.messages import from_messages

ANA = Chain(id=3, mentions=(Mention(start=0, end=3, text="Ana"),), gender="Fem", entity=7)
RUI = Chain(id=5, mentions=(Mention(start=10, end=13, text="Rui"),), name="Rui Leme", entity="r")
DOC = Document(
    text="Ana: Olá, Rui.\nTudo bem?",
    id="a",
    model="default",
    chains=(ANA, RUI),
    turns=(Turn(start=5, end=14, speaker=3, addressee=5), Turn(start=15, end=24)),
    passages=(
        Passage(start=0, end=14, page=1, heading="Um", start_time=1.0, end_time=2.5),
        Passage(start=15, end=24, page=2, start_time=3.0, end_time=4.0),
    ),
)


@pytest.mark.parametrize("format", ["jsonl", "parquet"])
@pytest.mark.parametrize("doc", [DOC, replace(DOC, turns=()), replace(DOC, chains=(), turns=())])
def test_turns_entities_and_passages_come_back(tmp_path, format, doc):

    pytest.importorskip("pyarrow")
    retoma.write(doc, tmp_path / f"a.{format}")
    assert list(retoma.read(tmp_path / f"a.{format}")) == [doc]


def test_the_written_turns(dump):
    assert json.loads(dump(DOC, "json"))["turns"] == [
        {"start": 5, "end": 14, "speaker": 3, "addressee": 5},
        {"start": 15, "end": 24, "speaker": None, "addressee": None},
    ]
    assert json.loads(dump(Document(text="a", model="fast"), "json"))["turns"] == []
    assert "turns" not in json.loads(dump(Document(text="a"), "json"))


@pytest.mark.parametrize("name", ["turns", "passages"])
@pytest.mark.parametrize(
    "theirs",
    [4, None, "dois", ["a"], [{"start": 0, "end": 3, "speaker": "A"}], [{"start": 0, "end": 3}]],
)
def test_a_users_field_keeps_its_name_and_value(load, dump, name, theirs):
    doc = replace(DOC, extra={name: theirs})
    written = dump(doc, "jsonl")
    assert json.loads(written)[name] == theirs
    assert len(json.loads(written)[f"retoma_{name}"]) == 2
    assert load("a.jsonl", written) == [doc]
    earlier = {"version": 1, "model": "default", "text": DOC.text, "chains": [], name: theirs}
    assert load("a.jsonl", json.dumps(earlier))[0].extra == {name: theirs}


def test_an_empty_list_in_an_unresolved_record_is_the_users(load):
    assert load("a.jsonl", '{"text": "a", "chains": [], "turns": []}')[0].extra == {"turns": []}


def test_turns_are_ignored_with_the_chains(load, dump):
    (doc,) = load("a.jsonl", dump(DOC, "jsonl"), chains=False)
    assert (doc.turns, doc.extra, doc.passages) == ((), {}, DOC.passages)


def test_where_a_range_came_from():
    assert DOC.locate(16, 20) == {"page": 2, "last_page": 2, "start_time": 3.0, "end_time": 4.0}
    assert DOC.locate(0, 15)["last_page"] == 1
    assert DOC.locate(5, 24) == {
        "page": 1,
        "last_page": 2,
        "heading": "Um",
        "start_time": 1.0,
        "end_time": 4.0,
    }
    assert Document(text="abc").locate(0, 3) == {}


MESSAGES = [
    {"speaker": "Ana Lima", "text": "Olá.\nTudo bem?"},
    {"role": "assistant", "content": None, "tool_calls": []},
    {"role": "user", "content": [{"type": "text", "text": "Veja."}, {"type": "image_url"}]},
]


def test_messages_become_labelled_lines(load, dump):
    (doc,) = load("a.jsonl", json.dumps({"id": 1, "messages": MESSAGES}))
    assert doc.text == "Ana Lima: Olá.\nTudo bem?\nuser: Veja."
    said = [(doc.text[slice(*u.label)], doc.text[slice(*u.speech)]) for u in doc._utterances]
    assert said == [("Ana Lima", "Olá.\nTudo bem?"), ("user", "Veja.")]
    assert doc == replace(from_messages(MESSAGES), id=1)
    written = dump(doc, "jsonl")
    assert json.loads(written)["messages"] == MESSAGES
    assert load("a.jsonl", written)[0]._utterances == doc._utterances


def test_messages_may_be_named_as_the_text(load):
    content = json.dumps({"text": "Resumo.", "messages": MESSAGES})
    with pytest.warns(retoma.RetomaWarning, match="cannot pass through: text"):
        (doc,) = load("a.jsonl", content, text_field="messages")
    assert doc == replace(from_messages(MESSAGES), id="a-1")


@pytest.mark.parametrize("messages", [MESSAGES, 3, ["a"]])
def test_a_text_of_its_own_comes_before_messages(load, messages):
    (doc,) = load("a.jsonl", json.dumps({"text": "Resumo.", "messages": messages}))
    assert (doc.text, doc._utterances, doc.extra) == ("Resumo.", (), {"messages": messages})


@pytest.mark.parametrize(
    ("messages", "cause"),
    [
        ("Olá", "'messages' must be a list"),
        (["Olá"], "message 1 must be an object"),
        ([{"text": "Olá"}], "message 1 names no 'speaker'"),
        ([{"role": "a", "body": "Olá"}], "message 1 has no 'text'"),
        ([{"role": "a", "text": 3}], "the text of message 1 must be a string"),
    ],
)
def test_bad_messages(load, messages, cause):
    with pytest.raises(RetomaError, match=f"a.jsonl:1: {cause}"):
        load("a.jsonl", json.dumps({"messages": messages}))


def test_speakers_in_columns_are_utterances(load):
    (doc,) = load("a.conll")
    said = [(u.speaker, doc.text[slice(*u.speech)], u.label) for u in doc._utterances]
    assert said == [("Inês", "O João saiu", None), ("Zé", "Ele é só", None)]
    (doc,) = load("a.conllu")
    assert doc._utterances == (((0, 22), "Inês", None),)


def test_progress_keeps_everything(load):
    for doc in (DOC, from_messages(MESSAGES), *load("a.conll")):
        back = unpack(json.loads(json.dumps(pack(doc))))
        assert (back, back._utterances) == (doc, doc._utterances)
    assert [u.speaker for u in unpack(pack(from_messages(MESSAGES)))._utterances] == [
        "Ana Lima",
        "user",
    ]


def test_speakers_do_not_change_how_a_job_knows_a_document(load):
    assert "_utterances" not in pack(load("a.conll")[0])["Document"]
