"""Inline XML, Corref-PT XML, TMX and MMAX."""

import pytest

import retoma
from retoma import Document, RetomaError, RetomaWarning


def test_inline_xml_with_no_root(load, dump, samples, texts):
    (doc,) = load("a.xml")
    assert doc.text == "O irmão de\nInês e ela ."
    assert texts(doc) == [["O irmão de\nInês"], ["Inês", "ela"]]
    assert f'<doc id="a">{samples["a.xml"]}</doc>' in dump(doc, "xml")


def test_markup_in_a_text_stays_text(load, dump):
    doc = Document(text='<NP NO="0">&amp;]]>\r\n', id='"a"\n<b>')
    assert load("a.xml", dump(doc, "xml")) == [doc]


def test_control_characters_become_spaces(load, dump):
    with pytest.warns(RetomaWarning, match="control characters"):
        assert load("a.xml", dump(Document(text="a\x0cb"), "xml"))[0].text == "a b"


@pytest.mark.parametrize(
    ("content", "message"),
    [('<corpus version="2"/>', "version 2 is newer"), ("<html><p>a</p></html>", "holds no <doc>")],
)
def test_other_xml_is_refused(load, content, message):
    with pytest.raises(RetomaError, match=message):
        load("a.xml", content)


def test_corref_pt(load, texts):
    (doc,) = load("corref.xml")
    assert (doc.text, texts(doc)) == ("O cão\nEle água", [["O cão", "Ele"], ["água"]])
    assert doc.chains[0].mentions[0].head == (2, 5)


def test_tmx(load):
    unit = (
        '<tuv xml:lang="en"><seg>Hi</seg></tuv><tuv xml:lang="pt-BR"><seg>Oi<ph>x</ph></seg></tuv>'
    )
    found = load("a.tmx", f"<tmx><body><tu>{unit}</tu><tu>{unit}</tu></body></tmx>")
    assert [(d.id, d.language, d.text) for d in found] == [
        ("a.en", "en", "Hi\nHi\n"),
        ("a.pt-BR", "pt", "Oi\nOi\n"),
    ]


WORDS = "".join(f'<word id="w{i}">{w}</word>' for i, w in enumerate(["Zé", "e", "Ana", "Eles"]))
MARKABLES = """<markables>
<markable span="w2,w0" {0}="set_1"/>
<markable span="w3" {0}="set_1"/>
<markable span="w0..w1" {0}="empty"/><markable span="w2" {0}="empty"/>
</markables>"""
PROJECTS = {
    "d.mmax": {
        "d.mmax": "<mmax_project><words>w.xml</words></mmax_project>",
        "common_paths.xml": "<paths><basedata_path>B/</basedata_path>"
        '<markable_path>M/</markable_path><level name="coref">$_c.xml</level>'
        '<level name="sentence">$_s.xml</level></paths>',
        "B/w.xml": f'<!DOCTYPE words SYSTEM "words.dtd"><words>{WORDS}</words>',
        "M/d_s.xml": '<markables><markable span="w0..w2"/></markables>',
        "M/d_c.xml": MARKABLES.format("coref_class"),
    },
    "d.txt.anno": {
        "d.txt.anno": "words ./d.txt.words.xml",
        "d.txt": "Zé e Ana. Eles",
        "d.txt.words.xml": f"<words>{WORDS}</words>",
        "d.txt.chunks.xml": '<text><paragraph><sentence span="w0..w2"/></paragraph></text>',
        "d.txt.markables.xml": MARKABLES.format("member"),
    },
}


@pytest.mark.parametrize("project", PROJECTS)
@pytest.mark.filterwarnings("ignore:.*read as Windows-1252")
def test_mmax(tmp_path, texts, project):
    for name, content in PROJECTS[project].items():
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(content, encoding="cp1252")
    (doc,) = retoma.read(tmp_path)
    assert list(retoma.read(tmp_path / project)) == [doc]
    assert (doc.id, doc.text) == ("d", "Zé e Ana\nEles")
    assert texts(doc) == [["Zé Ana", "Eles"], ["Zé e"], ["Ana"]]
    path.write_text(content.replace("w3", "w9"))
    with pytest.raises(RetomaError, match=rf"{path.name}:3: the span 'w9' lies outside the words"):
        list(retoma.read(tmp_path))
