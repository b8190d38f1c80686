"""The PyTorch twin of `_ranker.network`."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, embedding, relu

from retoma._encoder.specs import spec_named
from retoma._ranker.network import first_columns
from retoma._ranker.settings import RankerSettings
from retoma._support.arrays import Floats, Weights

_WIDTHS = {"vector": 128, "mention": 256, "query": 64, "pair": 160, "deeper": 64}
_COSINES = 2
RULED_OUT = -1e4
"""The logit of a place that holds no choice."""


class Inputs(NamedTuple):
    """Some candidates, and the pairs of those among them that are anaphors."""

    vectors: Tensor
    described: Tensor
    styles: Tensor
    """(candidates, styles): the share of each corpus's way of annotating."""
    anaphors: Tensor
    antecedents: Tensor
    """(anaphors, choices): rows of `vectors`, or -1."""
    compared: Tensor
    measures: Tensor
    best_measures: Tensor
    """(anaphors, 1, measures): the highest among all choices, even those that are left out."""


def input_columns(layout: RankerSettings, layer: str, learnt: int) -> list[tuple[str, int]]:
    """Name and size the parts of a layer's input. `learnt` is the width of the layer below."""
    specs = [spec_named(name) for name in layout.encoders]
    if layer == "vector":
        parts = ("head", "context") if layout.reads_context else ("head",)
        return [(f"{spec.name} {part}", spec.width) for spec in specs for part in parts]
    if layer == "mention":
        return [("learnt", learnt), *layout.mention_features.items()]
    measures = [
        (f"{spec.name} {part}", 2 * spec.kept_heads + _COSINES)
        for part in ("measures", "contrasts")
        for spec in specs
    ]
    return [*layout.pair_features.items(), *measures, ("learnt", learnt)]


def widened(weights: Weights, old: RankerSettings, new: RankerSettings) -> dict[str, Floats]:
    """Return weights that read the inputs of `new`, and ignore those that `old` did not read."""
    result = dict(weights)
    projected, product = len(weights["vector.bias"]), len(weights["query.bias"])
    for layer, learnt in ("vector", 0), ("mention", projected), ("pair", product):
        matrix, before = weights[f"{layer}.weight"], dict(input_columns(old, layer, learnt))
        parts = dict(zip(before, np.split(matrix, first_columns(before)[1:], axis=1), strict=True))
        result[f"{layer}.weight"] = np.hstack(
            [
                parts.get(name, np.zeros((len(matrix), size), np.float32))
                for name, size in input_columns(new, layer, learnt)
            ]
        )
    return result


class RankerNetwork(nn.Module):
    def __init__(
        self, styles: Sequence[str], weights: Weights, layout: RankerSettings, dropout: float = 0
    ) -> None:
        """Start from `weights`, whatever their widths. With none, start at random.

        `dropout` is that of the encoder's vectors. The layer above has half of it.
        """
        super().__init__()
        self._layout, self._dropout = layout, dropout
        projected, mention, product, hidden, deeper = (
            len(weights.get(f"{layer}.bias", ())) or size for layer, size in _WIDTHS.items()
        )

        def width(layer: str, learnt: int) -> int:
            return sum(size for _, size in input_columns(layout, layer, learnt))

        self.style = nn.ParameterDict([(name, torch.zeros(mention)) for name in styles])
        self.vector = nn.Linear(width("vector", 0), projected)
        self.mention = nn.Linear(width("mention", projected), mention)
        self.query = nn.Linear(mention, product)
        self.key = nn.Linear(mention, product)
        self.anaphor = nn.Linear(mention, hidden)
        self.antecedent = nn.Linear(mention, hidden)
        self.pair = nn.Linear(width("pair", product), hidden)
        self.deeper = nn.Linear(hidden, deeper)
        self.score = nn.Linear(deeper, 1)
        self.alone = nn.Linear(mention, deeper)
        self.none = nn.Linear(deeper, 1)
        self.entity_type = nn.Linear(mention, len(layout.types)) if layout.types else None
        self.load_state_dict({k: torch.from_numpy(w) for k, w in weights.items()}, strict=False)

    def states(self, x: Inputs) -> Tensor:
        """Return (candidates, mention width)."""
        # Whole vectors are dropped too, so that the grammar, which transfers better, is learnt.
        kept = dropout(torch.ones(len(x.vectors), 1), self._dropout / 2, self.training).sign()
        units = dropout(torch.ones(x.vectors.shape[1]), self._dropout, self.training)
        projected = dropout(self.vector(x.vectors * units) * kept, self._dropout, self.training)
        described = _one_hot(x.described, self._layout.mention_features, projected)
        style = x.styles @ torch.stack(list(self.style.values()))
        states = relu(self.mention(torch.cat([projected, described], dim=1)) + style)
        return dropout(states, self._dropout / 2, self.training)

    def forward(self, x: Inputs, states: Tensor) -> Tensor:
        """Return (anaphors, 1 + choices) logits. The first is for having no antecedent."""
        own, at, real = states[x.anaphors], x.antecedents.clamp(min=0), x.antecedents >= 0
        product = self.query(own)[:, None] * embedding(at, self.key(states))
        contrasts = (x.measures - x.best_measures).tanh() + 1
        measures = [m.to(product.dtype) for m in (x.measures, contrasts)]
        compared = _one_hot(x.compared, self._layout.pair_features, product)
        hidden = self.pair(torch.cat([compared, *measures, product], dim=2))
        hidden = hidden + self.anaphor(own)[:, None] + embedding(at, self.antecedent(states))
        scores = self.score(relu(self.deeper(relu(hidden))))[..., 0].float()
        none = self.none(relu(self.alone(own))).float()
        return torch.cat([none, scores.masked_fill(~real, RULED_OUT)], dim=1)


def _one_hot(values: Tensor, sizes: Mapping[str, int], like: Tensor) -> Tensor:
    columns = values.long() + torch.from_numpy(first_columns(sizes))
    return like.new_zeros(*values.shape[:-1], sum(sizes.values())).scatter_(-1, columns, 1)
