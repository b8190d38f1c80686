import json

import pytest

import retoma
from retoma._batch.packing import pack, unpack
from retoma._resolver import Resolver


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


def test_skip_lists_each_bad_document(cli, save, rows, out, expected):
    french = {"id": "f", "text": "Il rit.", "language": "fr"}
    corpus = save([rows[0], '{"id": 1,', {"id": "n", "text": None}, french, rows[1]])
    code, _, err = cli("resolve", corpus, "-o", out, "--on-error", "skip")
    assert (code, out.read_text("utf-8").splitlines()) == (3, expected.splitlines()[:2])
    assert err.count("\n") == 4
    listed = out.with_name("out.jsonl.errors.jsonl")
    errors = lines(listed.read_text())
    assert [(e["file"], e["line"], e["id"]) for e in errors] == [
        (str(corpus), 2, None),
        (str(corpus), 3, "n"),
        (str(corpus), 4, "f"),
    ]
    for error, cause in zip(errors, ["broken JSON", "not null", "'fr'"], strict=True):
        assert cause in error["reason"]
    assert cli("resolve", save(rows[:1]), "-o", out, "--on-error", "skip") == (0, "", "")
    assert not listed.exists()


def test_stop_gives_all_that_came_before(cli, save, rows, expected):
    code, out, err = cli("resolve", save([*rows[:2], {"text": "", "language": "fr"}, rows[3]]))
    assert (code, out.splitlines(), err.count("\n")) == (1, expected.splitlines()[:2], 1)
    assert "in.jsonl:3: " in err


def test_a_bad_file_in_a_folder(cli, tmp_path):
    pytest.importorskip("pypdfium2")
    for name, content in {"a": b"Oi.", "b": b"%PDF-1.7", "c": b"Tchau."}.items():
        (tmp_path / f"{name}.txt").write_bytes(content)
    code, out, err = cli("rewrite", tmp_path, "--on-error", "skip", "-f", "jsonl")
    assert (code, [record["id"] for record in lines(out)]) == (3, ["a", "c"])
    assert "b.txt: a PDF" in err


def test_a_crash_is_blamed_on_its_own_document(cli, save, rows, expected, monkeypatch):
    pipe = Resolver.pipe

    def fragile(self, docs, **options):
        for doc in pipe(self, docs, **options):
            if doc.id == 1:
                raise IndexError("boom")
            yield doc

    monkeypatch.setattr(Resolver, "pipe", fragile)
    code, out, err = cli("resolve", save(rows[:15]), "--on-error", "skip")
    assert (code, lines(out)) == (3, [doc for doc in lines(expected)[:15] if doc["id"] != 1])
    assert "in.jsonl:2: retoma failed on this document (IndexError: boom)" in err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--workers", 0], "at least 1"),
        (["--threads", 0, "--workers", 2], "at least 1"),
        (["--device", "tpu"], "unknown device"),
        (["--device", "cuda"], "cannot run on cuda"),
        (["--device", "cuda", "--workers", 2, "--on-error", "skip"], "cannot run on cuda"),
        (["--on-error", "ignore"], "stop or skip"),
        (["--ray", "local"], "use --workers"),
        (["--format", "json"], "json holds one document"),
    ],
)
def test_bad_options_are_refused_before_any_work(cli, corpus, out, flags, cause):
    import onnxruntime

    if "cuda" in flags and "CUDAExecutionProvider" in onnxruntime.get_available_providers():
        pytest.skip("this machine may have a GPU")
    code, _, err = cli("resolve", corpus, "-o", out, *flags)
    assert (code, err.count("\n"), cause in err) == (1, 1, True)
    assert list(out.parent.iterdir()) == [corpus]


def test_no_input_is_written_to(cli, start, save, rows, out):
    corpus = save(rows[:2], "out.jsonl.errors.jsonl")
    before = corpus.read_bytes()
    assert "is an input" in cli("resolve", corpus, "-o", out).err
    with corpus.open("ab") as file:
        assert "one of the inputs" in start("resolve", corpus, stdout=file).communicate()[1]
    assert corpus.read_bytes() == before


def test_stored_documents_come_back_whole(cli, tmp_path):
    doc = retoma.resolve("A Ana e o Rui saíram do bar. Viram-no.", singletons=True)
    retoma.write(doc, tmp_path / "a.conllu")
    (tokenised,) = retoma.read(tmp_path / "a.conllu", chains=False)
    own = retoma.Document(text="", id=0, extra={"a": [{"Word": {}}], "b": None})
    for before in (doc, tokenised, own):
        after = unpack(json.loads(json.dumps(pack(before))))
        assert (after, after._origin) == (before, before._origin)


@pytest.mark.parametrize("control", ["\x1b[2J", "\x9b2J", "\x1b]0;title\x07", "\b", "\u202e"])
@pytest.mark.parametrize("on_error", ["stop", "skip"])
def test_messages_show_control_characters_as_text(cli, save, control, on_error):
    err = cli("resolve", save(["{"], f"a{control}.jsonl"), "--on-error", on_error).err
    assert f"a{ascii(control)[1:-1]}.jsonl:1: broken JSON" in err
    assert err.replace("\n", "").isprintable()
