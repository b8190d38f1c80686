import asyncio
import pickle

import pytest

import retoma

pytest.importorskip("llama_index.core")
from llama_index.core import Document, MockEmbedding, VectorStoreIndex
from llama_index.core.ingestion import IngestionPipeline
from llama_index.core.schema import MetadataMode
from llama_index.core.vector_stores import MetadataFilter, MetadataFilters
from llama_index.core.vector_stores.utils import node_to_metadata_dict

from retoma.llama_index import RetomaNodeParser

FIRST, SECOND = "A bióloga Marta Queiroz achou um fóssil.", "Ela sorriu."
REWRITTEN = "Marta Queiroz sorriu."
TEXT = f"{FIRST} {SECOND}"


def test_a_node_is_rewritten_and_says_where_it_is_from():
    source = Document(text=TEXT, metadata={"file_name": "a.txt", "tags": ["x"]})
    first, node = RetomaNodeParser(chunk_size=10).get_nodes_from_documents([source])
    assert node.text == REWRITTEN
    assert TEXT[node.start_char_idx : node.end_char_idx] == node.metadata["original_text"] == SECOND
    assert "Marta Queiroz" in node.metadata["entities"]
    assert node_to_metadata_dict(node, flat_metadata=True)["file_name"] == "a.txt"
    assert (node.ref_doc_id, node.prev_node.node_id) == (source.id_, first.node_id)
    assert (source.metadata["tags"], source.excluded_embed_metadata_keys) == (["x"], [])


def test_models_see_none_of_our_metadata():
    source = Document(text=TEXT, metadata={"title": "Fósseis"})
    _, node = RetomaNodeParser(chunk_size=10)([source])
    for mode in (MetadataMode.EMBED, MetadataMode.LLM):
        assert node.get_content(mode) == f"title: Fósseis\n\n{REWRITTEN}"


def test_offsets_hold_where_the_rewrite_also_stands_in_the_original():
    text = f"{TEXT} {REWRITTEN}"
    nodes = RetomaNodeParser(chunk_size=1)([Document(text=text)])
    assert [text[n.start_char_idx : n.end_char_idx] for n in nodes] == [FIRST, SECOND, REWRITTEN]


def test_it_feeds_an_index_through_a_pipeline():
    embedding = MockEmbedding(embed_dim=4)
    pipeline = IngestionPipeline(transformations=[RetomaNodeParser(chunk_size=10), embedding])
    english = "Mary bought a book. She read it."
    nodes = pipeline.run(documents=[Document(text=TEXT), Document(text=english)])
    assert [node.text for node in nodes] == [FIRST, REWRITTEN, english]
    filters = MetadataFilters(filters=[MetadataFilter(key="original_text", value=SECOND)])
    retriever = VectorStoreIndex(nodes, embed_model=embedding).as_retriever(filters=filters)
    assert [found.text for found in retriever.retrieve("Quem sorriu?")] == [REWRITTEN]


def test_our_documents_bring_their_pages_also_when_awaited():
    doc = retoma.Document(text=TEXT, id="a", passages=(retoma.Passage(start=0, end=9, page=4),))
    (node,) = asyncio.run(RetomaNodeParser().aget_nodes_from_documents(iter([doc])))
    assert (node.metadata["source"], node.metadata["page"]) == ("a", 4)


def test_the_base_classs_options_are_followed():
    parser = RetomaNodeParser(
        chunk_size=8,
        tokenizer=str.split,
        include_metadata=False,
        include_prev_next_rel=False,
        id_func=lambda number, doc: f"{doc.id_}-{number}",
    )
    _, node = parser([Document(text=TEXT, id_="a", metadata={"title": "Fósseis"})])
    assert (node.node_id, node.prev_node, node.metadata.get("title")) == ("a-1", None, None)


def test_it_is_pickled_and_described_by_its_options():
    parser = RetomaNodeParser(model=retoma.load(), kinds=["zero"], append_entities=False)
    copy = pickle.loads(pickle.dumps(parser))
    assert [node.text for node in copy([Document(text=TEXT)])] == [TEXT]
    assert '"model": "default"' in copy.to_json()


def test_known_entities_are_read_once_from_their_file(tmp_path):
    path = tmp_path / "cast.csv"
    path.write_text("name,aliases\nMarta Sales Queiroz,Marta Queiroz\n", "utf-8")
    parser = RetomaNodeParser(chunk_size=10, entities=path)
    path.unlink()
    _, node = RetomaNodeParser.from_json(parser.to_json(), id_func=None)([Document(text=TEXT)])
    assert node.text == "Marta Sales Queiroz sorriu."


@pytest.mark.parametrize("options", [{"kinds": "verb"}, {"chunk_size": 5, "chunk_overlap": 5}])
def test_a_wrong_option_is_refused_at_once(options):
    with pytest.raises(retoma.RetomaError):
        RetomaNodeParser(**options)
