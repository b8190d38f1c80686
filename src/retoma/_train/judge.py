"""Train the judge of whole chains, or calibrate a plain one, on texts that the ranker never saw."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
import torch
from scipy.optimize import minimize
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits

from retoma._ranker.chain_features import CHAIN_FEATURES, logit
from retoma._ranker.decoding import Decoder
from retoma._ranker.facts import facts_of
from retoma._ranker.growing import Option
from retoma._ranker.judges import Judge, LearntJudge, PlainJudge, feature_rows
from retoma._ranker.ranking import Ranking
from retoma._ranker.settings import GROUPS, RankerSettings
from retoma._support.arrays import Floats, Weights
from retoma._train.examples import NO_CHAIN, Example
from retoma._train.ranker import UNCALIBRATED, rankings

_THRESHOLDS = dict.fromkeys(GROUPS, 0.4)
_PLAIN = PlainJudge(UNCALIBRATED, checks_agreement=True)
_HIDDEN, _STEPS, _RATE, _DECAY = 24, 400, 0.02, 5e-4


@dataclass
class _Witness:
    """Judges as another does, and keeps every option that it is shown."""

    judge: Judge
    chains: list[int]
    features: list[Floats] = field(default_factory=list)
    right: list[bool] = field(default_factory=list)
    groups: list[str] = field(default_factory=list)
    given: list[float] = field(default_factory=list)

    def scores(self, options: Sequence[Option]) -> list[float]:
        scores = self.judge.scores(options)
        self.features.append(feature_rows(options, list(CHAIN_FEATURES)))
        self.right += [self.chains[o.row] == self.chains[o.antecedent] != NO_CHAIN for o in options]
        self.groups += [option.group for option in options]
        self.given += scores
        return scores


def _witnesses(
    judge: Judge, examples: Sequence[Example], ranked: Sequence[Ranking]
) -> Iterator[_Witness]:
    for example, ranking in zip(examples, ranked, strict=True):
        facts, witness = facts_of(example.facts.numpy()), _Witness(judge, example.chains.tolist())
        speakers = {row: own.speaker for row, own in enumerate(facts) if own.speaker}
        for _ in Decoder(facts, ranking, [speakers]).ties(witness, _THRESHOLDS):
            pass
        yield witness


def train_judge(examples: Sequence[Example], ranked: Sequence[Ranking]) -> dict[str, Floats]:
    """It reads all of `CHAIN_FEATURES`. A first judge grows the chains that the last learns on."""
    first = _fit(list(_witnesses(_PLAIN, examples, ranked)))
    return _fit(list(_witnesses(LearntJudge(first, list(CHAIN_FEATURES)), examples, ranked)))


def _fit(witnesses: Sequence[_Witness]) -> dict[str, Floats]:
    features = torch.from_numpy(np.concatenate([rows for w in witnesses for rows in w.features]))
    right = torch.tensor([value for w in witnesses for value in w.right]).float()
    torch.manual_seed(0)
    hidden, score = nn.Linear(len(CHAIN_FEATURES), _HIDDEN), nn.Linear(_HIDDEN, 1)
    network = nn.ModuleDict({"hidden": hidden, "score": score})
    optimiser = torch.optim.Adam(network.parameters(), _RATE, weight_decay=_DECAY)
    for step in range(_STEPS):
        optimiser.param_groups[0]["lr"] = _RATE * (1 - step / _STEPS)
        optimiser.zero_grad()
        logits = score(hidden(features).relu())[:, 0]
        torch.autograd.backward(binary_cross_entropy_with_logits(logits, right))
        optimiser.step()
    return {f"judge.{name}": p.detach().numpy() for name, p in network.named_parameters()}


def calibrate_scores(
    weights: Weights, layout: RankerSettings, held_out: Sequence[Example]
) -> dict[str, tuple[float, float]]:
    """Fit each group's slope and intercept, which takes far fewer texts than a judge does."""
    cases = defaultdict(list)
    for witness in _witnesses(_PLAIN, held_out, rankings(weights, layout, held_out)):
        for group, score, right in zip(witness.groups, witness.given, witness.right, strict=True):
            if score:
                cases[group].append((logit(score), 1.0 if right else -1.0))
    return {group: _platt(np.array(cases[group]).reshape(-1, 2)) for group in GROUPS}


def _platt(cases: Floats) -> tuple[float, float]:
    """A weak prior keeps a group with few cases near its raw probabilities."""

    def loss(line: Floats) -> float:
        margins = cases[:, 1] * (line[0] * cases[:, 0] + line[1])
        return float(np.logaddexp(0, -margins).sum() + 5 * (line[0] - 1) ** 2 + 2 * line[1] ** 2)

    slope, intercept = minimize(loss, np.array([1.0, 0.0])).x
    return round(float(slope), 3), round(float(intercept), 3)
