import re
from dataclasses import replace

import pytest
import udapi

from retoma import Chain, Document, Mention, RetomaError, RetomaWarning
from retoma._formats.portuguese import split_token


def entities(written):
    doc = udapi.Document()
    doc.from_conllu_string(written)
    return [
        [(" ".join(w.form for w in m.words), m.head.form) for m in entity.mentions]
        for entity in doc.coref_entities
    ]


def test_words_and_chains(load, texts):
    (doc,) = load("a.conllu")
    assert (doc.id, doc.text) == ("ana", "A Ana gostou do livro. Tinha-o lido e dar-lhe-á fim.")
    assert texts(doc) == [["A Ana", "Tinha"], ["do livro", "o", "lhe"], ["fim"]]
    assert [chain.type for chain in doc.chains] == ["person", "object", "event"]
    assert [(m.head, m.kind) for m in doc.chains[0].mentions] == [
        ((2, 5), None),
        ((23, 28), "zero"),
    ]
    de, o = doc.sentences[0].words[3:5]
    assert (de.start, de.end) == (o.start, o.end) == o.token == (13, 15)
    assert (o.lemma, o.upos, o.head, o.deprel) == ("o", "DET", 5, "det")


@pytest.mark.parametrize(
    ("token", "forms", "pieces"),
    [
        ("ao", "a o", "ao ao"),
        ("dele", "de ele", "dele dele"),
        ("vê-lo", "ver o", "vê lo"),
        ("dir-lhe-ei", "direi lhe", "dir lhe"),
        ("far-se-a\u0301", "fará se", "far se"),
        ("dar- -lhe", "dar lhe", "dar lhe"),
        ("auto-excluiu-se", "auto-excluiu se", "auto-excluiu se"),
        ("deu-lho", "deu lhe o", "deu lho lho"),
        ("DÁ-SE-LHE", "DÁ SE LHE", "DÁ SE LHE"),
        ("dárselo", "dar se lo", "dár se lo"),
        ("it's", "it 's", "it 's"),
    ],
)
def test_the_words_of_a_token(token, forms, pieces):
    assert [token[start:end] for start, end in split_token(token, forms.split())] == pieces.split()


def test_unchanged_chains_are_written_back_byte_for_byte(load, dump, samples):
    valid = re.sub(r"(?m)^(\d+\t.*\t(\d+)\t(\w+)\t)_", r"\1\2:\3", samples["a.conllu"])
    assert dump(load("a.conllu", valid), "conllu") == valid


def test_new_chains_change_only_coreference_and_empty_nodes(load, dump, samples):
    (doc,), (bare,) = load("a.conllu"), load("a.conllu", chains=False)
    zero = Mention(start=38, end=41, text="dar", kind="zero")
    ana = replace(doc.chains[0], mentions=(*doc.chains[0].mentions, zero))
    written = dump(replace(bare, chains=(ana, doc.chains[1])), "conllu")
    assert entities(written) == [
        [("A Ana", "Ana"), ("_", "_"), ("_", "_")],
        [("o livro", "livro"), ("o", "o"), ("lhe", "lhe")],
    ]

    def without_chains(text):
        text = re.sub(r"(?m)^(\d+\t.*\t(\d+)\t(\w+)\t)\2:\3", r"\1_", text)
        return re.sub(r"\t\n", "\t_\n", re.sub(r"(Entity|Bridge)=[^|\n]*\|?", "", text))

    added = "4.1\t_\t_\tPRON\t_\t_\t_\t_\t5:nsubj\t_\n5-6"
    assert without_chains(written) == without_chains(samples["a.conllu"]).replace("5-6", added)


def test_ignored_chains_do_not_come_back(load, dump):
    assert entities(dump(load("a.conllu", chains=False), "conllu")) == []


def test_udapi_reads_gaps_split_antecedents_and_several_documents(load, dump):
    (doc,) = load("a.conllu")
    gapped = Mention(start=0, end=21, text="A Ana livro", head=(16, 21), spans=((0, 5), (16, 21)))
    both = Chain(id=3, mentions=(gapped,), label="Ana (e) o-livro, 100%", parts=(0, 1))
    doc = Document(text=doc.text, id="a/b c", sentences=doc.sentences, chains=(*doc.chains, both))
    written = dump([doc, replace(doc, id="d")], "conllu")
    assert len(entities(written)) == 8
    assert entities(written).count([("A Ana livro", "livro")]) == 2
    assert "SplitAnte=e1<e4,e2<e4" in written
    again = load("b.conllu", written)[1].chains[0]
    assert (again.mentions, again.label, again.parts) == ((gapped,), both.label, (1, 2))


def test_a_mention_across_sentences_is_cut_with_a_warning(load, dump):
    (doc,) = load("a.conllu", chains=False)
    chain = Chain(id=0, mentions=(Mention(start=16, end=28, text=doc.text[16:28]),))
    with pytest.warns(RetomaWarning, match="in another sentence"):
        assert entities(dump(replace(doc, chains=(chain,)), "conllu")) == [[("livro .", "livro")]]


def test_a_text_with_no_words_is_refused(dump):
    with pytest.raises(RetomaError, match="conllu needs words"):
        dump(Document(text="Olá"), "conllu")
