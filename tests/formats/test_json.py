import json
import re

import pytest

from retoma import Chain, Document, Mention, RetomaError, RetomaWarning

ANA = Mention(start=0, end=5, text="A Ana", head=(2, 5), kind="name")
ELA = Mention(start=12, end=15, text="Ela", head=(12, 15), kind="pronoun", antecedent=0, score=0.97)
DOC = Document(
    text="A Ana saiu. Ela riu.",
    id="a",
    language="pt",
    model="default",
    chains=(Chain(id=0, label="a Ana", type="person", mentions=(ANA, ELA)),),
)


def test_the_written_form(dump, load):
    written = dump(DOC, "json")
    assert written == (
        '{"version": 1, "id": "a", "language": "pt", "model": "default", '
        '"text": "A Ana saiu. Ela riu.", "chains": [{"id": 0, "label": "a Ana", "type": "person", '
        '"mentions": [{"start": 0, "end": 5, "text": "A Ana", "head": [2, 5], "kind": "name", '
        '"antecedent": null, "score": null}, {"start": 12, "end": 15, "text": "Ela", '
        '"head": [12, 15], "kind": "pronoun", "antecedent": 0, "score": 0.97}]}], "turns": []}\n'
    )
    assert load("a.json", json.dumps(json.loads(written), indent=2)) == [DOC]


def test_json_holds_one_document(dump):
    with pytest.raises(RetomaError, match="use the format jsonl"):
        dump([DOC, DOC], "json")


def test_unknown_fields_pass_through(load, dump, texts):
    (doc,) = load("a.jsonl")
    assert texts(doc) == [["A Inês", "Ela"]]
    record = json.loads(dump(doc, "jsonl"))
    assert (record["id"], record["ano"]) == (7, 2020)


def test_other_peoples_field_names(load):
    line = '{"url": "u", "corpo": "Olá", "text": "outro", "meta": {"a": [1]}}'
    with pytest.warns(RetomaWarning, match="cannot pass through: text"):
        found = load("a.jsonl", line, text_field="corpo", id_field="url")
    assert found == [Document(text="Olá", id="u", extra={"meta": {"a": [1]}})]


def test_other_peoples_values_under_our_names_are_never_lost_in_silence(load, dump):
    (doc,) = load("a.jsonl", '{"text": "Olá", "version": "beta", "model": 3}')
    with pytest.warns(RetomaWarning, match="field 'version'.*field 'model'"):
        dump(doc, "jsonl")


@pytest.mark.parametrize(
    "content", ['[{"text": "a"},\n {"text": "b"}]', '{"text":"a"}\n{"text":"b"}']
)
@pytest.mark.parametrize("name", ["x.json", "x.jsonl"])
def test_arrays_and_rows_of_objects(load, name, content):
    assert load(name, content) == [Document(text="a", id="x-1"), Document(text="b", id="x-2")]


def test_antecedents_follow_their_mentions_when_sorted(load):
    mentions = [{"start": 2, "end": 3, "antecedent": 1}, {"start": 0, "end": 1}]
    (doc,) = load("a.json", json.dumps({"text": "a b", "chains": [{"mentions": mentions}]}))
    assert [(m.text, m.antecedent) for m in doc.chains[0].mentions] == [("a", None), ("b", 0)]


def test_a_line_separator_in_the_text_stays_on_one_line(dump):
    assert len(dump(Document(text="a\u2028b\x85c"), "jsonl").splitlines()) == 1


def test_whole_numbers_with_a_point(load, samples):
    assert load("a.jsonl", re.sub(r"(\d+)", r"\1.0", samples["a.jsonl"])) == load("a.jsonl")
