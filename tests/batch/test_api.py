"""Jobs from Python."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import retoma
from retoma._resolver import SHIPPED

# It has no `if __name__ == "__main__"`, as most scripts have none.
SCRIPT = """
import sys, retoma
print(retoma.resolve_files(sys.argv[1], sys.argv[2], workers=2).processed)
"""


def lines(text):
    return text.splitlines()


def test_a_job_stops_and_resumes_in_silence(save, rows, out, expected, capfd, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    corpus = save([*rows[:20], "{", rows[20]])
    with pytest.raises(retoma.RetomaError, match=r"in\.jsonl:21: broken JSON"):
        retoma.resolve_files(corpus, out)
    with pytest.warns(retoma.RetomaWarning, match="skipped"):
        report = retoma.resolve_files([str(corpus)], str(out), resume=True, on_error="skip")
    assert (report.processed, report.skipped) == (2, 1)
    assert json.loads(report.errors.read_bytes())["line"] == 21
    assert lines(out.read_text("utf-8")) == lines(expected)[:21]
    assert capfd.readouterr() == ("", "")


def test_the_command_resumes_what_python_began(cli, save, rows, out):
    with pytest.raises(retoma.RetomaError):
        retoma.resolve_files(save([*rows[:20], "{"]), out, model=retoma.load("fast", threads=1))
    err = cli("resolve", save(rows[:21]), "-o", out, "--model", "fast", "--resume").err
    assert err == "retoma: resuming after 20 documents\n"


def test_workers_in_a_plain_script(save, rows, out, expected, tmp_path):
    (script := tmp_path / "script.py").write_text(SCRIPT)
    done = subprocess.run([sys.executable, script, save(rows[:3]), out], capture_output=True)
    assert (done.stdout.split(), done.stderr) == ([b"3"], b"")
    assert lines(out.read_text("utf-8")) == lines(expected)[:3]


def test_a_loaded_model_is_the_one_that_runs(save, rows, out, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(SHIPPED / "head-match", "default")  # A folder that bears a shipped name.
    model = retoma.load(Path("default"))
    monkeypatch.setattr("retoma._batch.tasks.load", pytest.fail)
    report = retoma.resolve_files(save(rows[:1]), out, model=model)
    assert report == retoma.JobReport(processed=1, skipped=0, errors=None)
    assert next(retoma.read(out)).chains == ()  # It links no pronoun.


@pytest.mark.parametrize(
    ("name", "options", "flags"),
    [("out.txt", {}, []), ("out.jsonl", {"chunk": 5, "all": True}, ["--chunk", 5, "--all"])],
)
def test_rewrites_are_those_of_the_command(cli, save, rows, tmp_path, name, options, flags):
    corpus = save(rows[:2])
    retoma.rewrite_files(corpus, tmp_path / name, **options)
    assert (tmp_path / name).read_bytes().decode() == cli("rewrite", corpus, *flags).out
    assert "A Ana riu." in (tmp_path / name).read_text("utf-8")


@pytest.mark.parametrize("function", [retoma.resolve_files, retoma.rewrite_files])
def test_bad_arguments(function, corpus, out):
    with pytest.raises(retoma.RetomaError, match="is an input, and is never overwritten"):
        function(corpus, corpus)
    wrong = {"inputs": [retoma.Document(text="")], "output": None, "workers": "2", "ray": True}
    for name, value in wrong.items():
        with pytest.raises(TypeError, match=f"{name} must be"):
            function(**{"inputs": corpus, "output": out, name: value})


def test_known_entities_and_their_file(save, rows, out, tmp_path):
    (known := tmp_path / "known.json").write_text('[{"name": "Ana", "id": "Q1"}]')
    retoma.resolve_files(save(rows[1:2]), out, entities=known)
    assert next(retoma.read(out)).chains[0].entity == "Q1"
    with pytest.raises(retoma.RetomaError, match="is an input"):
        retoma.resolve_files(save(rows[1:2]), known, entities=known)
