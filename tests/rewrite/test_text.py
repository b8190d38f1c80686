"""What surrounds the edits: offsets, layout, Markdown and chunks."""

import textwrap
import time
import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import retoma
from retoma._rewrite.markdown import prose

OPENING = "{A médica} escreveu {2:um relatório técnico}."
SENTENCES = [
    "{Ela} vai publicá-{2:lo} amanhã.",
    "Não {2:o} {mostrou} a ninguém.",
    "A lei foi citada por {ela} em {2:suas} páginas.",
    "{Leu}-{2:o} à noite 🙂.",
    "Os colegas deram-{lhe} razão.",
    "Choveu muito.",
]


def check(part):
    """The edits, and only they, lead from one text to the other."""
    old = new = 0
    for edit in part.edits:
        assert old <= edit.start
        assert part.text[old : edit.start] == part.rewritten[new : edit.rewritten_start]
        assert part.text[edit.start : edit.end] == edit.text != edit.rewritten
        assert part.rewritten[edit.rewritten_start : edit.rewritten_end] == edit.rewritten
        old, new = edit.end, edit.rewritten_end
    assert part.text[old:] == part.rewritten[new:]


@settings(max_examples=25)
@given(
    st.lists(st.tuples(st.sampled_from([" ", "\r\n", "\n\n", "\n- "]), st.sampled_from(SENTENCES))),
    st.sampled_from(["NFC", "NFD"]),
    st.booleans(),
    st.integers(1, 30),
)
def test_offsets_hold_on_both_sides(marked, sentences, form, every, size):
    source = unicodedata.normalize(form, OPENING + "".join(map("".join, sentences)))
    result = retoma.rewrite(marked(source), all=every, chunk=size)
    for part in (result, *result.chunks):
        check(part)
    assert all(result.text[c.start : c.end] == c.text for c in result.chunks)
    assert " ".join(c.rewritten for c in result.chunks).split() == result.rewritten.split()


@pytest.mark.parametrize(
    "save",
    [
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: textwrap.fill(text, 31, break_on_hyphens=False).replace("\n", "\r\n"),
        lambda text: "\t" + text.replace(". ", ".\n\n\t"),
        lambda text: "    " + text.replace(". ", ".\n    "),
    ],
)
def test_a_file_as_saved_reads_like_a_clean_one(marked, save):
    source = " ".join([OPENING, *SENTENCES])
    clean, saved = (retoma.rewrite(marked(text)) for text in (source, save(source)))
    check(saved)
    assert len(clean.edits) == 9
    assert unicodedata.normalize("NFC", saved.rewritten).split() == clean.rewritten.split()


@pytest.mark.parametrize(
    "markup",
    [
        "```\n{Ela} caiu.\n```",
        "~~~py\r\n{Ela} caiu.\r\n~~~",
        "    {Ela} caiu.",
        "- Item.\n\n  ```\n  {Ela} caiu.\n  ```",
        "Rui escreveu `gosto {dela}` no quadro.",
        "Rui escreveu <code>gosto {dela}</code> no quadro.",
        'Veja [o texto](leis/{ela} "gosto {dela}").',
        "Veja https://exemplo.test/{ela} hoje.",
        "Rui gosta [{dela}].\n\n[{dela}]: leis/{ela}",
        "<!-- {Ela} caiu. -->",
        "Veja /leis/{ela}/a.txt, @{ela} e #{ela}.",
        "Vale ${ela} + 1$ ou\n$$\n{ela} = 1\n$$",
        "Veja a nota[^{ela}].",
        "Rui gosta da *{sua}* capa.",
    ],
)
def test_code_and_link_targets_are_never_edited(marked, markup):
    result = retoma.rewrite(marked(f"{{A lei}} passou.\n\n{markup}\n\n{{Ela}} vale."), all=True)
    assert [(edit.start, edit.rewritten) for edit in result.edits] == [
        (len(result.text) - 9, "A lei")
    ]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("## {Ela} vale", "## A lei vale"),
        ("> {Ela} vale.\n> - Gosto {dela}.", "> A lei vale.\n> - Gosto da lei."),
        ("Com R$ 5, Rui gosta {dela} e de US$ 9.", "Com R$ 5, Rui gosta da lei e de US$ 9."),
        ("[^1]: {Ela} vale muito.", "[^1]: A lei vale muito."),
        ("Gosto **{dela}**.", "Gosto **da lei**."),
        ("Leia [um texto sobre {ela}](ela.md).", "Leia [um texto sobre a lei](ela.md)."),
        ("{Seu} **texto** é curto.", "O **texto da lei** é curto."),
        (
            "| Ontem | Hoje |\n|:--|--:|\n| {Ela} caiu. | Gosto {dela}. |",
            "| Ontem | Hoje |\n|:--|--:|\n| A lei caiu. | Gosto da lei. |",
        ),
    ],
)
def test_prose_inside_markup_is_edited(marked, source, expected):
    result = retoma.rewrite(marked(f"{{A lei}} passou.\n\n{source}"))
    assert result.rewritten == f"A lei passou.\n\n{expected}"
    assert not any(set(edit.text) & set("*|[]>#") for edit in result.edits)


def test_an_antecedent_leaves_its_markup_behind(marked):
    doc = marked("Rui leu {um [relatório](a.md) **anual**}. Ana gostou {dele}.")
    assert retoma.rewrite(doc).rewritten.endswith("Ana gostou do relatório anual.")


@given(st.text("ab .\n\r\t#>-*_`|[]()<\\:~=1\0\u2028", max_size=60))
def test_hiding_markup_keeps_every_offset(text):
    assert len(prose(text)) == len(text)


@pytest.mark.parametrize("text", ["Um.\nDois.\n", "Um.\r\n\r\nDois.", "\nUm.\n\n\n", "a_b [sic]"])
def test_plain_text_is_its_own_prose(text):
    assert prose(text) == text


def test_chunks_stand_alone(marked):
    doc = marked("{Ana Reis} abriu {2:uma loja}. Choveu. {Ela} vende pão.\n\n{2:Sua} porta é azul.")
    chunks = retoma.rewrite(doc, chunk=6).chunks
    assert [(c.start, c.end, c.rewritten, [e.label for e in c.entities]) for c in chunks] == [
        (0, 32, "Ana Reis abriu uma loja. Choveu.", ["Ana Reis", "a loja"]),
        (33, 47, "Ana Reis vende pão.", ["Ana Reis"]),
        (49, 66, "A porta da loja é azul.", ["a loja"]),
    ]


def test_the_labels_of_a_chunk_hold_no_anaphor(marked):
    doc = marked("{Ana} viu {2:o pai {dela}}. {2:Ele} riu.")
    labels = {1: "a Ana", 2: "o pai dela"}
    doc = replace(doc, chains=tuple(replace(c, label=labels[c.id]) for c in doc.chains))
    entities = retoma.rewrite(doc, chunk=5).chunks[0].entities
    assert [entity.label for entity in entities] == ["a Ana", "o pai de Ana"]


def test_a_chunk_never_ends_inside_markup():
    parts = ["**Chove hoje. Faz frio lá fora.**", "| Um. Dois. | Três |\n|--|--|\n| a | b |"]
    parts += ["# Notas\n\nVeja [isto aqui. E mais isto](a.md) agora.\n\n```\nx = 1\n\ny = 2\n```"]
    doc = retoma.Document(text="\n\n".join(parts), model="none")
    assert [chunk.text for chunk in retoma.rewrite(doc, chunk=1).chunks] == parts


def test_a_chunk_says_where_it_came_from(marked):
    doc = marked("{O juiz} chegou cedo. {Ele} leu os autos todos.")
    passages = (
        retoma.Passage(start=0, end=27, page=3, heading="Factos"),
        retoma.Passage(start=28, end=43, page=4, heading="Factos", start_time=1.5, end_time=4),
    )
    chunks = retoma.rewrite(replace(doc, passages=passages), chunk=4).chunks
    assert [(c.page, c.last_page, c.heading, c.start_time, c.end_time) for c in chunks] == [
        (3, 3, "Factos", None, None),
        (3, 4, "Factos", 1.5, 4),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Ana saiu.\n\n~~~~~~~~\n\nEla voltou.\n",
        "Ana saiu.\n\n~~~\n\nEla voltou.\n\n~~~\n\nFim.",
        "Título\n~~~~~~\nEla voltou.\n\nOutro\n~~~~~~\nFim.",
        "Ana saiu.\n\n```\nEla voltou.",
        "Ana disse que x <y era certo. Ela voltou. Rui disse que z> 2.",
        "Ana saiu.\n\n<!-- Ela voltou.",
        "Bebeu um copo d`água. Ela voltou. Viu o anel d`ouro.",
        "Capítulo um.\n\n    Ela voltou para casa.\n\nFim.",
        "# Capítulo um\n\n\tEla voltou para a casa\nonde nasceu.",
        "Ana saiu.\r\n\r\n\tEla voltou\r\n\r\n\tFim.",
    ],
)
def test_prose_is_not_taken_for_code(text):
    assert "Ela voltou" in prose(text)


@pytest.mark.parametrize(
    "code",
    [
        "    ela = ler(dela)",
        "    pip install ela",
        "    # Ela lê o arquivo.",
        "~~~\nela\n\n~~~",
        "```py\nela",
        '<p>\n<a hidden href="ela">',
        "Veja <input disabled name=ela> e <ela@exemplo.test>.",
    ],
)
def test_code_is_not_taken_for_prose(code):
    assert "ela" not in prose(f"Um exemplo.\n\nOutro.\n\n{code}").lower()


def test_a_text_that_is_mostly_code_gets_a_warning():
    text = "```texto\n" + "A Ana comprou um livro. Ela adorou-o.\n" * 3 + "```\nFim."
    with pytest.warns(retoma.RetomaWarning, match="most of document '' reads as Markdown code"):
        assert retoma.rewrite(text).edits == ()


@pytest.mark.parametrize("opener", ["a <!-- ", "a <code> ", "<a b=c ", "/..", "[a](", "~~~ a\n"])
def test_unclosed_markup_takes_linear_time(opener):
    started = time.process_time()
    prose("a " + opener * 20_000 + "\n\n-->")
    assert time.process_time() - started < 3
