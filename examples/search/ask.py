"""Find the chunk that answers a question: `python ask.py FOLDER QUESTION`."""

import re
import sys
import zlib

from langchain_core.embeddings import Embeddings
from langchain_core.vectorstores import InMemoryVectorStore

import retoma
from retoma.langchain import RetomaTextSplitter

DIMENSIONS = 4096


class WordEmbeddings(Embeddings):
    """Marks the words of a text, so that nothing is downloaded. Put your own embeddings here."""

    def embed_query(self, text):
        vector = [0.0] * DIMENSIONS
        for word in re.findall(r"\w+", text.casefold()):
            vector[zlib.crc32(word.encode()) % DIMENSIONS] = 1.0
        return vector

    def embed_documents(self, texts):
        return [self.embed_query(text) for text in texts]


folder, question = sys.argv[1:]
chunks = RetomaTextSplitter(chunk_size=150).split_documents(retoma.read(folder))
store = InMemoryVectorStore.from_documents(chunks, WordEmbeddings())
(best,) = store.similarity_search(question, k=1)
print(best.page_content)
print(f"From {best.metadata['source']}: {best.metadata['original_text']}")
