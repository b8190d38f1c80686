"""`retoma convert`, and through it what every command does with input, output and errors."""

import json
import os
import subprocess
import sys

import pytest

RETOMA = [sys.executable, "-m", "retoma"]


@pytest.fixture
def source(tmp_path):
    (path := tmp_path / "in.jsonl").write_text('{"id": "a", "text": "Olá"}\n', encoding="utf-8")
    return path


def test_standard_input_and_output(cli):
    code, out, err = cli("convert", "-", stdin="Olá\r\n".encode("cp1252"))
    assert (code, json.loads(out)["text"], err.count("\n")) == (0, "Olá\r\n", 1)
    assert "warning: <stdin>: is not UTF-8" in err


def test_the_extension_names_the_format(cli, source):
    assert cli("convert", source, "-o", out := source.with_name("out.xml")) == (0, "", "")
    assert '<doc id="a">Olá</doc>' in out.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nope.txt"], "nope.txt: no such file"),
        (["in.jsonl", "--from", "odt"], "cannot read the format 'odt'"),
        (["in.jsonl", "--format", "mmax"], "cannot write the format 'mmax'"),
        (["in.jsonl", "-o", "out.docx"], "give --format"),
        (["in.jsonl", "-o", "nope/out.jsonl"], "nope/out.jsonl: cannot write"),
        (["in.jsonl", "-o", ".", "-f", "xml"], "is a folder"),
        (["in.jsonl", "-o", "./in.jsonl"], "is an input"),
        ([".", "-o", "in.jsonl"], "is an input"),
        (["in.jsonl", "--delimiter", ";"], "a delimiter is for the format csv"),
    ],
)
def test_an_error_is_one_line(cli, source, monkeypatch, arguments, cause):
    monkeypatch.chdir(source.parent)
    before = source.read_bytes()
    code, out, err = cli("convert", *arguments)
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert err.startswith("retoma: error: ")
    assert cause in err
    assert (list(source.parent.iterdir()), source.read_bytes()) == ([source], before)


def test_a_link_to_an_input_is_not_overwritten(cli, source):
    (link := source.with_name("link.jsonl")).symlink_to(source)
    assert "is an input" in cli("convert", source, "-o", link).err


def test_the_files_of_an_mmax_project_are_not_overwritten(cli, tmp_path):
    for name in ("d.anno", "d.words.xml"):
        (tmp_path / name).write_text("<words/>")
    assert "is an input" in cli("convert", tmp_path / "d.anno", "-o", tmp_path / "d.words.xml").err


def test_a_failure_leaves_the_old_output(cli, source):
    (out := source.with_name("out.jsonl")).write_text("old")
    source.write_text('{"text": "a"}\n{broken\n')
    code, _, err = cli("convert", source, "-o", out)
    assert (code, out.read_text(), sorted(source.parent.iterdir())) == (1, "old", [source, out])
    assert "in.jsonl:2: broken JSON" in err


def test_a_warning_is_one_line(cli):
    code, _, err = cli("convert", "-", "-f", "xml", stdin=b'{"text": "a", "ano": 1}')
    assert (code, err) == (
        0,
        "retoma: warning: dropped what xml cannot hold: the input's own fields\n",
    )


def test_output_is_utf8_in_any_locale(source):
    environment = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    assert "Olá".encode() in subprocess.check_output([*RETOMA, "convert", source], env=environment)


@pytest.mark.parametrize("lines", [1, 20_000])
def test_a_closed_pipe_is_quiet(source, lines):
    source.write_bytes(source.read_bytes() * lines)
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*RETOMA, "convert", source], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "retoma", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"numpy", "scipy", "onnxruntime", "charset_normalizer"}
