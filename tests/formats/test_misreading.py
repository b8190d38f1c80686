"""A file is read rightly, or else a warning or an error names the cause."""

import bz2
import io
import json
import lzma
import tarfile
import zipfile

import pytest

import retoma
from retoma import Chain, Document, Mention, RetomaError, RetomaWarning

pytestmark = pytest.mark.filterwarnings("error::retoma.RetomaWarning")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "Ela está".encode()[:-1]),
        ("a.txt", "A Ana não saiu.\n".encode() + "Ele é o réu.".encode("cp1252")),
        ("a.csv", "id;texto\r1;A Ana não voltou à região.\r".encode("mac_roman")),
        ("a.csv", "id;texto\r\n1;A Ana não voltou à região.\r\n".encode("cp850")),
        ("a.jsonl", '{"text": "réu"}\n'.encode("cp1252") * 2 + '{"text": "não"}'.encode()),
        ("a.xml", '<?xml version="1.0" encoding="UTF-8"?><doc>réu</doc>'.encode("cp1252")),
    ],
)
def test_one_warning_names_a_guessed_codec(load, name, content):
    with pytest.warns(RetomaWarning, match=f"{name}: .*Windows-1252.*--encoding") as caught:
        load(name, content)
    assert len(caught) == 1
    assert load(name, content, encoding="cp1252")


@pytest.mark.parametrize(
    ("declared", "codec"),
    [("ISO-8859-15", "iso8859_15"), ("ISO-8859-15", "utf-8"), ("ISO-8859-1", "cp1252")],
)
def test_xml_declares_its_codec(load, declared, codec):
    content = f'<?xml version="1.0" encoding="{declared}"?><doc>É 5 €.</doc>'
    assert load("a.xml", content.encode(codec))[0].text == "É 5 €."


@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "a.txt", "a.csv", "a"])
@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-32"])
def test_a_wide_codec_on_utf8(load, name, encoding):
    with pytest.raises(RetomaError, match=f"not valid {encoding}"):
        load(name, '{"text": "Olá."}\n\n\n', encoding=encoding)


def zipped(*names):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in names:
            archive.writestr(name, content)
    return data.getvalue()


def tarred():
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("a.txt"))
    return data.getvalue()


MAIL = b"From: ana@example.org\r\nSubject: Ata\r\n da reuniao\r\nMIME-Version: 1.0\r\n\r\nOl=C3=A1"


@pytest.mark.parametrize(
    ("name", "content", "format"),
    [
        ("a.rtf", rb"{\rtf1 r\'e3}", "RTF"),
        ("a.txt", rb"{\rtf1 r\'e3}", "RTF"),
        ("a.eml", b"From: ana\n\nOla", "e-mail"),
        ("a", MAIL, "e-mail"),
        ("a", b"From ana Mon May 4\n" + MAIL, "mbox"),
        ("a.csv", zipped(("xl/workbook.xml", "")), "XLSX"),
        ("a.xls", b"<table></table>", "XLS"),
        ("a.csv", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Office"),
        ("a.ods", zipped(("mimetype", "application/vnd.oasis.opendocument.spreadsheet")), "ODS"),
        ("a.odt", zipped(("mimetype", "application/vnd.oasis.opendocument.text")), "ODT"),
        ("a.jsonl", zipped(("a.jsonl", "{}")), "ZIP"),
        ("a.tar.gz", tarred(), "tar"),
        ("a.jsonl.xz", lzma.compress(b"{}"), "xz"),
        ("a.bz2", bz2.compress(b"a"), "bzip2"),
    ],
    # Archives hold the time of their making, and a test's name must be the same in every worker.
    ids=lambda value: "bytes" if isinstance(value, bytes) else None,
)
def test_a_refusal_names_the_format(load, name, content, format):
    with pytest.raises(RetomaError, match=f"{name}: .*{format}"):
        load(name, content)


def test_from_text_reads_any_text(load):
    assert load("a.eml", MAIL, format="text")[0].text == MAIL.decode()
    letter = "De: Ana\nPara: Rui\nAssunto: ata\n\nOlá."
    assert load("a.txt", letter)[0].text == letter


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("<title>Ana vence</title><p>Saiu</p><p>Riu.</p>", "Ana vence\n\nSaiu\n\nRiu."),
        ("<lide>Ana vence</lide>\n<corpo>Saiu</corpo>", "Ana vence\n\nSaiu"),
        ("<p>Um</p>\n\n<p>Dois</p>", "Um\n\nDois"),
        ("<p><s>Um.</s><s>Dois<br/>três</s></p>", "Um. Dois\ntrês"),
        ("Uma pa<x>la</x>vra <b>só</b>.", "Uma palavra só."),
    ],
)
def test_paragraphs_in_xml_stay_apart(load, content, text):
    assert load("a.xml", f"<doc>{content}</doc>")[0].text == text


def test_a_mention_starts_after_the_break(load, texts):
    content = '<doc><p><NP CorefID="1">Ana</NP></p><p><NP CorefID="1">Ela</NP> riu</p></doc>'
    assert texts(load("a.xml", content)[0]) == [["Ana", "Ela"]]


def test_tmx_codes_and_language_tags(load):
    segments = [
        ("pt-BR", "A <hi>A<bpt>&lt;b&gt;</bpt>na<ept>&lt;/b&gt;</ept></hi> saiu"),
        ("PT-BR", "Ela<ph>&lt;br/&gt;</ph>riu<ph>x</ph>. (<ph/>Sim)"),
        ("pt_br", "Fim"),
    ]
    units = "".join(f'<tu><tuv xml:lang="{t}"><seg>{s}</seg></tuv></tu>' for t, s in segments)
    (doc,) = load("a.tmx", f"<tmx><body>{units}</body></tmx>")
    assert (doc.id, doc.language, doc.text) == (
        "a.pt-BR",
        "pt",
        "A Ana saiu\nEla riu. (Sim)\nFim\n",
    )


def test_tmx_tags_of_three_letters(load):
    unit = "".join(f'<tuv xml:lang="{tag}"><seg>a</seg></tuv>' for tag in ("POR", "est", "es-MX"))
    assert [d.language for d in load("a.tmx", f"<tmx><tu>{unit}</tu></tmx>")] == ["pt", "est", "es"]


def test_a_stray_quote_swallows_no_rows(load):
    content = 'id\ttexto\n1\t"Vou sair.\n2\tO Rui ficou.\n3\tNão volto"\n'
    with pytest.warns(RetomaWarning, match=r"a\.tsv:2: .*each line is a whole row"):
        assert [doc.id for doc in load("a.tsv", content)] == ["1", "2", "3"]
    with pytest.warns(RetomaWarning, match=r"a\.csv:2: .*lines that look like rows"):
        load("a.csv", content.replace("\t", ","))
    assert load("a.tsv", 'id\ttexto\n1\t"Um.\n\tDois."\n')[0].text == "Um.\n\tDois."


@pytest.mark.parametrize("rows", ["1,A Ana saiu, e ficou.,\n", "1,São 3,5 kg,\n2,Riu.,ok\n"])
def test_a_text_cut_at_a_comma(load, rows):
    with pytest.raises(RetomaError, match=r"a\.csv:2: expected 3 columns, got 4"):
        load("a.csv", "id,texto,nota\n" + rows)


def test_rows_may_all_end_in_a_delimiter(load):
    assert [d.extra for d in load("a.csv", "texto,nota\nUm,a,\nDois,b,\n")] == [
        {"nota": "a"},
        {"nota": "b"},
    ]


def test_a_table_saved_as_text(load):
    content = "id\tcorpo\r\n1\tA Ana saiu.\r\n2\tEla riu.\r\n".encode("utf-16")
    assert [d.text for d in load("a.txt", content, text_field="corpo")] == [
        "A Ana saiu.",
        "Ela riu.",
    ]
    with pytest.warns(RetomaWarning, match="--text-field .* read whole"):
        assert load("a.txt", "A Ana saiu.", text_field="corpo")[0].text == "A Ana saiu."


@pytest.mark.parametrize("name", ["texto", "Texto", "TEXT"])
def test_json_has_the_names_that_tables_have(load, name):
    assert load("a.json", json.dumps({name: "Olá"})) == [Document(text="Olá", id="a")]


def test_what_is_written_is_json(load, dump):
    documents = load("a.jsonl", '{"text": "NaN", "x": NaN, "y": [-Infinity, 1e999, 0.5]}')
    with pytest.warns(RetomaWarning, match="written as null"):
        record = json.loads(dump(documents, "jsonl"))
    assert (record["text"], record["x"], record["y"]) == ("NaN", None, [None, None, 0.5])


def test_control_characters_in_a_message_are_spelled_out(load):
    with pytest.raises(RetomaError, match=r"id\\x1b\[2J\\x9b, corpo"):
        load("a.csv", "id\x1b[2J\x9b,corpo\n1,a\n")


@pytest.mark.parametrize(
    "fields", [{"end": 9}, {"start": -1}, {"start": 3}, {"head": (0, 9)}, {"spans": ((5, 6),)}]
)
def test_mentions_outside_the_text_are_neither_written_nor_scored(dump, fields):
    mention = Mention(**{"start": 0, "end": 3, "text": "Ana", **fields})
    doc = Document(text="Ana", id="a", chains=(Chain(id=0, mentions=(mention,)),))
    with pytest.raises(RetomaError, match="document 'a': a mention's offsets"):
        dump(doc, "xml")
    with pytest.raises(RetomaError, match="document 'a': a mention's offsets"):
        retoma.score(Document(text="Ana", id="a"), doc)
