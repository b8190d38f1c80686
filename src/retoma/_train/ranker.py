"""Train the ranker on examples, and calibrate its scores."""

import random
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from scipy.optimize import minimize
from torch import Tensor

from retoma._arrays import Floats, Weights
from retoma._ranker.decoding import choose_links, group_of, logit
from retoma._ranker.mention_features import MENTION_FEATURES
from retoma._ranker.pair_features import PAIR_FEATURES
from retoma._ranker.pairs import CHOICES
from retoma._ranker.ranking import Ranking
from retoma._ranker.settings import GROUPS, RankerSettings
from retoma._syntax.parser import Syntax
from retoma._train.examples import KINDS, NO_CHAIN, STEPS, Example
from retoma._train.loop import fit
from retoma._train.ranker_network import Inputs, RankerNetwork

UNCALIBRATED = dict.fromkeys(GROUPS, (1.0, 0.0))
_BATCH = 384  # Anaphors.
_PIECE = 96  # Of one document, so that a batch mixes several.
_PLAIN_SHARE = 0.4  # Of the noun phrases that start a chain, in each epoch. They weigh more for it.
_Piece = tuple[Example, Tensor]


def train_ranker(
    examples: Sequence[Example],
    layout: RankerSettings,
    *,
    epochs: int,
    checkpoint: Path,
    shares: Mapping[str, float] | None = None,
    base: Weights | None = None,
    rate: float | None = None,
) -> dict[str, Floats]:
    """Return the weights. `shares` gives the part of a style's examples that an epoch sees."""
    styles = sorted({*(example.style for example in examples), *_styles(base or {})})
    torch.manual_seed(0)
    network = RankerNetwork(styles, base or {}, layout)
    return fit(
        network,
        lambda generator: _batches(examples, shares or {}, generator),
        lambda batch: _loss(network, batch, styles),
        epochs=epochs,
        rate=rate or (4e-4 if base else 2e-3),
        decay=0.1,
        checkpoint=checkpoint,
    )


def _styles(weights: Weights) -> list[str]:
    return sorted(name.removeprefix("style.") for name in weights if name.startswith("style."))


def _batches(
    examples: Sequence[Example], shares: Mapping[str, float], generator: random.Random
) -> list[list[_Piece]]:
    pieces = []
    for example in examples:
        drawn = ~example.plain | (torch.rand(len(example.plain)) < _PLAIN_SHARE)
        for rows in torch.split(drawn.nonzero()[:, 0], _PIECE):
            if generator.random() < shares.get(example.style, 1):
                pieces.append((example, rows))
    generator.shuffle(pieces)
    batches: list[list[_Piece]] = [[]]
    for piece in pieces:
        if sum(len(rows) for _, rows in batches[-1]) >= _BATCH:
            batches.append([])
        batches[-1].append(piece)
    return batches


def inputs_of(example: Example, rows: Tensor, styles: Sequence[str], offset: int = 0) -> Inputs:
    """Keep only the candidates that the rows need, and number them from `offset`."""
    antecedents = example.antecedents[rows].long()
    both = torch.cat([example.anaphors[rows, None], antecedents.clamp(min=0)], dim=1)
    needed, at = torch.unique(both, return_inverse=True)
    style = torch.tensor([float(name == example.style) for name in styles])
    return Inputs(
        vectors=example.vectors[needed] / STEPS,
        described=example.described[needed],
        styles=style.expand(len(needed), -1),
        anaphors=at[:, 0] + offset,
        antecedents=torch.where(antecedents >= 0, at[:, 1:] + offset, -1),
        compared=example.compared[rows],
        measures=example.measures[rows] / STEPS,
    )


def _loss(network: RankerNetwork, batch: Sequence[_Piece], styles: Sequence[str]) -> Tensor:
    parts: list[Inputs] = []
    for example, rows in batch:
        parts.append(inputs_of(example, rows, styles, sum(len(part.vectors) for part in parts)))
    scores: Tensor = network(Inputs(*map(torch.cat, zip(*parts, strict=True))))
    right = torch.cat([example.right[rows] for example, rows in batch])
    plain = torch.cat([example.plain[rows] for example, rows in batch])
    # Under bfloat16, `cat` refuses the float16 in which these are stored.
    taught = torch.cat([example.taught[rows].float() for example, rows in batch])
    scores = scores.log_softmax(dim=1)
    labelled = scores.masked_fill(~right, -1e4).logsumexp(dim=1)
    losses = -torch.where(taught.any(dim=1), (taught * scores).sum(dim=1), labelled)
    return (losses * torch.where(plain, 1 / _PLAIN_SHARE, 1)).sum() / _BATCH


def new_settings(syntax: Syntax) -> RankerSettings:
    """Return the settings of a ranker that starts from nothing: it reads every feature."""
    return RankerSettings(
        encoder=syntax.settings.encoder,
        mention_features={name: feature.size for name, feature in MENTION_FEATURES.items()},
        pair_features={name: feature.size for name, feature in PAIR_FEATURES.items()},
        styles={},
        zero_styles={},
        links_indefinite_predicates=["en"],
        calibration=UNCALIBRATED,
        thresholds={},
    )


@torch.no_grad()
def calibrate_scores(
    weights: Weights, layout: RankerSettings, held_out: Iterable[Example]
) -> dict[str, tuple[float, float]]:
    """Fit each group's slope and intercept on documents that were kept out of training."""
    styles = _styles(weights)
    network = RankerNetwork(styles, weights, layout).eval()
    seen = defaultdict(list)
    for example in held_out:
        antecedents = np.full((len(example.chains), CHOICES), -1)
        probabilities = np.zeros(antecedents.shape)
        for rows in torch.split(torch.arange(len(example.anaphors)), _BATCH):
            at = example.anaphors[rows].numpy()
            antecedents[at] = example.antecedents[rows]
            probabilities[at] = network(inputs_of(example, rows, styles)).softmax(dim=1)[:, 1:]
        kinds, chains = [KINDS[kind] for kind in example.kinds.tolist()], example.chains.tolist()
        # Weak links are judged too, but must not spoil the chains that the others join.
        weak, made = (
            choose_links(
                kinds,
                example.lemmas.tolist(),
                Ranking(antecedents, probabilities),
                UNCALIBRATED,
                dict.fromkeys(GROUPS, threshold),
            )
            for threshold in (0.03, 0.35)
        )
        for i, link in (weak | made).items():
            right = chains[i] == chains[link.antecedent] != NO_CHAIN
            group = group_of(kinds[i], int(example.lemmas[i]), int(example.lemmas[link.antecedent]))
            seen[group].append((logit(link.score), 1.0 if right else -1.0))
    return {group: _platt(np.array(seen[group]).reshape(-1, 2)) for group in GROUPS}


def _platt(cases: Floats) -> tuple[float, float]:
    """A weak prior keeps a group with few cases near its raw probabilities."""

    def loss(line: Floats) -> float:
        margins = cases[:, 1] * (line[0] * cases[:, 0] + line[1])
        return float(np.logaddexp(0, -margins).sum() + 5 * (line[0] - 1) ** 2 + 2 * line[1] ** 2)

    slope, intercept = minimize(loss, np.array([1.0, 0.0])).x
    return round(float(slope), 3), round(float(intercept), 3)
