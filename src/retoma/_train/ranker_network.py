"""The PyTorch twin of `_ranker.network`."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, embedding, relu

from retoma._arrays import Weights
from retoma._encoder.specs import spec_named
from retoma._ranker.network import BELOW_ANY_MEASURE, first_columns
from retoma._ranker.settings import RankerSettings

_WIDTHS = {"vector": 128, "mention": 256, "query": 40, "pair": 160, "deeper": 64}


class Inputs(NamedTuple):
    """Some candidates, and the pairs of those among them that are anaphors."""

    vectors: Tensor
    described: Tensor
    styles: Tensor
    """(candidates, styles): the share of each corpus's way of annotating."""
    anaphors: Tensor
    antecedents: Tensor
    """(anaphors, CHOICES): rows of `vectors`, or -1."""
    compared: Tensor
    measures: Tensor


class RankerNetwork(nn.Module):
    def __init__(self, styles: Sequence[str], weights: Weights, layout: RankerSettings) -> None:
        """Start from `weights`, whatever their widths. With none, start at random."""
        super().__init__()
        self._layout, spec = layout, spec_named(layout.encoder)
        measures = 2 * spec.kept_heads + 2
        projected, mention, product, hidden, deeper = (
            len(weights.get(f"{layer}.bias", ())) or size for layer, size in _WIDTHS.items()
        )
        self.style = nn.ParameterDict([(name, torch.zeros(mention)) for name in styles])
        self.vector = nn.Linear(spec.width, projected)
        self.mention = nn.Linear(projected + sum(layout.mention_features.values()), mention)
        self.query = nn.Linear(mention, product)
        self.key = nn.Linear(mention, product)
        self.anaphor = nn.Linear(mention, hidden)
        self.antecedent = nn.Linear(mention, hidden)
        self.pair = nn.Linear(sum(layout.pair_features.values()) + 2 * measures + product, hidden)
        self.deeper = nn.Linear(hidden, deeper)
        self.score = nn.Linear(deeper, 1)
        self.alone = nn.Linear(mention, deeper)
        self.none = nn.Linear(deeper, 1)
        self.load_state_dict({k: torch.from_numpy(w) for k, w in weights.items()}, strict=False)

    def forward(self, x: Inputs) -> Tensor:
        """Return (anaphors, 1 + CHOICES) logits. The first is for having no antecedent."""
        # Whole vectors are dropped too, so that the grammar, which transfers better, is learnt.
        kept = dropout(torch.ones(len(x.vectors), 1), 0.15, self.training).sign()
        units = dropout(torch.ones(x.vectors.shape[1]), 0.3, self.training)
        projected = dropout(self.vector(x.vectors * units) * kept, 0.3, self.training)
        inputs = torch.cat(
            [projected, _one_hot(x.described, self._layout.mention_features, projected)], dim=1
        )
        style = x.styles @ torch.stack(list(self.style.values()))
        states = dropout(relu(self.mention(inputs) + style), 0.15, self.training)
        own, at, real = states[x.anaphors], x.antecedents.clamp(min=0), x.antecedents >= 0

        product = self.query(own)[:, None] * embedding(at, self.key(states))
        best = x.measures.masked_fill(~real[..., None], BELOW_ANY_MEASURE).amax(dim=1, keepdim=True)
        measures = [m.to(product.dtype) for m in (x.measures, (x.measures - best).tanh() + 1)]
        compared = _one_hot(x.compared, self._layout.pair_features, product)
        hidden = self.pair(torch.cat([compared, *measures, product], dim=2))
        hidden = hidden + self.anaphor(own)[:, None] + embedding(at, self.antecedent(states))
        scores = self.score(relu(self.deeper(relu(hidden))))[..., 0].float()
        none = self.none(relu(self.alone(own))).float()
        return torch.cat([none, scores.masked_fill(~real, -1e4)], dim=1)


def _one_hot(values: Tensor, sizes: Mapping[str, int], like: Tensor) -> Tensor:
    columns = values.long() + torch.from_numpy(first_columns(sizes))
    return like.new_zeros(*values.shape[:-1], sum(sizes.values())).scatter_(-1, columns, 1)
