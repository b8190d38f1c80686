"""What we write passes the official validator, and reads back the same."""

import re
from dataclasses import replace

import pytest

import retoma
from retoma import Chain, Mention, RetomaWarning

pytestmark = pytest.mark.filterwarnings("ignore:dropped what")


def test_the_validator_finds_faults(validate, samples):
    assert any("edeps-only-sometimes" in error for error in validate(samples["a.conllu"]))


@pytest.mark.parametrize("name", ["a.conllu", "a.conll", "a.semeval", "corref.xml"])
def test_any_tokenised_input(validate, load, dump, texts, name):
    (doc,) = load(name)
    written = dump(doc, "conllu")
    assert validate(written) == []
    (back,) = load("b.conllu", written)
    assert (back.text, texts(back)) == (doc.text, texts(doc))
    tags = [[(w.upos, w.head, w.deprel) for s in d.sentences for w in s.words] for d in (doc, back)]
    assert tags[0] == tags[1]


@pytest.mark.parametrize(
    ("type", "etype"),
    [
        ("organisation", "organization"),
        ("institution", "organization"),
        ("organization", "organization"),
        ("group", "person"),
        ("réu-revel", "other"),
    ],
)
def test_our_types_stand_beside_the_official_ones(validate, load, dump, type, etype):
    (doc,) = load("a.conll")
    written = dump(replace(doc, chains=(replace(doc.chains[0], type=type),)), "conllu")
    assert (validate(written), written.count(f"(e1-{etype}-")) == ([], 2)
    assert load("b.conllu", written)[0].chains[0].type == type


def test_a_type_that_an_earlier_release_wrote(load, samples):
    (doc,) = load("a.conllu", samples["a.conllu"].replace("-person", "-institution"))
    assert doc.chains[0].type == "institution"


def test_merged_files(validate, load, dump, samples, texts):
    whole = samples["a.conllu"]
    no_deps = whole[: whole.index("# sent_id = 2")].replace(
        "punct\t_\t_", "punct\t_\tSpaceAfter=No"
    )
    other_fields = whole.replace("head-other", "head-other-infstat")
    documents = []
    for number, content in enumerate([no_deps, whole, other_fields, whole]):
        documents += load("a.conllu", content.replace("id = ana", f"id = d{number}"))
    documents[2:2] = load("a.conll")
    written = dump(documents, "conllu")
    assert validate(written) == []
    assert list(map(texts, load("b.conllu", written))) == list(map(texts, documents))
    bridges = re.findall(r"Bridge=(\w+)<(\w+)\|Entity=\((\w+)", written)
    assert len(set(bridges)) == 2
    assert all(anaphor == entity for _, anaphor, entity in bridges)


def test_deps_are_left_alone_until_an_empty_node_needs_them(validate, load, dump, samples):
    (doc,) = load("a.conllu", samples["a.conllu"].partition("# sent_id = 2")[0], chains=False)
    assert "3:nsubj" not in dump(doc, "conllu")
    zero = Chain(id=0, mentions=(Mention(start=6, end=12, text="gostou", kind="zero"),))
    assert validate(dump(replace(doc, chains=(zero,)), "conllu")) == []


@pytest.mark.parametrize("format", ["conllu", "conll2012"])
def test_repeated_document_ids_get_a_warning(load, dump, format):
    with pytest.warns(RetomaWarning, match="documents share an id.*'jornal/1#2'"):
        dump(load("a.conll") * 2, format)


def test_resolved_text(validate, dump):
    text = "O Banco Central subiu os juros. Disse que a equipa dele na\u0303o vai baixá-los.\n"
    doc = retoma.resolve(text, model="fast", singletons=True)
    assert validate(dump([doc, replace(doc, id="b")], "conllu")) == []
