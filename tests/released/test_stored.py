"""What users stored with release d5b2f21 opens, whole. `record.py` made the files."""

import json
import shutil
from pathlib import Path

import pytest

import retoma
from retoma._batch import identity

STORED = Path(__file__).parent / "stored"
AS_READ = json.loads((STORED / "as-read.json").read_bytes())


def without_additions(new, old):
    """Leave out of `new` the fields that `old` did not have, at any depth."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {name: without_additions(new[name], old[name]) for name in new if name in old}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(without_additions, new, old))
    return new


def records(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", AS_READ)
def test_a_file_reads_as_it_did(record, name):
    if name.endswith(".parquet"):
        pytest.importorskip("pyarrow")
    documents = [record.public(doc) for doc in retoma.read(STORED / name)]
    assert without_additions(documents, AS_READ[name]) == AS_READ[name]
    assert all(doc["chains"] for doc in documents)


def test_json_is_written_back_whole(cli, tmp_path):
    assert cli("convert", STORED / "chains.jsonl", "-o", tmp_path / "new.jsonl").err == ""
    old = records(STORED / "chains.jsonl")
    assert without_additions(records(tmp_path / "new.jsonl"), old) == old


@pytest.mark.parametrize("system", ["souza", "cuevas"])
def test_a_classic_model_keeps_its_rules(cli, monkeypatch, system):
    monkeypatch.chdir(STORED)
    assert cli("rules", f"./{system}").out == Path(f"{system}-rules.txt").read_text("utf-8")
    doc = retoma.resolve("A Ana saiu. A Ana riu. Ela voltou.", model=STORED / system)
    assert doc.sentences


@pytest.mark.parametrize("job", ["resolve", "conllu", "rewrite"])
def test_a_job_finishes_after_the_weights_change(cli, record, monkeypatch, tmp_path, job):
    _, source, *_, output = arguments = record.JOBS[job]
    monkeypatch.chdir(tmp_path)
    shutil.copy(STORED / source, source)
    shutil.copytree(STORED / f"{job}-job", f".{output}.progress")
    monkeypatch.setattr(identity, "model_digest", lambda _: "of other weights")
    code, _, err = cli(*arguments, "--resume")
    assert (code, "resuming after 2 documents" in err) == (0, True), err
    assert (err.count("warning"), err.count("the model default has changed")) == (1, 1)

    (finished,) = STORED.glob(f"{job}-finished.*")
    if job == "conllu":
        new, old = (list(map(record.public, retoma.read(path))) for path in (output, finished))
    else:
        new, old = records(Path(output)), records(finished)
    kept = sum(row["id"] != "c" for row in old)
    assert without_additions(new[:kept], old[:kept]) == old[:kept]
    assert {row["id"] for row in new[kept:]} == {"c"}
