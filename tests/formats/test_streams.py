"""JSON Lines a line at a time, gzip, and readers that go on past a fault."""

import gzip
import json
import tracemalloc

import pytest

import retoma
from retoma import Document, RetomaError
from retoma._formats.faults import Fault
from retoma._formats.reading import Corpus
from retoma._formats.source import ReadOptions

PLAIN, ACCENTED = '{"text": "Oi."}\n', '{"text": "A Inês “saiu” à pressa."}\n'


@pytest.fixture
def survey(tmp_path):
    """Save a file, and return for each of its documents the text, or the line of its fault."""

    def run(name, content, **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        found = Corpus(tmp_path / name, ReadOptions(**options))
        return [item.line if isinstance(item, Fault) else item.doc.text for item in found]

    return run


@pytest.mark.parametrize("name", ["a.jsonl", "a.json.gz", "a"])
def test_memory_does_not_grow_with_the_file(tmp_path, name):
    data = (json.dumps({"text": "Olá, mundo. " * 800}, ensure_ascii=False) + "\n").encode() * 1000
    (tmp_path / name).write_bytes(gzip.compress(data, 1) if name.endswith("gz") else data)
    next(retoma.read(tmp_path / name))  # Imports take memory too.
    tracemalloc.start()
    count = sum(1 for _ in retoma.read(tmp_path / name))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (count, peak < len(data) / 10) == (1000, True)


@pytest.mark.filterwarnings("ignore:.*read as Windows-1252")
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_first_accent_may_come_late(survey, encoding, newline, pack):
    data = (PLAIN * 1000 + ACCENTED * 2).replace("\n", newline).encode(encoding)
    assert survey("a.jsonl", pack(data)) == ["Oi."] * 1000 + ["A Inês “saiu” à pressa."] * 2


@pytest.mark.parametrize("options", [{}, {"encoding": "utf-8"}])
def test_bad_bytes_spoil_only_their_line(survey, options):
    data = ACCENTED.encode() + b'{"text": "\xc3"}\n\0\0\0\n' + ACCENTED.encode()
    text = "A Inês “saiu” à pressa."
    assert survey("a.jsonl", data, **options) == [text, 2, 3, text]


def test_an_endless_line_is_passed_over(survey, monkeypatch):
    monkeypatch.setattr("retoma._formats.decoding.MAX_LINE", 100)
    assert survey("a.jsonl", f"{PLAIN}{'x' * 1000}\n{PLAIN}7") == ["Oi.", 2, "Oi.", 4]


def test_gzip_that_is_cut_short_gives_what_it_has(survey, load):
    data = gzip.compress("".join(f'{{"text": "{n}"}}\n' for n in range(500)).encode())
    *texts, last = survey("a.jsonl.gz", data[:-100])
    assert (len(texts) > 400, texts, last) == (True, list(map(str, range(len(texts)))), None)
    with pytest.raises(RetomaError, match=r"a\.jsonl\.gz: the gzip data is damaged or cut short"):
        load("a.jsonl.gz", data[:-100])


@pytest.mark.parametrize("name", ["a.conllu", "a.xml", "a.jsonl", "a.csv"])
def test_any_format_may_be_zipped(load, samples, name):
    assert load(f"{name}.gz", gzip.compress(samples[name].encode())) == load(name)


def test_gzip_out_and_through_standard_input(cli, tmp_path):
    documents = [Document(text="Olá", id="a"), Document(text="", id=2)]
    retoma.write(documents, path := tmp_path / "a.jsonl.gz")
    plain = gzip.decompress(path.read_bytes()).decode()
    assert list(retoma.read(path)) == documents
    assert cli("convert", "-", stdin=path.read_bytes()) == (0, plain, "")


def test_the_limit_is_on_what_gzip_expands_to(load):
    with pytest.raises(RetomaError, match="larger than the limit"):
        load("a.txt.gz", gzip.compress(b"a" * 41_000_000, 1))


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [
        ("a.conllu", "3\tgostou", "9\tgostou"),
        ("a.conll", "saiu   VB", "saiu"),
        ("a.semeval", "\tv-fin", ""),
        ("a.csv", "n1,", "n1,x,"),
    ],
)
def test_a_bad_document_does_not_hide_the_next(survey, samples, name, good, bad):
    sound = survey(name, samples[name])
    found = survey(name, samples[name].replace(good, bad, 1) + "\n" + samples[name])
    assert type(found[0]) is int
    assert found[-len(sound) :] == sound
