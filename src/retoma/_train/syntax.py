"""The recipe of the syntax head."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from torch.nn.utils.rnn import pad_sequence

from retoma._document import Document, Sentence, Word
from retoma._encoder.specs import Spec
from retoma._support.progress import track
from retoma._syntax.contractions import AMBIGUOUS
from retoma._syntax.inputs import spellings
from retoma._syntax.lemmas import rule_for
from retoma._syntax.parser import CLASSES, FEATURES, NO_VALUE, Encode, Syntax, SyntaxSettings
from retoma._syntax.tokens import spell, tokens_of
from retoma._train.loop import fit
from retoma._train.syntax_network import SyntaxNetwork
from retoma._weights import Trained

_UNKNOWN = -100
_PASSAGE = 450  # Short documents are encoded together, up to about this many words.
_HEADLINES = 0.06  # The share of sentences that lose their full stop.
_BATCH = 900
_TREELESS_SHARE = 0.3  # Of the sentences that have only tags, in each epoch.


@dataclass(frozen=True)
class _Example:
    """One sentence, and the first token of the next."""

    vectors: Tensor
    token_spellings: Tensor
    contracted: Tensor
    """Per token: 1 or 0 for an ambiguous form, else `_UNKNOWN`."""
    tokens: Tensor
    spellings: Tensor
    tags: Tensor
    classes: Tensor
    heads: Tensor
    relations: Tensor


class _Labels:
    def __init__(self, documents: Sequence[Document]) -> None:
        words = [w for doc in documents for sentence in doc.sentences for w in sentence.words]
        self.tags = {}
        for name, column in zip(
            ("upos", *FEATURES, "lemma"), zip(*map(_tags, words), strict=True), strict=True
        ):
            counts = Counter(filter(None, column))
            common = sorted(tag for tag, count in counts.items() if count > 2 and " " not in tag)
            self.tags[name] = {tag: i for i, tag in enumerate(common)}
        self.relations = sorted({word.deprel or "root" for word in words} - {"root"})
        self.sizes = [*map(len, self.tags.values()), len(CLASSES)]


def _tags(word: Word) -> list[str | None]:
    """A word outside a tree is only partly tagged: a feature that it lacks is unknown."""
    absent = NO_VALUE if word.deprel else None
    lemma = word.lemma and rule_for(word.form, word.form if word.upos == "PROPN" else word.lemma)
    return [word.upos, *(word.feature(name) or absent for name in FEATURES), lemma]


def train_syntax(
    documents: Sequence[Document], spec: Spec, encode: Encode, *, epochs: int, checkpoint: Path
) -> Syntax:
    """Train the segmenter, the tagger and the parser together."""
    labels = _Labels(documents)
    passages = track(list(_passages(documents)), "Encoding")
    examples = [example for passage in passages for example in _examples(passage, labels, encode)]
    torch.manual_seed(0)
    network = SyntaxNetwork(sum(labels.sizes), len(labels.relations), spec.width)
    weights = fit(
        network,
        lambda generator: _batches(examples, generator),
        lambda batch: _loss(network, batch, labels.sizes),
        epochs=epochs,
        rate=2.5e-3,
        checkpoint=checkpoint,
    )
    tags = {name: " ".join(values) for name, values in {**labels.tags, "class": CLASSES}.items()}
    return Trained(
        SyntaxSettings(encoder=spec.name, relations=labels.relations, tags=tags), weights
    )


def _passages(documents: Sequence[Document]) -> Iterator[list[Document]]:
    generator = random.Random(0)

    def headline(sentence: Sentence) -> Sentence:
        *words, last = sentence.words
        if last.form == "." and last.deprel and words and generator.random() < _HEADLINES:
            return replace(sentence, words=tuple(words))
        return sentence

    for _, group in groupby(documents, key=lambda doc: doc.language):
        passage: list[Document] = []
        for doc in group:
            size = sum(len(s.words) for d in [*passage, doc] for s in d.sentences)
            if passage and size > _PASSAGE:
                yield passage
                passage = []
            passage.append(replace(doc, sentences=tuple(map(headline, doc.sentences))))
        yield passage


def _examples(passage: Sequence[Document], labels: _Labels, encode: Encode) -> Iterator[_Example]:
    language = passage[0].language or ""
    spelled: list[str] = []
    tokens: list[Word] = []
    sentences = []
    for doc in passage:
        first = len(tokens)
        for sentence in doc.sentences:
            own, index = tokens_of(doc.text, sentence.words)
            sentences.append((sentence.words, len(tokens), torch.tensor(index)))
            tokens += own
        spelled += spell(doc.text, tokens[first:])
    vectors = torch.from_numpy(encode(spelled, language).vectors).to(torch.bfloat16)
    # The tokeniser does not know yet that a contraction is one.
    raw = [replace(t, token=None) if t.token == (t.start, t.end) else t for t in tokens]
    token_spellings = torch.from_numpy(spellings(raw, language))
    for words, first, rows in sentences:
        parts = rows.bincount()
        ambiguous = [t.form.lower() in AMBIGUOUS for t in tokens[first : first + len(parts)]]
        tags = [
            [
                known.get(tag or "", _UNKNOWN)
                for tag, known in zip(_tags(word), labels.tags.values(), strict=True)
            ]
            for word in words
        ]
        heads = [
            _UNKNOWN if not w.deprel else i if w.head is None else min(w.head, len(words) - 1)
            for i, w in enumerate(words)
        ]
        relations = [
            labels.relations.index(w.deprel) if w.deprel in labels.relations else _UNKNOWN
            for w in words
        ]
        classes = [[c in (w.semantic_class or "").split("|") for c in CLASSES] for w in words]
        yield _Example(
            vectors=vectors[first : first + len(parts) + 1],
            token_spellings=token_spellings[first : first + len(parts) + 1],
            contracted=torch.where(torch.tensor(ambiguous), (parts > 1).long(), _UNKNOWN),
            tokens=rows,
            spellings=torch.from_numpy(spellings(words, language)),
            tags=torch.tensor(tags),
            classes=torch.from_numpy(np.array(classes)),
            heads=torch.tensor(heads),
            relations=torch.tensor(relations),
        )


def _batches(examples: Sequence[_Example], generator: random.Random) -> list[list[_Example]]:
    """Batch sentences of about one length, as the LSTM is trained to read through padding."""
    chosen = [e for e in examples if e.heads[0] != _UNKNOWN or generator.random() < _TREELESS_SHARE]
    chosen.sort(key=lambda example: len(example.tokens) + generator.random())
    batches: list[list[_Example]] = [[]]
    for example in chosen:
        if len(batches[-1]) * len(example.tokens) > _BATCH:
            batches.append([])
        batches[-1].append(example)
    generator.shuffle(batches)
    return batches


def _loss(network: SyntaxNetwork, batch: Sequence[_Example], sizes: list[int]) -> Tensor:
    def stack(field: str, filler: int = _UNKNOWN) -> Tensor:
        return pad_sequence([getattr(e, field) for e in batch], True, filler)

    def entropy(logits: Tensor, gold: Tensor) -> Tensor:
        return cross_entropy(logits.flatten(0, 1).float(), gold.flatten(), reduction="sum")

    vectors, tokens, heads = stack("vectors", 0).float(), stack("tokens"), stack("heads")
    real = tokens != _UNKNOWN
    by_word = vectors[torch.arange(len(batch))[:, None], tokens.clamp(min=0)]
    tags, arcs, relations = network(by_word, stack("spellings", 0), real, heads.clamp(min=0))
    *tag_sets, class_logits = tags.split(sizes, dim=2)
    loss: Tensor = entropy(arcs, heads) + entropy(relations, stack("relations"))
    for logits, gold in zip(tag_sets, stack("tags").unbind(dim=2), strict=True):
        loss = loss + entropy(logits, gold) * 0.6

    # The right class is any of those that the word may have.
    allowed = stack("classes", 0)
    known = allowed.any(dim=2)
    scores = class_logits[known].float().log_softmax(dim=1)
    loss = loss - scores.masked_fill(~allowed[known], -1e4).logsumexp(dim=1).sum()

    contracted = stack("contracted")
    logits = network.token_scores(vectors, stack("token_spellings", 0)).float()
    lengths = torch.tensor([len(example.contracted) for example in batch])[:, None]
    positions = torch.arange(contracted.shape[1]) + 1
    ends = torch.where(positions <= lengths, (positions == lengths).long(), _UNKNOWN)
    gold = torch.stack([ends, contracted], dim=2)
    known = gold != _UNKNOWN
    logits = logits[:, : gold.shape[1]][known]
    loss = loss + 2 * binary_cross_entropy_with_logits(logits, gold[known].float(), reduction="sum")
    mean: Tensor = loss / _BATCH
    return mean
