"""What rewriting adds to search: `python benchmarks/retrieval.py FAQUAD.json --work FOLDER`.

Every passage is cut into chunks as the pipeline adapters cut it, and each question is asked of all
the chunks. A chunk is right if an answer begins in it. The work folder keeps each passage's chains
and each text's embedding, so a second run needs neither model.
"""

import argparse
import hashlib
import json
import re
from collections import Counter
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse

import retoma
from retoma._batch.packing import pack, unpack
from retoma._encoder import graph
from retoma._encoder.pretrained import Pretrained
from retoma._encoder.specs import MINILM
from retoma._onnx import open_session
from retoma._resolver import folder_of
from retoma._splitting import Splitter, sentence_rewriter
from retoma._support.progress import track

ANAPHORS, DESCRIPTIONS = "pronoun,clitic,possessive,zero", "+description"
VARIANTS = {
    "Rewritten": (ANAPHORS, False),
    "with `+description`": (DESCRIPTIONS, False),
    "with `append_entities`": (ANAPHORS, True),
    "with both": (DESCRIPTIONS, True),
}
K1, B = 1.5, 0.75
MINILM_LAYERS, MINILM_PIECES = 12, 126  # As Sentence Transformers runs it, less two special pieces.
SAMPLES, SEED = 10_000, 0


class Question(NamedTuple):
    text: str
    passage: int
    starts: list[int]
    """Of its answers."""


class Chunk(NamedTuple):
    text: str
    passage: int
    start: int
    end: int


def read_faquad(path, limit):
    """Return the passages and the questions. A limit takes passages from all over the file."""
    articles = json.loads(path.read_text("utf-8"))["data"]
    paragraphs = [paragraph for article in articles for paragraph in article["paragraphs"]]
    if limit:
        paragraphs = paragraphs[:: max(len(paragraphs) // limit, 1)][:limit]
    passages = list(dict.fromkeys(paragraph["context"] for paragraph in paragraphs))
    questions = [
        Question(
            asked["question"],
            passages.index(paragraph["context"]),
            [start_of(answer, paragraph["context"]) for answer in asked["answers"]],
        )
        for paragraph in paragraphs
        for asked in paragraph["qas"]
    ]
    return passages, questions


def start_of(answer, passage):
    """A few of FaQuAD's offsets are wrong, so take the nearest place that has the answer's text."""
    stated = answer["answer_start"]
    starts = [match.start() for match in re.finditer(re.escape(answer["text"].strip()), passage)]
    return min(starts, key=lambda start: abs(start - stated), default=stated)


def digest(*contents):
    return hashlib.sha256(b"".join(contents)).hexdigest()[:24]


def resolve_once(passages, resolver, work):
    """Keep words and trees too, or each variant would parse again. New weights start afresh."""
    files = sorted(path for path in folder_of(resolver).iterdir() if path.is_file())
    folder = work / f"chains-{digest(*(path.read_bytes() for path in files))}"
    folder.mkdir(parents=True, exist_ok=True)
    paths = {text: folder / f"{digest(text.encode())}.json" for text in passages}
    missing = [text for text in passages if not paths[text].exists()]
    for doc in resolver.pipe(track(missing, "Resolving")):
        paths[doc.text].write_text(json.dumps(pack(doc)), "utf-8")
    return [unpack(json.loads(paths[text].read_text("utf-8"))) for text in passages]


def chunk_variants(docs, resolver, size):
    """The original is cut where the plain rewrite is, so that only their words differ."""
    variants = {"Original": []}
    for name, (kinds, append_entities) in VARIANTS.items():
        rewriter = sentence_rewriter(kinds=kinds, language="pt")
        splitter = Splitter(
            resolver=resolver, size=size, append_entities=append_entities, rewriter=rewriter
        )
        variants[name] = [
            Chunk(piece.content, number, piece.start, piece.end)
            for number, doc in enumerate(docs)
            for piece in splitter.split(doc)
        ]
    variants["Original"] = [
        chunk._replace(text=docs[chunk.passage].text[chunk.start : chunk.end])
        for chunk in variants["Rewritten"]
    ]
    return variants


def bm25(questions, texts):
    """Return scores, `[question, text]`, with Lucene's inverse document frequency."""
    bags = [Counter(re.findall(r"\w+", text.casefold())) for text in (*texts, *questions)]
    words = {word: number for number, word in enumerate(sorted(set().union(*bags)))}
    cells = [(row, words[word], n) for row, bag in enumerate(bags) for word, n in bag.items()]
    rows, columns, values = zip(*cells, strict=True)
    table = sparse.csr_array((values, (rows, columns)), (len(bags), len(words)), np.float32)
    counts, asked = table[: len(texts)].toarray(), table[len(texts) :]
    holders = (counts > 0).sum(axis=0)
    rarity = np.log(1 + (len(texts) - holders + 0.5) / (holders + 0.5))
    lengths = counts.sum(axis=1, keepdims=True)
    saturated = counts * (K1 + 1) / (counts + K1 * (1 - B + B * lengths / lengths.mean()))
    return asked @ (saturated * rarity).T


class MiniLM:
    """The whole of paraphrase-multilingual-MiniLM-L12-v2, in float32, with mean pooling."""

    def __init__(self, work):
        self._spec = replace(MINILM, layers=(MINILM.layers[0], MINILM_LAYERS))
        self._folder = work / "embeddings"
        self._folder.mkdir(parents=True, exist_ok=True)

    def __call__(self, questions, texts):
        """Return cosines, `[question, text]`."""
        return self._embedded(questions) @ self._embedded(texts).T

    def _embedded(self, texts):
        paths = {text: self._folder / f"{digest(text.encode())}.npy" for text in texts}
        for text in track([text for text in paths if not paths[text].exists()], "Embedding"):
            np.save(paths[text], self._embedding(text))
        return np.stack([np.load(paths[text]) for text in texts])

    @cached_property
    def _model(self):
        pretrained = Pretrained(self._spec)
        return pretrained, open_session(graph.build(self._spec, pretrained.tensor, None))

    def _embedding(self, text):
        pretrained, session = self._model
        words = pretrained.split([f" {word}" for word in text.split()])
        pieces = [piece for word in words for piece in word][:MINILM_PIECES]
        (states,), *_ = session.run(None, {"embedded": pretrained.embed([pieces])})
        mean = states[:, -self._spec.width :].mean(axis=0)
        return mean / np.linalg.norm(mean)


def answering(questions, chunks):
    """Return `[question, chunk]`: whether an answer begins in the chunk."""
    _, passages, starts, ends = map(np.array, zip(*chunks, strict=True))
    right = np.zeros((len(questions), len(chunks)), bool)
    for row, question in zip(right, questions, strict=True):
        for start in question.starts:
            row |= (passages == question.passage) & (starts <= start) & (start < ends)
    if not right.any(axis=1).all():
        raise SystemExit("an answer begins in no chunk")
    return right


def ranks(scores, right):
    """Return the place of each question's best right chunk. It loses ties."""
    best = np.where(right, scores, -np.inf).max(axis=1, keepdims=True)
    return 1 + ((scores >= best) & ~right).sum(axis=1)


def interval(values, passages):
    """Return the 95% interval of a mean. Questions on a passage go together, so resample those."""
    _, groups = np.unique(passages, return_inverse=True)
    sums, sizes = np.bincount(groups, values), np.bincount(groups)
    drawn = np.random.default_rng(SEED).integers(len(sums), size=(SAMPLES, len(sums)))
    return np.percentile(sums[drawn].sum(axis=1) / sizes[drawn].sum(axis=1), [2.5, 97.5])


def cell(values, baseline, passages):
    """The original has the interval of its figure, and a variant that of its paired gain."""
    if baseline is None:
        low, high = 100 * interval(values, passages)
        return f"{100 * values.mean():.1f} ({low:.1f} to {high:.1f})"
    gains = values.astype(float) - baseline
    low, high = 100 * interval(gains, passages)
    return f"{100 * values.mean():.1f} ({low:+.1f} to {high:+.1f})"


def report(questions, variants, retrievers):
    asked, passages = [q.text for q in questions], np.array([q.passage for q in questions])
    right = {name: answering(questions, chunks) for name, chunks in variants.items()}
    originals = {chunk.text for chunk in variants["Original"]}
    changed = {
        name: np.array([chunk.text not in originals for chunk in chunks])
        for name, chunks in variants.items()
    }
    print(
        "| Search | Chunks | Changed | First | In the first 5 | MRR | First, if its chunk changed |"
    )
    print("|---|---|---|---|---|---|---|")
    for search, retriever in retrievers.items():
        places = {
            name: ranks(retriever(asked, [chunk.text for chunk in chunks]), right[name])
            for name, chunks in variants.items()
        }
        figures = {name: [place == 1, place <= 5, 1 / place] for name, place in places.items()}
        for name, own in figures.items():
            baselines = [None] * len(own) if name == "Original" else figures["Original"]
            cells = [cell(*pair, passages) for pair in zip(own, baselines, strict=True)]
            touched = (right[name] & changed[name]).any(axis=1)
            before, after = ((places[which][touched] == 1).sum() for which in ("Original", name))
            cells.append(f"{before} to {after}, of {touched.sum()}" if touched.any() else "")
            print(f"| {search} | {name} | {changed[name].mean():.0%} | {' | '.join(cells)} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("faquad", type=Path)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--model", default="default")
    parser.add_argument("--passages", type=int, help="use only this many, for a trial")
    parser.add_argument(
        "--size", type=int, default=1, help="the characters of a chunk; by default one sentence"
    )
    given = parser.parse_args()
    passages, questions = read_faquad(given.faquad, given.passages)
    resolver = retoma.load(given.model)
    variants = chunk_variants(resolve_once(passages, resolver, given.work), resolver, given.size)
    chunks = len(variants["Original"])
    print(f"{len(questions)} questions, {len(passages)} passages, {chunks:,} chunks\n")
    report(questions, variants, {"BM25": bm25, "MiniLM": MiniLM(given.work)})


if __name__ == "__main__":
    main()
