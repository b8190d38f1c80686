import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import retoma
from retoma._resolver import folder_of
from retoma._train import classic_pairs, classic_recipe

EXAMPLE = Path(__file__).parents[2] / "examples" / "parallel"
TEXT = "A juíza comprou um livro na feira. Ela leu o livro.".encode()


def stored(folder):
    return json.loads((folder / "classic.json").read_text("utf-8"))


@pytest.mark.parametrize("learner", ["ripper", "c4.5"])
@pytest.mark.parametrize(
    ("features", "chain"),
    [("souza", ["um livro", "o livro"]), ("cuevas-extended", ["A Lia", "Ela"])],
)
def test_either_learner_takes_either_set(cli, annotated, tmp_path, learner, features, chain):
    model = tmp_path / "model"
    parts = ["--features", features, "--learner", learner, "--clustering", "best-first"]
    assert cli("train", "--annotated", *annotated, *parts, "-o", model).code == 0
    assert [path.name for path in model.iterdir()] == ["classic.json"]
    assert stored(model)["trained_on"]["documents"] == 12
    assert f"learner {learner}, clustering best-first" in cli("rules", model).out
    doc = retoma.load(model).resolve("A Lia comprou um livro na feira. Ela leu o livro.")
    assert [[m.text for m in c.mentions] for c in doc.chains] == [chain]


def test_training_needs_no_pytorch(tmp_path):
    code = "import sys; sys.modules['torch'] = None; from retoma._cli.main import main; main()"
    arguments = ["train", "--parallel", EXAMPLE / "en", EXAMPLE / "pt", "--system", "souza"]
    subprocess.run(
        [sys.executable, "-c", code, *arguments, "--oversample", "-o", tmp_path], check=True
    )
    assert stored(tmp_path)["settings"]["oversample"]
    assert stored(tmp_path)["trained_on"]["positives"] > 0


def test_training_resumes(cli, annotated, tmp_path, monkeypatch):
    arguments = "train", "--annotated", annotated[0], "--system", "cuevas", "-o", tmp_path / "m"
    make, calls = classic_pairs._make, []

    def stop_at_the_third(*given):
        calls.append(given)
        return sys.exit(143) if len(calls) == 3 else make(*given)

    monkeypatch.setattr(classic_pairs, "_make", stop_at_the_third)
    assert cli(*arguments).code == 143
    assert "has not finished" in cli("rules", tmp_path / "m").err
    assert "Resuming: the pairs of 2 of 6" in cli(*arguments).err
    assert (len(calls), stored(tmp_path / "m")["trained_on"]["positives"]) == (7, 6)


def test_the_recipe_builds_both_models(tmp_path, monkeypatch):
    shutil.copytree(EXAMPLE, tmp_path / "parallel" / "example")
    monkeypatch.setattr(classic_recipe, "CORPORA", ("example",))
    classic_recipe.rebuild(tmp_path, tmp_path / "work", tmp_path)
    for name in "souza", "cuevas":
        assert stored(tmp_path / name)["settings"] == stored(folder_of(name))["settings"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("train --system souza -o OUT", "give either --parallel"),
        ("train --annotated FILE --parallel FILE -o OUT", "give either --parallel"),
        ("train --parallel FILE FILE FILE -o OUT", "takes SOURCE and TARGET"),
        ("train --annotated FILE --lines -o OUT", "go with --parallel"),
        ("train --annotated FILE --learner ripper -o OUT", "give --system"),
        ("train --annotated FILE --system soon -o OUT", "unknown system 'soon'"),
        ("train --annotated FILE --features x -o OUT", "unknown feature set 'x'"),
        ("train --annotated FILE --system souza --threshold nan -o OUT", "from 0 to 1"),
        ("train --annotated FILE --system souza --base default -o OUT", "--base is for a neural"),
        ("train --annotated FILE --base souza -o OUT", "souza is a classic model"),
        ("train --annotated FILE --system souza -o HERE", "holds a.jsonl"),
        ("train --annotated FILE --system souza -o FILE", "is a file"),
        ("train --parallel - - --system souza -o OUT", "no pairs"),
        ("features --annotated FILE -o FILE", "is an input"),
        ("features --annotated FILE --delimiter ; -o OUT", "for the format csv"),
        ("crossval --annotated FILE --system cuevas --by-document -o OUT", "need 10 documents"),
        ("crossval --arff FILE --learner ripper -o OUT", "a.jsonl:1: "),
        ("crossval --arff FILE", "needs --learner"),
        ("explain FILE --model default -o OUT", "neural model"),
    ],
)
def test_a_fault_is_one_line_and_loses_nothing(cli, annotated, tmp_path, arguments, message):
    before = {path: path.read_bytes() for path in annotated}
    names = {"FILE": annotated[0], "OUT": tmp_path / "out", "HERE": tmp_path}
    result = cli(*(names.get(word, word) for word in arguments.split()))
    assert (result.code, result.out) == (1, "")
    assert message in result.err.splitlines()[-1]
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "Upgrade retoma"),
        ('"version": 1,', '"version": 1', "classic.json:3: not valid JSON"),
        ("head_match = true", "head = true", "'head = true' is no test"),
        ('"counts": [', '"counts": [-', "needs counts"),
        ('"rules"', '"rulez"', "lacks the field 'rules'"),
        ('"closest-first"', '"any"', "unknown clustering"),
        ('"seed": 1', '"seed": []', "not a readable model"),
    ],
)
def test_an_edited_model_is_checked(cli, tmp_path, old, new, message):
    text = (folder_of("souza") / "classic.json").read_text("utf-8")
    (tmp_path / "classic.json").write_text(text.replace(old, new), "utf-8")
    result = cli("rules", tmp_path)
    assert (result.code, result.err.count("\n")) == (1, 1)
    assert message in result.err


def test_a_tree_prints_as_a_tree_or_as_rules(cli):
    tree, flat = (cli("rules", "cuevas", *more).out.splitlines()[3:] for more in ([], ["--flat"]))
    assert any(line.startswith("|  |  ") for line in tree)
    assert all(line.startswith("if ") for line in flat)
    assert len(flat) == sum("=>" in line for line in tree)


@pytest.mark.parametrize(
    "name", ["souza", "cuevas", "head-match", "hobbs", "lappin-leass", "mitkov"]
)
def test_every_link_is_explained(cli, name):
    lines = cli("explain", "-", "--model", name, "-f", "jsonl", stdin=TEXT).out.splitlines()
    (record,) = map(json.loads, lines)
    (chain,) = json.loads(cli("resolve", "-", "--model", name, stdin=TEXT).out)["chains"]
    first, second = chain["mentions"]
    assert [record[side]["start"] for side in ("antecedent", "anaphor")] == [
        first["start"],
        second["start"],
    ]
    assert record["score"] == second["score"]
    assert record["features"]
    if name not in ("lappin-leass", "mitkov"):  # Their rule is a sum.
        assert record["rule"] in cli("rules", name, "--flat").out


def test_explain_shows_rejected_pairs(cli):
    out = cli(
        "explain", "-", "--model", "souza", "--mention", "o livro", "--rejected", stdin=TEXT
    ).out
    assert out.startswith("stdin: «o livro» at 43\n  not linked to «na feira» at 25")
    assert "\n  linked to «um livro» at 16" in out
    assert "  not linked to «A juíza» at 0" in out
    assert out.count("head_match=") == 3


def test_exported_pairs_give_the_same_tables(cli, annotated, tmp_path):
    arff, sheet = tmp_path / "pairs.arff", tmp_path / "pairs.csv"
    assert cli("features", "--annotated", *annotated, "--texts", "-o", arff).code == 0
    assert cli("features", "--annotated", *annotated, "-o", sheet).code == 0
    rows = list(csv.DictReader(sheet.read_text("utf-8").splitlines()))
    assert (rows[0]["document"], rows[0]["coref"]) == ('\'="Ana"', "C")

    how = "--system", "souza", "--by-document", "--ablation"
    direct = json.loads(cli("crossval", "--annotated", *annotated, *how, "-f", "json").out)
    assert sum(map(sum, direct["confusion"])) == len(rows)
    assert (direct["classes"]["C"]["f"], len(direct["without"])) == (1, 12)
    assert json.loads(cli("crossval", "--arff", arff, *how, "-f", "json").out) == direct
    text = cli("crossval", "--arff", arff, *how).out
    assert all(title in text for title in ("Precision", "as NC", "Without", "word_overlap"))
    assert len(list(tmp_path.iterdir())) == 4  # No model is left.


def test_weka_learns_from_an_export(cli, annotated, tmp_path, weka):
    path = tmp_path / "pairs.arff"
    assert (
        cli("features", "--annotated", *annotated, "--features", "cuevas-all", "-o", path).code == 0
    )
    report = subprocess.check_output([*weka, "weka.classifiers.trees.J48", "-t", path], text=True)
    assert "Stratified cross-validation" in report
