"""Web pages, PDFs, Word files, books and subtitles."""

import io
import json
import random
import warnings
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest

import retoma
from retoma import RetomaError, RetomaWarning

for library in ("mammoth", "pypdfium2", "selectolax", "srt", "webvtt"):
    pytest.importorskip(library)

pytestmark = pytest.mark.filterwarnings("error::retoma.RetomaWarning")

FILES = Path(__file__).parent / "documents"
NOTE = "São onze os ribeiros da serra."


def read(name):
    (doc,) = retoma.read(FILES / name)
    return doc


def place(doc, words):
    start = doc.text.index(words)
    return doc.locate(start, start + len(words))


def said(doc):
    assert all(doc.text[slice(*u.label)] == u.speaker for u in doc._utterances)
    return [(u.speaker, doc.text[slice(*u.speech)]) for u in doc._utterances]


@pytest.mark.parametrize(
    "name",
    [
        "chromium.pdf",
        "chromium-columns.pdf",
        "libreoffice.pdf",
        "libreoffice.docx",
        "libreoffice.epub",
    ],
)
def test_every_program_gives_the_same_paragraphs(name):
    story = read("story.html").text.split("\n\n")
    assert (story[0], story[5:7], len(story)) == ("A expedição", ["Uma rã azul", "Dois ovos"], 8)
    paragraphs = read(name).text.split("\n\n")
    assert [paragraph for paragraph in paragraphs if paragraph != NOTE] == story
    assert (NOTE in paragraphs) == name.startswith("libreoffice")


@pytest.mark.parametrize(
    "name", ["story.html", "chromium.pdf", "libreoffice.pdf", "libreoffice.docx"]
)
def test_headings(name):
    doc = read(name)
    assert place(doc, "O guia")["heading"] == "A expedição"
    assert place(doc, "O achado")["heading"] == place(doc, "Artur ficou")["heading"] == "O achado"


def test_a_sentence_across_two_pages():
    doc = read("libreoffice.pdf")
    assert place(doc, "tinha quase") == {"page": 1, "last_page": 2, "heading": "A expedição"}
    assert (place(doc, "quase cem")["page"], place(doc, NOTE)["page"]) == (2, 1)


def pdf_of(*pages):
    """Return a PDF with a line for each string, and a wider step for each None."""
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>",
    ]
    for lines in pages:
        shown = "".join("T* " if line is None else f"({line})' " for line in lines)
        content = f"BT /F 10 Tf 12 TL 70 780 Td {shown}ET"
        page = "<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>"
        objects.append(f"{page}/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(content)}>>stream\n{content}\nendstream")
    body = "".join(f"{n} 0 obj\n{item}\nendobj\n" for n, item in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>".encode("cp1252")


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        (["Conceição Figuei-", "redo saiu."], "Conceição Figueiredo saiu."),
        (["O guia disse-", "-lhe adeus."], "O guia disse-lhe adeus."),
        (["O guia disse-", "lhe adeus."], "O guia disse-\nlhe adeus."),
        (["Ela disse e dis-", "se bem."], "Ela disse e disse bem."),
        (["Um lança-chamas e outro lança-", "chamas."], "Um lança-chamas e outro lança-chamas."),
        (["A ponte Rio-", "Niterói."], "A ponte Rio-Niterói."),
    ],
)
def test_words_broken_at_a_lines_end(load, lines, text):
    assert load("a.pdf", pdf_of(lines))[0].text == text


def test_headers_recur_on_nearby_pages_and_stand_apart(load):
    pages = [
        [f"Diário, folha {n}", None, "Sim.", f"A página {word}."] for n, word in enumerate("abc")
    ]
    assert load("a.pdf", pdf_of(*pages))[0].text.split() == [
        word for page in pages for line in page[2:] for word in line.split()
    ]
    far = [["Sim.", None, "Um."], ["Dois."], ["Três."], ["Sim.", None, "Quatro."]]
    assert load("a.pdf", pdf_of(*far))[0].text.count("Sim.") == 2


PAGE = """<!DOCTYPE html><title>Jornal</title><script>var a = "<p>não</p>";</script>
<header><a href="/">Jornal</a> Assine já</header><nav>Início</nav>
<div class="layout has-sidebar"><ul><li><a href="/a">Mundo</a><li><a href="/b">Desporto</a></ul>
<h1>A <em>rã</em> azul</h1><p>A bi&oacute;loga
  <a href="/m">Marta</a>&nbsp;achou-a.<sup><a href="#n1">1</a></sup><!-- nada -->
<p hidden>Oculto<p style="display: none">Oculto<p>Um<br>dois<br><br>três, no <a href="#a5">5</a>
<div class="cookie-banner">Aceita?</div><table><tr><td>a<td>b</table></div>
<aside>Leia também</aside><footer>Contactos</footer>"""


@pytest.mark.parametrize("name", ["a.html", "a.htm", "a"])
def test_a_web_page_gives_its_prose(load, name):
    (doc,) = load(name, PAGE)
    assert doc.text == "A rã azul\n\nA bióloga Marta achou-a.\n\nUm\ndois\n\ntrês, no 5\n\na\n\nb"
    assert doc.locate(0, 1) == doc.locate(20, 25) == {"heading": "A rã azul"}
    assert load(name, PAGE, format="text")[0].text == PAGE


def test_main_is_the_whole_page_and_declares_its_codec(load):
    page = "<meta charset=iso-8859-15><div>Assine</div><main><header>5 €</header><p>Olá</main>"
    assert load("a.html", page.encode("iso8859_15"))[0].text == "5 €\n\nOlá"


def test_unclosed_tags_nest_deeply(load):
    assert load("a.html", "<font>a " * 5000)[0].text == " ".join("a" * 5000)


def test_a_page_with_no_prose_is_named(load):
    with pytest.warns(RetomaWarning, match=r"a\.html: holds no prose"):
        assert load("a.html", "<script>render()</script>")[0].text == ""


SRT = """1
00:00:01,000 --> 00:00:03,000
{\\an8}A Ana comprou
um livro ao...

2
00:00:03,500 --> 00:00:05,250
<i>...Rui.</i> Ela adorou-o.

3
00:00:05,500 --> 00:00:06,000
[música]

4
00:01:00,000 --> 00:01:02,000
- Já o leste?
- Ainda não.
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", ["a.srt", "a"])
def test_cues_join_into_sentences(load, name, newline):
    (doc,) = load(name, SRT.replace("\n", newline).encode("utf-8-sig"))
    assert (
        doc.text == "A Ana comprou um livro ao Rui. Ela adorou-o.\n\n- Já o leste?\n\n- Ainda não."
    )
    assert place(doc, "ao Rui") == {"start_time": 1.0, "end_time": 5.25}
    assert place(doc, "Ainda") == {"start_time": 60.0, "end_time": 62.0}


VTT = """WEBVTT

NOTE Revisto às 10:30.

abertura
00:01.000 --> 00:03.000 align:start
<v.alto Ana Lima>Eu comprei um livro

00:03.000 --> 00:04.000
<v Ana Lima>ao Rui &amp; à Inês.</v> <v Rui>Eu sei,

00:04.000 --> 00:05.000
eu vi.

00:05.000 --> 00:06.000
Ninguém respondeu.
"""


def test_a_voice_is_a_speaker(load):
    (doc,) = load("a.vtt", VTT)
    assert doc.text == (
        "Ana Lima: Eu comprei um livro ao Rui & à Inês.\n\n"
        "Rui: Eu sei, eu vi.\n\nNinguém respondeu."
    )
    assert said(doc) == [
        ("Ana Lima", "Eu comprei um livro ao Rui & à Inês."),
        ("Rui", "Eu sei, eu vi."),
    ]


def test_automatic_captions_say_each_line_once(load):
    cues = [" \na<00:00:00.500><c> Ana</c>", "a Ana\n ", "a Ana\nsaiu<00:00:02.500><c> cedo</c>"]
    body = "".join(f"\n00:0{n}.000 --> 00:0{n + 1}.000\n{cue}\n" for n, cue in enumerate(cues))
    assert load("a.vtt", f"WEBVTT\nKind: captions\n{body}")[0].text == "a Ana saiu cedo"


TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><title>Edição</title></teiHeader>
<text><body><pb n="7"/><div><head>Cena I</head><p>A <choice><sic>rãa</sic><corr>rã</corr></choice>
  can<fw>O TEATRO</fw>
  <pb n="8" break="no"/>
  tou<note>Nota.</note> alto.</p>
<sp><speaker>ANA.</speaker><l>Ouves?</l><l>É ela.</l></sp></div></body></text></TEI>"""


@pytest.mark.parametrize("name", ["a.xml", "a.tei", "a"])
def test_tei(load, name):
    (doc,) = load(name, TEI)
    assert doc.text == "Cena I\n\nA rã cantou alto.\n\nANA: Ouves?\nÉ ela."
    assert place(doc, "cantou") == {"page": 7, "last_page": 8, "heading": "Cena I"}
    assert said(doc) == [("ANA", "Ouves?\nÉ ela.")]


def test_a_tei_corpus(load):
    assert [doc.id for doc in load("a.xml", f"<teiCorpus>{TEI * 2}</teiCorpus>")] == ["a-1", "a-2"]


def changed(name, members):
    """Return an archive of ours with some members replaced, or left out for None."""
    with zipfile.ZipFile(FILES / name) as old:
        members = {member: old.read(member) for member in old.namelist()} | members
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new:
        for member, content in members.items():
            if content is not None:
                new.writestr(member, content)
    return data.getvalue()


CHAPTER = "OEBPS/sections/section0001.xhtml"


def test_an_epubs_empty_tags_and_printed_pages(load):
    chapter = (
        '<html><head><title/></head><body><h1>I</h1>Um <span epub:type="pagebreak" title="9"/>dois'
    )
    (doc,) = load("a.epub", changed("libreoffice.epub", {CHAPTER: chapter}))
    assert (doc.text, place(doc, "dois")) == (
        "I\n\nUm dois",
        {"page": 9, "last_page": 9, "heading": "I"},
    )


DRM = f'<encryption><e:CipherReference URI="{CHAPTER}"/></encryption>'


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", (FILES / "scanned.pdf").read_bytes(), "a scanned PDF.*OCR"),
        ("a.pdf", (FILES / "encrypted.pdf").read_bytes(), "an encrypted PDF.*password"),
        ("a.pdf", (FILES / "chromium.pdf").read_bytes()[:500], "a PDF that is damaged"),
        ("a.pdf", b"", "a PDF that is damaged"),
        ("a.docx", (FILES / "libreoffice.docx").read_bytes()[:-200], "a damaged DOCX"),
        ("a.docx", changed("libreoffice.docx", {"word/document.xml": "<w:doc"}), "a damaged DOCX"),
        ("a.docx", changed("libreoffice.docx", {"word/styles.xml": "<!DOCTYPE a>"}), ".*a DTD"),
        ("a.docx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "an encrypted Word"),
        ("a.epub", changed("libreoffice.epub", {CHAPTER: None}), "a damaged EPUB.*lacks"),
        ("a.epub", changed("libreoffice.epub", {"META-INF/encryption.xml": DRM}), ".*DRM"),
        ("a.srt", SRT.replace("03,500 -->", "03,5x0 -->"), "damaged"),
        ("a.srt", "Só prosa.", "damaged SRT"),
        ("a.vtt", VTT.replace("00:03.000 -->", "00:03 -->"), "damaged"),
        ("a.vtt", SRT, "damaged WebVTT"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_gets_its_cause(load, name, content, cause):
    with pytest.raises(RetomaError, match=rf"{name}(:\d+)?: {cause}"):
        load(name, content)


@pytest.mark.parametrize(("name", "member"), [("a.docx", "word/document.xml"), ("a.epub", CHAPTER)])
def test_the_limits_hold_for_what_a_zip_expands_to(load, monkeypatch, name, member):
    content = changed("libreoffice" + name[1:], {member: "<p>" + "a" * 10_000_001})
    with pytest.raises(RetomaError, match="longer than the limit"):
        load(name, content)
    monkeypatch.setattr("retoma._formats.documents.zipped.MAX_EXPANDED_BYTES", 1 << 20)
    with pytest.raises(RetomaError, match="expands to more than the limit"):
        load(name, content)


@pytest.mark.parametrize("name", ["a.pdf", "a.docx", "a.epub", "a.html", "a.srt", "a.vtt", "a.tei"])
def test_damage_gives_valid_offsets_or_a_clear_error(load, name):
    texts = {"a.html": PAGE, "a.srt": SRT, "a.vtt": VTT, "a.tei": TEI}
    whole = (
        texts[name].encode() if name in texts else (FILES / f"libreoffice{name[1:]}").read_bytes()
    )
    chance = random.Random(0)
    for _ in range(25):
        at = chance.randrange(len(whole))
        with suppress(RetomaError), warnings.catch_warnings(action="ignore"):
            for doc in load(name, whole[:at] + chance.randbytes(1) + whole[at + 1 :]):
                edges = [0, *(edge for p in doc.passages for edge in (p.start, p.end))]
                assert [*edges, len(doc.text)] == sorted([*edges, len(doc.text)])


def test_a_folder_is_read_past_a_bad_file(cli, tmp_path):
    (folder := tmp_path / "in").mkdir()
    (folder / "a.txt").write_text("A Ana saiu.")
    (folder / "a.pdf").write_bytes((FILES / "scanned.pdf").read_bytes())
    (folder / "b.srt").write_text(SRT, "utf-8")
    result = cli("resolve", folder, "--model", "fast", "--on-error", "skip")
    first, second = map(json.loads, result.out.splitlines())
    assert (result[0], first["id"], "a.pdf: a scanned PDF" in result.err) == (3, "a", True)
    assert second["passages"][0] == {"start": 0, "end": 25, "start_time": 1.0, "end_time": 3.0}


def test_without_the_extra(load, tmp_path, monkeypatch):
    monkeypatch.setattr("retoma._formats.documents.readers.find_spec", lambda _: None)
    with pytest.raises(RetomaError, match=r"a\.html: .*pip install 'retoma\[documents\]'"):
        load("a.html", PAGE)
    with pytest.raises(RetomaError, match=r"retoma\[documents\]"):
        retoma.read(tmp_path)
    (tmp_path / "a.txt").write_text("Olá", "utf-8")
    with pytest.warns(RetomaWarning, match=r"skipped a\.html.*retoma\[documents\]"):
        assert [doc.id for doc in retoma.read(tmp_path)] == ["a"]
