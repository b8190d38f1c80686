import pickle
import subprocess
import sys

import pytest

import retoma

spacy = pytest.importorskip("spacy", reason="needs the extra `spacy`")

TEXT = "A bióloga Marta Queiroz escreveu um livro. Ela publicou-o em maio."
CLUSTERS = {
    "coref_clusters_1": ["A bióloga Marta Queiroz", "Ela"],
    "coref_clusters_2": ["um livro", "publicou-o"],
}


def clusters(doc):
    return {key: [span.text for span in group] for key, group in doc.spans.items()}


@pytest.fixture
def nlp():
    nlp = spacy.blank("pt")
    nlp.add_pipe("retoma")
    return nlp


def test_mentions_grow_to_whole_tokens(nlp):
    doc = nlp(TEXT)
    assert clusters(doc) == CLUSTERS
    assert doc.spans["coref_clusters_1"][1].label_ == "pronoun"
    assert doc.spans["coref_clusters_1"].attrs["type"] == "person"


def test_tokens_that_are_finer_than_ours(nlp):
    words = ["A", "bióloga", "Marta", "Queiroz", "escreveu", "um", "livro", "."]
    words += ["Ela", "publicou", "-", "o", "em", "maio", "."]
    spaces = [following not in (".", "-", "o") for following in words[1:]] + [False]
    doc = nlp(spacy.tokens.Doc(nlp.vocab, words, spaces))
    assert clusters(doc)["coref_clusters_2"] == ["um livro", "o"]


def test_pipe_keeps_order_and_takes_empty_texts(nlp):
    found = map(clusters, nlp.pipe([TEXT, "", " \n", TEXT, "Chove."], batch_size=2))
    assert list(found) == [CLUSTERS, {}, {}, CLUSTERS, {}]


def test_beside_other_components():
    nlp = spacy.blank("pt")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("tagger").add_label("X")
    nlp.add_pipe("span_ruler")
    nlp.add_pipe("retoma", config={"span_cluster_prefix": "chain"})
    nlp.initialize()
    nlp.get_pipe("span_ruler").add_patterns([{"label": "MONTH", "pattern": "maio"}])
    doc = nlp.make_doc(TEXT)
    doc.spans["chain_9"] = [doc[:1]]  # From an earlier run.
    doc = nlp(doc)
    assert list(doc.spans) == ["ruler", "chain_1", "chain_2"]
    assert (doc[0].tag_, len(list(doc.sents))) == ("X", 2)


def test_doc_bin(nlp):
    data = spacy.tokens.DocBin(docs=[nlp(TEXT)]).to_bytes()
    (doc,) = spacy.tokens.DocBin().from_bytes(data).get_docs(spacy.blank("pt").vocab)
    assert clusters(doc) == CLUSTERS
    assert doc.spans["coref_clusters_2"].attrs["label"].endswith(" livro")


def test_a_saved_pipeline_loads_by_entry_point_alone(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    code = f"import spacy; print(sorted(spacy.load({str(tmp_path)!r})({TEXT!a}).spans))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == str(
        [*CLUSTERS]
    )


def test_it_can_be_sent_to_another_process(nlp):
    assert clusters(pickle.loads(pickle.dumps(nlp))(TEXT)) == CLUSTERS


def test_the_language_is_the_pipeline_s():
    assert spacy.blank("es").add_pipe("retoma").language == "es"
    with pytest.raises(retoma.RetomaError, match="unknown language 'de'"):
        spacy.blank("de").add_pipe("retoma")


def test_known_entities_survive_saving_the_pipeline(tmp_path):
    nlp = spacy.blank("pt")
    cast = [{"name": "Marta Q.", "aliases": ["Marta Queiroz"], "id": 3}, "Rui"]
    nlp.add_pipe("retoma", config={"entities": cast})
    nlp.to_disk(tmp_path)
    doc = spacy.load(tmp_path)("A bióloga Marta Queiroz telefonou ao Rui.")
    known = [(group.attrs["name"], group.attrs["entity"]) for group in doc.spans.values()]
    assert known == [("Marta Q.", 3), ("Rui", None)]
