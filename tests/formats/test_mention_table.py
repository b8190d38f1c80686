"""The table of mentions, corrected in a spreadsheet and read back."""

import csv
import io
from dataclasses import replace

import pytest

import retoma
from retoma import Chain, Document, Mention, RetomaError

pytestmark = pytest.mark.filterwarnings("ignore:dropped what")

TEXT = "A Dra. Ana viu o Rui.\nEla riu? — perguntou ele. Um cão ladrou."


def mention(words, **fields):
    start = TEXT.index(words)
    end = start + len(words)
    return Mention(start=start, end=end, text=words, head=(start, end), **fields)


ANA = (mention("A Dra. Ana"), mention("Ela", kind="pronoun", antecedent=0, score=0.5))
RUI = (mention("o Rui"), mention("ele", antecedent=0, score=0.75))
DOC = Document(
    text=TEXT,
    id="007",
    chains=(Chain(id=0, label="Ana", mentions=ANA), Chain(id=4, label="Rui", mentions=RUI)),
    extra={"ano": 2020},
)


@pytest.fixture
def rows(dump):
    return list(csv.DictReader(io.StringIO(dump(DOC, "csv"))))


def saved(rows):
    writer = csv.DictWriter(out := io.StringIO(), list(rows[0]), delimiter=";")
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()


def test_each_mention_has_its_sentence(rows):
    sentences = ["A Dra. Ana viu o Rui.", "Ela riu? — perguntou ele."]
    assert [row["sentence"] for row in rows] == sentences * 2


@pytest.mark.parametrize("delimiter", [",", ";"])
def test_an_untouched_table_changes_nothing(load, dump, delimiter):
    other = Document(text="Nada.", id="b")
    table = dump([DOC, other], "csv", delimiter=delimiter)
    assert load("m.csv", table, texts=[DOC, other]) == [DOC, other]
    (doc,) = load("m.csv", table, texts=Document(text=TEXT, id="x"))
    assert doc.chains[1].mentions == tuple(replace(m, head=None) for m in RUI)


def test_corrections(load, rows, texts):
    _, ela, rui, ele = rows
    ela["chain"], ele["chain"], rui["label"] = "4", "", "Rui Leme"
    rows.append(ele | {"chain": "cão", "start": "", "end": "", "text": "Um cão", "sentence": ""})
    rows = [row | {"id": "7"} for row in reversed(rows)]
    doc, _ = load("m.csv", saved(rows), texts=[DOC, Document(text="Nada.", id="b")])
    assert texts(doc) == [["A Dra. Ana"], ["o Rui", "Ela"], ["Um cão"]]
    assert [(c.id, c.label, c.name) for c in doc.chains] == [
        (0, "Ana", None),
        (4, "Rui Leme", "Rui Leme"),
        (5, "cão", None),
    ]
    assert doc.chains[1].mentions[1] == mention("Ela", kind="pronoun")
    assert (doc.id, doc.extra) == ("007", {"ano": 2020})


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"start": "21.5"}, "start must be a whole number"),
        ({"end": "999"}, "offsets 22–999 are no stretch"),
        ({"text": "Ele"}, "the mention at 22–25 is 'Ele', but the text there is 'Ela'"),
        ({"start": "", "end": "", "text": "Rui"}, "'Rui' stands 0 times in its sentence"),
        ({"kind": "verb"}, "the kind must be one of"),
        ({"score": "alta"}, "the score is not from 0 to 1"),
        ({"id": "x"}, "none of the texts has the id 'x'"),
    ],
)
def test_a_fault_has_its_line(load, rows, change, cause):
    rows[1] |= change
    with pytest.raises(RetomaError, match=rf"m\.csv:3: {cause}"):
        load("m.csv", saved(rows), texts=DOC)


def test_its_rows_are_not_taken_for_documents(load, rows):
    with pytest.raises(RetomaError, match=r"m\.csv: a table of mentions.*--texts"):
        load("m.csv", saved(rows))
    assert len(load("m.csv", saved(rows), text_field="text")) == 4


def test_the_commands(cli, tmp_path):
    retoma.write(DOC, chains := tmp_path / "a.jsonl")
    retoma.write(DOC, table := tmp_path / "m.csv")
    assert cli("convert", table, "--texts", chains).out == chains.read_text("utf-8")
    assert retoma.score(chains, table).conll == 1


def test_html_of_saved_chains(cli, dump, tmp_path):
    page = dump(DOC, "html")
    assert page.lower().startswith("<!doctype html>") and "o Rui" in page
    retoma.write(DOC, tmp_path / "a.htm")
    retoma.write(DOC, tmp_path / "a.jsonl")
    assert cli("convert", tmp_path / "a.jsonl", "-o", tmp_path / "b.htm") == (0, "", "")
    assert (
        (tmp_path / "a.htm").read_text("utf-8") == (tmp_path / "b.htm").read_text("utf-8") == page
    )
