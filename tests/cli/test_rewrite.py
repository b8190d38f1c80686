import json

import pytest

TEXT = "O juiz chegou.\r\nTodos gostam dele."
REWRITTEN = "O juiz chegou.\r\nTodos gostam do juiz."


@pytest.fixture
def chains(tmp_path):
    mentions = [{"start": 0, "end": 6}, {"start": 29, "end": 33}]
    record = {"id": "a", "text": TEXT, "chains": [{"mentions": mentions}], "year": 2020}
    (path := tmp_path / "a.jsonl").write_text(json.dumps(record))
    return path


def test_text_comes_out_as_it_went_in_but_for_the_edits(cli, chains):
    assert cli("rewrite", chains, "--use-chains") == (0, REWRITTEN, "")


def test_jsonl(cli, chains, tmp_path):
    assert cli("rewrite", chains, "--use-chains", "-o", tmp_path / "out.jsonl").code == 0
    edit = {"start": 29, "end": 33, "text": "dele", "kind": "pronoun", "chain": 0, "score": None}
    edit |= {"rewritten_start": 29, "rewritten_end": 36, "rewritten": "do juiz"}
    assert json.loads((tmp_path / "out.jsonl").read_text()) == {
        "version": 1,
        "id": "a",
        "text": TEXT,
        "rewritten": REWRITTEN,
        "edits": [edit],
        "year": 2020,
    }


def test_a_line_for_each_chunk(cli, chains):
    _, second = map(
        json.loads, cli("rewrite", chains, "--use-chains", "--chunk", 4).out.splitlines()
    )
    assert (second["chunk"], second["start"], second["end"]) == (1, 16, 34)
    assert second["rewritten"] == "Todos gostam do juiz."
    assert second["entities"] == [{"id": 0, "label": "o juiz", "type": None}]
    assert second["edits"][0]["start"] == 13


def test_chains_from_a_tokenised_file(cli, chains):
    conllu = cli("convert", chains, "-f", "conllu").out.encode()
    out = cli("rewrite", "-", "--from", "conllu", "--use-chains", stdin=conllu).out
    assert out.split() == REWRITTEN.split()


def test_raw_text_is_resolved(cli):
    text = "A bióloga Marta Queiroz achou um fóssil. Ela estudava a região havia dez anos.\n"
    out = cli("rewrite", "-", stdin=text.encode("cp1252")).out
    assert out == text.replace("Ela", "Marta Queiroz")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--language", "en"], "only Portuguese"),
        (["--format", "conllu"], "choose from text, jsonl"),
        (["--kinds", "verb"], "choose from pronoun"),
        (["--use-chains", "--from", "text"], "holds no chains"),
    ],
)
def test_refusals(cli, chains, arguments, message):
    code, out, err = cli("rewrite", chains, *arguments)
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert message in err


def test_the_input_is_never_overwritten(cli, chains):
    before = chains.read_bytes()
    assert "is an input" in cli("rewrite", chains, "-o", chains).err
    assert chains.read_bytes() == before


def test_known_entities_give_the_names(cli, tmp_path, chains):
    cast = tmp_path / "cast.csv"
    cast.write_text("name,aliases,gender\nMarta Sofia Queiroz,Marta,f\n")
    text = b"A Marta achou um osso. Ela estudava a serra havia dez anos."
    out = cli("rewrite", "-", "--entities", cast, stdin=text).out
    assert out == text.decode().replace("Ela", "A Marta Sofia Queiroz")
    assert "is an input" in cli("rewrite", chains, "--entities", cast, "-o", cast, "-f", "text").err
    assert "comes with its chains" in cli("rewrite", chains, "--entities", cast, "--use-chains").err


def test_quotations_can_be_left_alone(cli, chains):
    text = "O juiz chegou.\n“Todos gostam dele.”"
    chains.write_text(json.dumps(json.loads(chains.read_text()) | {"text": text}))
    assert cli("rewrite", chains, "--use-chains").out == text.replace("dele", "do juiz")
    assert cli("rewrite", chains, "--use-chains", "--no-quotes").out == text


def test_a_chunk_has_its_heading(cli, tmp_path):
    pytest.importorskip("selectolax")
    (page := tmp_path / "a.html").write_text("<h1>Fósseis</h1><p>Choveu muito.</p>", "utf-8")
    (record,) = map(json.loads, cli("rewrite", page, "--chunk", 50).out.splitlines())
    assert (record["heading"], "page" in record) == ("Fósseis", False)
