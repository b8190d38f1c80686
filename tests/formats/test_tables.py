import csv
import io

import pytest

from retoma import Chain, Document, Mention, RetomaWarning

EXPECTED = [Document(text="Olá, Rui; adeus", id="n1", extra={"ano": "2020"})]


@pytest.mark.parametrize(
    "content",
    [
        'id,text,ano\nn1,"Olá, Rui; adeus",2020',
        'id;text;ano\nn1;"Olá, Rui; adeus";2020\n;;\n\n',
        'sep=;\nID;Texto;ano;\nn1;"Olá, Rui; adeus";2020;\n',
        'Notícias de 2020,,\n\nid, text, ano\nn1, "Olá, Rui; adeus", 2020\n',
        "id\ttext\tano\nn1\tOlá, Rui; adeus\t2020\n",
    ],
)
def test_tables_as_spreadsheets_save_them(load, content):
    assert load("a.csv", content) == EXPECTED


def test_named_columns_and_long_cells(load):
    text = "Olá.\r\n" * 40_000
    found = load("a.csv", f'url,corpo\nu,"{text}"\n', text_field="corpo", id_field="url")
    assert found == [Document(text=text, id="u")]


def test_one_column_needs_no_quotes(load):
    assert [doc.text for doc in load("a.csv", "text\nOlá, Rui; adeus\n")] == ["Olá, Rui; adeus"]


def test_a_tsv_may_leave_its_quotes_alone(load):
    (doc,) = load("a.tsv", 'id\ttext\nn1\t"Olá", disse.\n')
    assert doc.text == '"Olá", disse.'


@pytest.mark.parametrize("text", ["=1+1", "+a", "-se", "@ana", " =A1", "\tx"])
@pytest.mark.parametrize(("format", "delimiter"), [("csv", ","), ("tsv", "\t")])
def test_a_formula_stays_text(dump, text, format, delimiter):
    chain = Chain(id=0, label=text, mentions=(Mention(start=0, end=len(text), text=text),))
    written = dump(Document(text=text, id=text, chains=(chain,)), format)
    (row,) = csv.DictReader(io.StringIO(written), delimiter=delimiter)
    assert row["id"] == row["label"] == row["text"] == "'" + text


def test_semicolons_come_with_a_bom_and_decimal_commas(dump):
    mention = Mention(start=0, end=3, text="Ela", kind="pronoun", antecedent=0, score=0.5)
    doc = Document(text="Ela", id="a", chains=(Chain(id=0, mentions=(mention,)),))
    assert dump(doc, "csv", delimiter=";").splitlines() == [
        "\ufeffid;chain;label;type;start;end;text;kind;antecedent;score;sentence",
        "a;0;;;0;3;Ela;pronoun;0;0,5;Ela",
    ]


def test_rows_with_no_text_are_named(load):
    with pytest.warns(RetomaWarning, match="the text is empty on line 3"):
        assert [doc.text for doc in load("a.tsv", "id;text\na;Olá\nTotal;\n")] == ["Olá", ""]
