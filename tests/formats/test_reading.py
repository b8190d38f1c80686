"""Files, folders, encodings, and the errors of every reader."""

import pickle
import time

import pytest

import retoma
from retoma import RetomaError, RetomaWarning

NAMES = ["a.conllu", "a.conll", "a.semeval", "corref.xml", "a.xml", "a.jsonl", "a.csv", "a.tsv"]


@pytest.mark.filterwarnings("ignore:.*read as Windows-1252")
@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings_and_line_ends_change_nothing(load, samples, name, newline, encoding):
    clean = load(name)
    assert clean[0].text
    assert load(name, samples[name].replace("\n", newline).encode(encoding)) == clean


@pytest.mark.parametrize("name", NAMES)
def test_documents_can_be_pickled(load, name):
    documents = load(name)
    assert pickle.loads(pickle.dumps(documents)) == documents


@pytest.mark.parametrize("text", ["", " \n", "Olá\r\nmundo\r\n", "e\u0301 😀\u00a0\x0c", "{a}"])
def test_plain_text_is_untouched(load, text):
    assert load("nota.v2.txt", text) == [retoma.Document(text=text, id="nota.v2")]


def test_short_utf8_with_an_invisible_character_is_utf8(tmp_path):
    texts = ["A ministra\u200b já saiu.", "Ação\u200e rápida", "É\u200b só"]
    for number, text in enumerate(texts):
        (tmp_path / f"{number}.txt").write_text(text, "utf-8")
    assert [doc.text for doc in retoma.read(tmp_path)] == texts


def test_a_named_encoding(load):
    assert load("a.txt", "ação".encode("cp850"), encoding="cp850")[0].text == "ação"
    with pytest.raises(RetomaError, match=r"a\.txt:2: not valid utf-8"):
        load("a.txt", "a\nação".encode("cp1252"), encoding="utf-8")
    with pytest.raises(RetomaError, match="unknown encoding"):
        load("a.txt", "a", encoding="nope")


@pytest.mark.parametrize("name", ["a.conllu", "a.conll", "a.semeval", "a.xml", "a.jsonl"])
def test_the_content_tells_the_format_where_the_extension_does_not(load, samples, name):
    assert load("a.key", samples[name]) == load(name)


def test_ids_are_unique_in_a_folder(tmp_path):
    for name in ("a.txt", "b.txt", "b.md", "sub/a.txt", ".hidden.txt", "README.md", "c.png"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name)
    with pytest.warns(RetomaWarning, match=r"skipped c\.png$"):
        found = {doc.id: doc.text for doc in retoma.read(tmp_path)}
    assert found == {"a": "a.txt", "b.md": "b.md", "b.txt": "b.txt", "sub/a": "sub/a.txt"}


def test_a_missing_input_is_reported_before_any_is_read(tmp_path):
    with pytest.raises(RetomaError, match="nope: no such file"):
        retoma.read([__file__, tmp_path / "nope"])


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"%PDF-1.7\n", "PDF"), (b"PK\3\4\x14\0\0\0", "binary"), (bytes(range(256)), "binary")],
)
def test_binary_files_are_refused(load, content, cause):
    with pytest.raises(RetomaError, match=cause):
        load("a.txt", content)


FAULTS = [
    ("a.conllu", "Entity=e1)", "_", r":6: unbalanced brackets: \(e1 is never closed"),
    ("a.conllu", "Entity=(e1-person-2", "_", r":7: unbalanced brackets: e1\) was never opened"),
    ("a.conllu", "(e1-person-2", "(e1-person-3", ":6: the head '3' of e1"),
    ("a.conllu", "(e3-event-1)", "(e3[1/2]-event-1)", ":27: .* without the piece after it"),
    ("a.conllu", "(e3-event-1)", "(e3[2/2]-event-1)", ":27: .* without the piece before it"),
    ("a.conll", "   3)", "   -", r":2: unbalanced brackets: \(3"),
    ("a.conll", "(3)", "(x)", ":6: expected chain numbers"),
    ("a.semeval", "\t(1\n", "\t_\n", r":5: unbalanced brackets: 1\)"),
    ("corref.xml", "2...2", "2...9", ":11: tokens='2...9' lies outside"),
    ("a.jsonl", '"end": 16', '"end": 99', ":1: offsets 13–99 lie outside the text, which has 22"),
    ("a.jsonl", '"end": 16', '"end": 13', ":1: offsets 13–13 cover no text"),
    ("a.jsonl", '"end": 16', '"end": "16"', ":1: offsets must be two whole numbers"),
    ("a.jsonl", '"end": 16', '"end": 16, "text": "la "', ":1: .* the text there is 'Ela'"),
    ("a.jsonl", '"end": 16', '"end": 16, "head": [0, 1]', ":1: the head .* lies outside it"),
    ("a.jsonl", '"end": 16', '"end": 16, "antecedent": 2', ":1: .* no such antecedent"),
    ("a.jsonl", '"mentions"', '"menções"', ":1: each chain must be an object"),
    ("a.xml", ">ela<", "><", ":2: an <NP> is empty"),
]


@pytest.mark.parametrize(("name", "good", "bad", "message"), FAULTS)
def test_a_fault_in_the_chains_has_its_line_or_is_ignored(load, samples, name, good, bad, message):
    content = samples[name].replace(good, bad, 1)
    with pytest.raises(RetomaError, match=name + message):
        load(name, content)
    assert load(name, content, chains=False)[0].chains == ()


@pytest.mark.parametrize(
    ("name", "good", "bad", "message"),
    [
        ("a.conllu", "\tgostar", "", ":8: expected 10 columns between tabs, got 9"),
        ("a.conllu", "3\tgostou", "9\tgostou", ":8: the ID 9 cannot follow word 2"),
        ("a.conllu", "3\tgostou", "x\tgostou", ":8: 'x' is not an ID"),
        ("a.conllu", "0\troot", "99\troot", ":8: the HEAD '99'"),
        ("a.conllu", "# sent_id", "# retoma::version = 2\n# sent_id", ":1: format version 2"),
        ("a.conll", "saiu   VB", "saiu", ":4: expected 12 columns, got 11"),
        ("a.conll", "#end document", "", ":1: this document has no '#end document'"),
        ("a.conll", "#begin", "begin", ":1: expected '#begin document'"),
        ("a.semeval", "\tv-fin", "", ":3: expected 7 columns between tabs, got 6"),
        ("a.jsonl", "}\n", '}\n\n{"text": \n', ":3: broken JSON"),
        ("a.jsonl", "}\n", "}\n7\n", ":2: expected an object"),
        ("a.jsonl", '"text"', '"corpo"', ":1: no field 'text' in: id, corpo.*--text-field"),
        ("a.jsonl", "Inês", "\\ud83d", ":1: the text has half of a surrogate pair"),
        ("a.jsonl", '"id"', '"version": 2, "id"', ":1: format version 2 is newer"),
        ("a.xml", "</NP></NP>", "</NP>", ":2: broken XML: mismatched tag.* <NP> of line 1"),
        ("a.xml", "irmão", "&irmao;", ":1: broken XML: undefined entity"),
        ("a.csv", "Olá", "Olá, Rui", ":3: expected 3 columns, got 4"),
        ("a.csv", 'só."', "só.", ":2: a quoted cell must end"),
        ("a.csv", "text", "corpo", ":1: no column 'text' in: id, corpo, ano"),
    ],
)
def test_a_fault_has_its_line(load, samples, name, good, bad, message):
    with pytest.raises(RetomaError, match=name + message):
        load(name, samples[name].replace(good, bad, 1))


@pytest.mark.parametrize(
    "doctype", ['[<!ENTITY e "x">]', '[<!ENTITY e SYSTEM "other.txt">]', 'SYSTEM "other.dtd"']
)
def test_xml_entities_are_never_expanded(load, tmp_path, doctype):
    (tmp_path / "other.txt").write_text("x")
    (tmp_path / "other.dtd").write_text('<!ENTITY e "x">')
    with pytest.raises(RetomaError, match=r"a\.xml:1: the entity 'e' is never expanded"):
        load("a.xml", f"<!DOCTYPE doc {doctype}><doc>&e;</doc>")


@pytest.mark.parametrize(
    ("name", "pieces"),
    [
        ("a.txt", ("", "ab ", 3_400_000, "")),
        ("a.jsonl", ('{"text": "', "ab ", 3_400_000, '"}')),
        ("a.xml", ("<doc>", "ab ", 3_400_000, "</doc>")),
        ("a.csv", ("text\n", "ab ", 3_400_000, "")),
        ("a.xml", ("", "<NP>", 100_000, "")),
        ("a.json", ("", "[", 100_000, "")),
        (
            "a.jsonl",
            (
                '{"text":"a","chains":[{"mentions":[',
                '{"start":0,"end":1},',
                300,
                '{"start":0,"end":1}]}]}',
            ),
        ),
        ("a.conll", ("#begin document\na b ", "(1", 100_000, "\n#end document")),
    ],
)
def test_limits_are_enforced_quickly(load, name, pieces):
    head, unit, times, tail = pieces
    start = time.process_time()
    with pytest.raises(RetomaError, match="the limit of"):
        load(name, head + unit * times + tail)
    assert time.process_time() - start < 5


@pytest.mark.parametrize("name", NAMES)
def test_an_empty_export_is_named(load, name):
    with pytest.warns(RetomaWarning, match=f"{name}: holds no documents"):
        assert load(name, "\n") == []
