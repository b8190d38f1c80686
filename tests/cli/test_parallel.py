import json
import re
import shutil
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path

import pytest

import retoma

EXAMPLE = Path(__file__).parents[2] / "examples" / "parallel"
ENGLISH = "The judge read the report .\nShe signed it and thanked her team .\n"
PORTUGUESE = "A juíza leu o relatório .\nAssinou-o e agradeceu à sua equipe .\n"
PROJECTED = [["A juíza", "Assinou", "agradeceu", "sua"], ["o relatório", "o"]]
needs_torch = pytest.mark.skipif(not find_spec("torch"), reason="needs the train extra")


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write


def annotated(text, *chains):
    found = [[re.search(rf"\b{word}\b", text).span() for word in chain] for chain in chains]
    mentions = [{"mentions": [{"start": a, "end": b} for a, b in chain]} for chain in found]
    return json.dumps({"id": "a", "text": text, "chains": mentions})


def chains(result):
    assert result.code == 0, result.err
    return [[m["text"] for m in chain["mentions"]] for chain in json.loads(result.out)["chains"]]


def test_align_formats(cli, write):
    files = write("a.txt", "The house is red .\n\n"), write("b.txt", "A casa é vermelha .\n\n")
    assert cli("align", *files, "--pretokenized").out == "0-0 1-1 2-2 3-3 4-4\n\n"
    row = cli("align", *files, "-f", "tsv").out
    assert row == "The house is red .\tA casa é vermelha .\t0-0 1-1 2-2 3-3 4-4\n"
    row = json.loads(cli("align", *files, "-f", "jsonl").out)
    assert (row["target_words"][3], row["links"][3][:2]) == ("vermelha", [3, 3])
    first, *blank = map(
        json.loads, cli("align", *files, "--lines", "--level", "sentence").out.splitlines()
    )
    assert first.pop("score") > 0.5
    assert first == {"source": [0], "target": [0]}
    assert [(row["source"], row["target"]) for row in blank] == [([1], []), ([], [1])]


def test_align_refuses_what_does_not_match(cli, write):
    english = write("a.txt", ENGLISH)
    result = cli("align", english, write("b.txt", "Uma linha\n"), "--pretokenized")
    assert (result.code, result.out) == (1, "")
    assert "has 2 lines" in result.err
    result = cli("align", EXAMPLE / "en/bridge.txt", EXAMPLE / "pt/bakery.txt")
    assert (result.code, result.out) == (1, "")
    assert "not translations" in result.err


def test_pronouns_become_zeros_clitics_and_possessives(cli, write):
    source = annotated(ENGLISH, ["The judge", "She", "her"], ["the report", "it"])
    result = cli("project", write("a.jsonl", source), write("b.txt", PORTUGUESE))
    assert chains(result) == PROJECTED
    assert re.search(r"Positive pairs\n +made +3 .*\n +projected +3 .*\n +kept +3 ", result.err)


def test_the_chains_of_the_source_are_used_even_if_wrong(cli, write):
    source = write("a.jsonl", annotated(ENGLISH, ["The judge", "the report"]))
    assert chains(cli("project", source, write("b.txt", PORTUGUESE)))[0] == [
        "A juíza",
        "o relatório",
    ]


def test_his_becomes_dele_or_an_article(cli, write):
    text = "The boy lost his keys. Then Ana washed his face."
    source = json.loads(annotated(text, ["The boy", "his"]))
    source["chains"][0]["mentions"].append(
        {"start": text.rindex("his"), "end": text.rindex(" face")}
    )
    target = write("b.txt", "O menino perdeu as chaves. Depois a Ana lavou o rosto dele.")
    result = cli("project", write("a.jsonl", json.dumps(source)), target)
    assert chains(result) == [["O menino", "dele"]]
    assert "the possessive became an article" in result.err


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", ENGLISH, [["The judge", "She", "her"], ["the report", "it"]]),
        (
            "es",
            "La jueza leyó el informe. Lo firmó y agradeció a su equipo.",
            [["La jueza", "firmó", "agradeció", "su"], ["el informe", "Lo"]],
        ),
    ],
)
def test_from_portuguese(cli, write, language, text, expected):
    source = json.loads(annotated(PORTUGUESE, PROJECTED[0], ["o relatório"]))
    clitic = PORTUGUESE.index("-o") + 1
    source["chains"][1]["mentions"].append({"start": clitic, "end": clitic + 1})
    files = write("a.jsonl", json.dumps(source)), write("b.txt", text)
    flags = "--source-language", "pt", "--target-language", language
    assert chains(cli("project", *files, *flags)) == expected


def test_tmx(cli, write):
    units = "".join(
        f'<tu><tuv xml:lang="en-US"><seg>{a}</seg></tuv>'
        f'<tuv xml:lang="pt-BR"><seg>{b}</seg></tuv></tu>'
        for a, b in zip(ENGLISH.splitlines(), PORTUGUESE.splitlines(), strict=True)
    )
    alone = '<tu><tuv xml:lang="en"><seg>Alone</seg></tuv></tu>'
    result = cli("project", write("a.tmx", f"<tmx><body>{alone}{units}</body></tmx>"))
    assert chains(result) == PROJECTED
    assert "left out 1 units" in result.err


def test_links_from_another_aligner(cli, write):
    files = write("a.txt", ENGLISH), write("b.txt", PORTUGUESE)
    links = write("links", "0-0 1-1 2-2 3-3 4-4\n1-0 2-0 3-1 4-2 5-4 6-5\n")
    assert chains(cli("project", *files, "--alignments", links)) == PROJECTED
    padded = write("c.txt", PORTUGUESE + "\n \n"), write("more", links.read_text() + "\n")
    assert chains(cli("project", files[0], padded[0], "--alignments", padded[1])) == PROJECTED
    assert chains(cli("project", *files, "--alignments", write("none", "\n\n"))) == []
    for content, message in (
        ("0-0\n9-0\n", "bad:2: the link 9-0"),
        ("0:0\n\n", "bad:1: expected"),
        ("\n", "has 1 lines"),
    ):
        result = cli("project", *files, "--alignments", write("bad", content))
        assert result.code == 1
        assert message in result.err


def test_folders_name_what_is_left_out(cli, tmp_path):
    folder = shutil.copytree(EXAMPLE, tmp_path / "texts")
    (folder / "pt/bakery.txt").replace(folder / "pt/bridge.txt")
    result = cli("project", folder / "en", folder / "pt")
    assert [json.loads(line)["id"] for line in result.out.splitlines()] == ["factory", "fisherman"]
    assert "no partner of the same name: bakery" in result.err
    assert "bridge: left out" in result.err


@needs_torch
def test_train_resumes_after_a_kill_and_its_model_resolves(cli, tmp_path):
    model = tmp_path / "model"
    arguments = ["train", "--parallel", EXAMPLE / "en", EXAMPLE / "pt", "-o", model]
    with subprocess.Popen([sys.executable, "-m", "retoma", *arguments]) as first:
        while not any(model.glob("progress/*.safetensors")) and first.poll() is None:
            time.sleep(0.02)
        first.kill()
    assert "training has not finished" in cli("resolve", "-", "--model", model).err

    result = cli(*arguments)
    assert result.code == 0
    assert re.search("Resuming: [1-4] of 4 documents", result.err)
    assert len(list(model.iterdir())) == 4
    settings = json.loads((model / "ranker.json").read_text("utf-8"))
    assert (settings["version"], settings["trained_on"]["base"]) == (2, None)
    assert settings["trained_on"]["funnel"]["documents"] == {"projected": 4}
    found = chains(cli("resolve", EXAMPLE / "pt/bakery.txt", "--model", model))
    assert any({"Helena Prado", "Helena", "Ela"} <= set(chain) for chain in found)


@needs_torch
def test_train_from_a_base_keeps_what_it_knew(cli, write, tmp_path):
    files = write("a.txt", ENGLISH), write("b.txt", PORTUGUESE)
    assert cli("train", "--parallel", *files, "--base", "default", "-o", tmp_path / "m").code == 0
    doc = retoma.load(tmp_path / "m").resolve("A Ana comprou um livro. Ela adorou-o.")
    assert [m.text for m in doc.chains[0].mentions] == ["A Ana", "Ela"]


@needs_torch
def test_train_overwrites_nothing_of_the_user(cli, write, tmp_path):
    files = write("a.txt", ENGLISH), write("b.txt", PORTUGUESE)
    result = cli("train", "--parallel", *files, "-o", tmp_path)
    assert result.code == 1
    assert "no part of a model" in result.err
    assert sorted(tmp_path.iterdir()) == sorted(files)
