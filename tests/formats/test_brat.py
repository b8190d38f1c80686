from dataclasses import replace

import pytest

import retoma
from retoma import Chain, Document, Mention, RetomaError, RetomaWarning

pytestmark = pytest.mark.filterwarnings("error::retoma.RetomaWarning")

TEXT = "😀 Ana\r\nLima e o Rui saíram. Eles viram-na."


def mention(words, **fields):
    start = TEXT.rindex(words)
    return Mention(start=start, end=start + len(words), text=words, **fields)


DOC = Document(
    text=TEXT,
    id="a",
    chains=(
        Chain(id=0, label="Ana", type="person", mentions=(mention("Ana\r\nLima"), mention("na"))),
        Chain(id=1, mentions=(mention("o Rui", kind="name"),)),
        Chain(id=2, parts=(0, 1), mentions=(mention("Eles"),)),
    ),
)


def test_the_written_form(tmp_path):
    retoma.write(DOC, tmp_path / "out", format="brat")
    assert (tmp_path / "out/a.txt").read_bytes() == TEXT.encode()
    assert (tmp_path / "out/a.ann").read_text("utf-8").splitlines() == [
        "T1\tperson 2 5;7 11\tAna Lima",
        "#1\tAnnotatorNotes T1\tAna",
        "T2\tperson 39 41\tna",
        "*\tCoreference T1 T2",
        "T3\tMention 14 19\to Rui",
        "A3\tKind T3 name",
        "T4\tMention 28 32\tEles",
        "R1\tSplitAnte Arg1:T4 Arg2:T1",
        "R2\tSplitAnte Arg1:T4 Arg2:T3",
    ]
    assert "\nperson\n" in (tmp_path / "out/annotation.conf").read_text("utf-8")


def test_a_folder_comes_back(tmp_path):
    gapped = Mention(start=2, end=19, text="Ana Rui", spans=((2, 5), (16, 19)))
    documents = [
        DOC,
        Document(text=TEXT, id="b", chains=(Chain(id=0, mentions=(gapped,)),)),
        Document(text="Nada.", id="c"),
    ]
    for _ in range(2):
        retoma.write(documents, tmp_path / "out", format="brat")
    assert list(retoma.read(tmp_path / "out")) == documents


def test_ids_cannot_leave_the_folder_or_clash(tmp_path):
    with pytest.warns(RetomaWarning, match="ids that cannot be the names of files"):
        retoma.write(
            [replace(DOC, id=id) for id in ("../a", "b", "B")], tmp_path / "out", format="brat"
        )
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    assert [doc.id for doc in retoma.read(tmp_path / "out")] == ["B-3", "_._a", "b"]


def test_other_peoples_relations(load, tmp_path, texts):
    (tmp_path / "a.txt").write_text("Ana viu Rui. Ela riu e ela saiu.", "utf-8")
    lines = [
        "R1\tCoreference Arg1:T4 Arg2:T3\t",
        "T1\tPER 0 3\tAna",
        "T2\tPER 8 11\tRui",
        "T3\tPRON 13 16\tEla",
        "T4\tPRON 23 26\tela",
        "R2\tAnáfora Anaphor:T3 Antecedent:T1",
        "R3\tKnows Arg1:T1 Arg2:T2",
    ]
    with pytest.warns(RetomaWarning, match="were ignored: Knows"):
        (doc,) = load("a.ann", "\r\n".join(lines))
    assert (texts(doc), doc.chains[0].type) == ([["Ana", "Ela", "ela"], ["Rui"]], "PER")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("T2\tPER 4 99\tRui", "offsets 4–99"),
        ("T2\tPER 3 6\tviu", "T2 is 'viu', but the text there is ' vi'"),
        ("T1\tPER 4 7\tviu", "expected a new id"),
        ("*\tCoreference T1 T9", "there is no mention T9"),
        ("T2 PER 4 7 viu", "expected an id, a tab"),
    ],
)
def test_a_fault_has_its_line(load, tmp_path, line, cause):
    (tmp_path / "a.txt").write_text("Ana viu Rui.", "utf-8")
    with pytest.raises(RetomaError, match=rf"a\.ann:2: {cause}"):
        load("a.ann", f"T1\tPER 0 3\tAna\n{line}\n")


def test_the_command_never_overwrites_inputs_or_other_files(cli, tmp_path):
    retoma.write(DOC, saved := tmp_path / "a.jsonl")
    assert cli("convert", saved, "-f", "brat", "-o", tmp_path / "out") == (0, "", "")
    assert list(retoma.read(tmp_path / "out")) == [DOC]
    assert (
        "holds inputs" in cli("convert", tmp_path / "out", "-f", "brat", "-o", tmp_path / "out").err
    )
    with pytest.raises(RetomaError, match="holds other files"):
        retoma.write(DOC, tmp_path, format="brat")
    assert "-o FOLDER" in cli("convert", saved, "-f", "brat").err
