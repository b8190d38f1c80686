"""Choose the attention heads of an encoder: those that most often look at a right antecedent."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from retoma._document import Document
from retoma._encoder.encoder import Encoder
from retoma._encoder.specs import Spec
from retoma._model import Model
from retoma._ranker.pairs import NEAREST
from retoma._syntax.parser import spelled, tokenised
from retoma._train.examples import NO_CHAIN, entities


def head_accuracies(
    spec: Spec, model: Model, documents: Iterable[Document]
) -> dict[tuple[int, int], float]:
    """Return, by layer and head, how often an anaphor attends most to a member of its chain.

    `model` finds the candidates. Only anaphors with an antecedent among the nearest count.
    """
    heads = {layer: tuple(range(spec.heads_per_layer)) for layer in range(max(spec.layers))}
    encode = Encoder(replace(spec, heads=heads))
    hits = []
    for doc in documents:
        analysis = model.analyse(doc)
        chains = entities(analysis, doc)
        tokens = analysis.tokens[[candidate.head for candidate in analysis.candidates]]
        choices = np.arange(len(chains))[:, None] - np.arange(1, NEAREST + 1)  # (anaphors, NEAREST)
        real, choices = choices >= 0, np.maximum(choices, 0)
        right = real & (chains[choices] == chains[:, None]) & (chains[:, None] != NO_CHAIN)
        if not (rows := right.any(axis=1)).any():
            continue
        encoding = encode(*spelled(doc, tokenised(doc)))
        both_ways, _ = encoding.attention(tokens[rows], tokens[choices[rows]])
        from_anaphor = np.split(both_ways, 2, axis=2)[0]  # (anaphors, NEAREST, heads)
        best = np.where(real[rows, :, None], from_anaphor, -np.inf).argmax(axis=1)
        hits.append(np.take_along_axis(right[rows], best, axis=1))
    names = [(layer, head) for layer, own in heads.items() for head in own]
    return dict(zip(names, np.concatenate(hits).mean(axis=0).tolist(), strict=True))
