"""Train the ranker on examples."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from retoma._ranker.mention_features import MENTION_FEATURES
from retoma._ranker.network import BELOW_ANY_MEASURE
from retoma._ranker.pair_features import PAIR_FEATURES
from retoma._ranker.pairs import CHOICES
from retoma._ranker.ranking import Ranking
from retoma._ranker.settings import GROUPS, RankerSettings
from retoma._support.arrays import Floats, Weights
from retoma._syntax.parser import Syntax
from retoma._train.examples import NO_TYPE, STEPS, Example
from retoma._train.loop import fit
from retoma._train.ranker_network import RULED_OUT, Inputs, RankerNetwork

UNCALIBRATED = dict.fromkeys(GROUPS, (1.0, 0.0))
_BATCH = 384  # Anaphors.
_PIECE = 64  # Of one document, so that a batch mixes several.
_PLAIN_SHARE = 0.5  # Of the noun phrases that start a chain, in each epoch. They weigh more for it.
_SHORTLIST = 14
"""The choices of an anaphor that a step learns from. Most of the others are plainly wrong."""
_NOISE = 1.5  # On the logits that choose them, so that every choice is looked at now and then.
_TYPE_WEIGHT = 0.3
_RATE_FROM_A_BASE = 4e-4


class Regime(NamedTuple):
    """How a ranker is trained. The defaults suit the small corpora that users have."""

    rate: float = 2e-3
    dropout: float = 0.3
    decay: float = 0.1
    batch: int = _BATCH
    uses_muon: bool = False


class _Piece(NamedTuple):
    example: Example
    rows: Tensor
    logits: Tensor
    """(all anaphors of the example, CHOICES), as last seen. A row not yet seen holds NaN."""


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
        reads_turns=True,
        reads_context=True,
    )


def train_ranker(
    examples: Sequence[Example],
    layout: RankerSettings,
    *,
    epochs: int,
    checkpoint: Path,
    shares: Mapping[str, float] | None = None,
    base: Weights | None = None,
    regime: Regime | None = None,
) -> dict[str, Floats]:
    """Return the weights. `shares` gives the part of a style's examples that an epoch sees.

    What the base has beside the ranker, such as its judge, is returned as it was.
    """
    styles = sorted({*(example.style for example in examples), *styles_of(base or {})})
    regime = regime or (Regime(rate=_RATE_FROM_A_BASE) if base else Regime())
    torch.manual_seed(0)
    network = RankerNetwork(styles, base or {}, layout, regime.dropout)
    wholes = [
        _Piece(e, torch.arange(len(e.anaphors)), torch.full(e.antecedents.shape, torch.nan))
        for e in examples
    ]
    weights = fit(
        network,
        lambda generator: _batches(wholes, shares or {}, regime.batch, generator),
        lambda batch: _loss(network, batch, styles) / regime.batch,
        epochs=epochs,
        rate=regime.rate,
        decay=regime.decay,
        uses_muon=regime.uses_muon,
        checkpoint=checkpoint,
    )
    return {**(base or {}), **weights}


def styles_of(weights: Weights) -> list[str]:
    return sorted(name.removeprefix("style.") for name in weights if name.startswith("style."))


def _batches(
    wholes: Sequence[_Piece], shares: Mapping[str, float], size: int, generator: random.Random
) -> list[list[_Piece]]:
    pieces = []
    for whole in wholes:
        example = whole.example
        drawn = ~example.plain | (torch.rand(len(example.plain)) < _PLAIN_SHARE)
        for rows in torch.split(drawn.nonzero()[:, 0], _PIECE):
            if len(rows) and generator.random() < shares.get(example.style, 1):
                pieces.append(whole._replace(rows=rows))
    generator.shuffle(pieces)
    batches: list[list[_Piece]] = [[]]
    for piece in pieces:
        if sum(len(piece.rows) for piece in batches[-1]) >= size:
            batches.append([])
        batches[-1].append(piece)
    return batches


def inputs_of(
    example: Example,
    rows: Tensor,
    styles: Sequence[str],
    places: Tensor | None = None,
    offset: int = 0,
) -> Inputs:
    """Keep the choices at `places` (rows, some), and number their candidates from `offset`."""
    empty = example.antecedents[rows, :, None] < 0
    best = (
        example.measures[rows].masked_fill(empty, BELOW_ANY_MEASURE * STEPS).amax(1, keepdim=True)
    )
    at = rows[:, None], torch.arange(CHOICES) if places is None else places
    antecedents = example.antecedents[at].long()
    both = torch.cat([example.anaphors[rows, None], antecedents.clamp(min=0)], dim=1)
    needed, numbers = torch.unique(both, return_inverse=True)
    style = torch.tensor([float(name == example.style) for name in styles])
    return Inputs(
        vectors=example.vectors[needed] / STEPS,
        described=example.described[needed],
        styles=style.expand(len(needed), -1),
        anaphors=numbers[:, 0] + offset,
        antecedents=torch.where(antecedents >= 0, numbers[:, 1:] + offset, -1),
        compared=example.compared[at],
        measures=example.measures[at] / STEPS,
        best_measures=best / STEPS,
    )


@torch.no_grad()
def _shortlist(network: RankerNetwork, piece: _Piece, styles: Sequence[str]) -> Tensor:
    """Return (rows, _SHORTLIST) places: the best right choice, and those that scored highest."""
    example, rows, logits = piece
    if len(unseen := rows[logits[rows, 0].isnan()]):
        inputs = inputs_of(example, unseen, styles)
        logits[unseen] = network(inputs, network.states(inputs))[:, 1:]
    priority = logits[rows] - _NOISE * torch.empty(len(rows), CHOICES).exponential_().log()
    taught = example.taught[rows, 1:].float()
    wanted = torch.where(taught.any(1, keepdim=True), taught, example.right[rows, 1:].float())
    best_right = (priority + wanted.log()).argmax(dim=1, keepdim=True)
    return priority.scatter(1, best_right, torch.inf).topk(_SHORTLIST).indices


def _loss(network: RankerNetwork, batch: Sequence[_Piece], styles: Sequence[str]) -> Tensor:
    shortlists = [_shortlist(network, piece, styles) for piece in batch]
    parts: list[Inputs] = []
    answers = []
    for (example, rows, _), places in zip(batch, shortlists, strict=True):
        parts.append(inputs_of(example, rows, styles, places, sum(len(p.vectors) for p in parts)))
        at = rows[:, None], torch.cat([torch.zeros_like(places[:, :1]), places + 1], dim=1)
        types = example.types[example.anaphors[rows]]
        # Under bfloat16, `cat` refuses the float16 in which the teacher's answers are stored.
        answers.append((example.right[at], example.taught[at].float(), example.plain[rows], types))
    inputs = Inputs(*map(torch.cat, zip(*parts, strict=True)))
    right, taught, plain, types = map(torch.cat, zip(*answers, strict=True))
    states = network.states(inputs)
    logits: Tensor = network(inputs, states)
    seen = torch.split(logits.detach()[:, 1:], [len(piece.rows) for piece in batch])
    for piece, places, own in zip(batch, shortlists, seen, strict=True):
        piece.logits[piece.rows[:, None], places] = own

    scores = logits.log_softmax(dim=1)
    labelled = scores.masked_fill(~right, RULED_OUT).logsumexp(dim=1)
    losses = -torch.where(taught.any(dim=1), (taught * scores).sum(dim=1), labelled)
    if network.entity_type:
        guessed = network.entity_type(states[inputs.anaphors]).float()
        mistaken = cross_entropy(guessed, types, ignore_index=NO_TYPE, reduction="none")
        losses = losses + _TYPE_WEIGHT * mistaken
    return (losses * torch.where(plain, 1 / _PLAIN_SHARE, 1)).sum()


@torch.no_grad()
def rankings(
    weights: Weights, layout: RankerSettings, examples: Sequence[Example]
) -> list[Ranking]:
    """Rank the anaphors of examples, each in its own style."""
    styles = styles_of(weights)
    network = RankerNetwork(styles, weights, layout).eval()
    found = []
    for example in examples:
        shape = len(example.chains), CHOICES
        ranking = Ranking(np.full(shape, -1), np.zeros(shape), np.zeros((shape[0], 0)))
        for rows in torch.split(torch.arange(len(example.anaphors)), _BATCH):
            at, inputs = example.anaphors[rows].numpy(), inputs_of(example, rows, styles)
            ranking.antecedents[at] = example.antecedents[rows]
            ranking.probabilities[at] = network(inputs, network.states(inputs)).softmax(dim=1)[
                :, 1:
            ]
        found.append(ranking)
    return found
