import contextlib
import json
import os
import subprocess
import sys

import pytest

TEXT = "A Ana comprou um livro. Ela adorou-o."


def run(*arguments, **environment):
    command = [sys.executable, "-m", "retoma", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)


@pytest.fixture
def note(tmp_path):
    path = tmp_path / "a.txt"
    path.write_text(TEXT, "utf-8")
    return path


def test_json_is_as_documented(cli, note):
    doc = json.loads(cli("resolve", note, "--format", "json").out)
    chain, _ = doc.pop("chains")
    assert doc.pop("turns") == []
    assert doc == {"version": 1, "id": "a", "language": "pt", "model": "default", "text": TEXT}
    assert 0.5 < chain["mentions"][1].pop("score") <= 1
    assert chain == {
        "id": 0,
        "label": "a Ana",
        "type": "person",
        "gender": "Fem",
        "mentions": [
            {"start": 0, "end": 5, "text": "A Ana", "head": [2, 5], "kind": "name",
             "antecedent": None, "score": None},
            {"start": 24, "end": 27, "text": "Ela", "head": [24, 27], "kind": "pronoun",
             "antecedent": 0},
        ],
    }  # fmt: skip


def test_lines_from_standard_input_keep_their_order_and_lose_their_chains(cli):
    rows = [{"id": 7, "text": "", "chains": "?"}, {"id": "b", "text": TEXT, "fonte": "x"}]
    result = cli("resolve", "-", "--from", "jsonl", stdin="\n".join(map(json.dumps, rows)).encode())
    first, second = map(json.loads, result.out.splitlines())
    assert (result.code, result.err) == (0, "")
    assert (first["id"], first["chains"], second["fonte"], len(second["chains"])) == (7, [], "x", 2)


def test_singletons(cli):
    def sizes(*flags):
        doc = json.loads(cli("resolve", "-", *flags, stdin=b"A Ana viu o mar. Ela riu.").out)
        return [len(chain["mentions"]) for chain in doc["chains"]]

    assert (sizes(), sizes("--singletons")) == ([2], [2, 1])


def test_the_text_view(cli):
    out = cli("resolve", "-", "-f", "text", stdin=b"O juiz chegou. Disse \x1b[2Jsim.").out
    assert "[O juiz]₀ chegou. [∅ Disse]₀ " in out
    assert "  0 o juiz (person): O juiz · ∅ Disse\n" in out
    assert "\x1b" not in out


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_colours_and_a_bar(note):
    import pty

    ours, theirs = pty.openpty()
    environment = {k: v for k, v in os.environ.items() if k != "NO_COLOR"} | {
        "TERM": "xterm-256color"
    }
    command = [sys.executable, "-m", "retoma", "resolve", note, note]
    shown = b""
    with subprocess.Popen(command, stdout=theirs, stderr=theirs, env=environment):
        os.close(theirs)
        with contextlib.suppress(OSError):  # That is how Linux says that the terminal is closed.
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    assert b"\x1b[38;5;33mA Ana" in shown
    assert b"Resolving" in shown


@pytest.mark.parametrize(
    ("content", "flags", "message"),
    [
        (None, [], "no such file"),
        (b"%PDF-1.7\n", [], "a PDF"),
        (bytes(range(256)) * 8, [], "binary"),
        (b'{"id": 1, "text": "a"}\n{"id": 2,\n', ["--from", "jsonl"], "in.txt:2:"),
        (b"Oi", ["--model", "grande"], "unknown model 'grande'"),
        (b"Oi", ["--language", "fr"], "unknown language 'fr'"),
        (b"Oi", ["--threshold", "90"], "from 0 to 1"),
    ],
)
def test_bad_input_gets_one_line_and_spoils_no_output(cli, tmp_path, content, flags, message):
    if message == "a PDF":
        pytest.importorskip("pypdfium2")
    path, output = tmp_path / "in.txt", tmp_path / "out.jsonl"
    output.write_text("earlier")
    if content:
        path.write_bytes(content)
    result = cli("resolve", path, "-o", output, *flags)
    assert (result.code, result.err.count("\n")) == (1, 1)
    assert message in result.err
    assert output.read_text() == "earlier"
    assert {file.name for file in tmp_path.iterdir()} <= {"in.txt", "out.jsonl"}


def test_an_input_is_never_overwritten(cli, note):
    assert cli("resolve", note, "-o", note).code == 1
    assert note.read_text("utf-8") == TEXT


def test_offline(note, tmp_path):
    assert run("download").returncode == 0
    cached = run("resolve", note, HF_HUB_OFFLINE="1")
    assert (cached.returncode, cached.stderr) == (0, "")
    bare = run("resolve", note, HF_HUB_OFFLINE="1", HF_HUB_CACHE=str(tmp_path / "empty"))
    assert (bare.returncode, bare.stderr.count("\n")) == (1, 1)
    assert "retoma download" in bare.stderr


def test_a_failed_download_says_its_size_and_what_to_do(monkeypatch, capsys):
    import huggingface_hub

    import retoma
    from retoma._encoder.hub import fetch
    from retoma._encoder.specs import XLM_R

    def fail(*_, **__):
        raise ConnectionError

    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", lambda *_, **__: None)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", fail)
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", False)
    with pytest.raises(retoma.RetomaError, match="retoma download"):
        fetch(XLM_R)
    assert "xlm-roberta-base (1.1 GB)" in capsys.readouterr().err
