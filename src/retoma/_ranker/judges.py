"""Turn the ranker's probabilities into the score of joining a whole chain."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from retoma._ranker.chain_features import CHAIN_FEATURES, has_another_name, logit
from retoma._ranker.growing import PERSON, Option
from retoma._ranker.settings import Ranker
from retoma._support.arrays import Floats, Weights, linear, relu

_DOUBT = 0.2  # The odds that a conflict leaves. Tags can be wrong, and `o povo` can be `eles`.
_OPPOSITE = {1: 2, 2: 1}  # Masculine and feminine, singular and plural.


class Judge(Protocol):
    def scores(self, options: Sequence[Option]) -> list[float]:
        """Return, for the options of one anaphor, the probability that each is right."""


@dataclass(frozen=True)
class LearntJudge:
    """A small network on the features of chains."""

    weights: Weights
    features: Sequence[str]

    def scores(self, options: Sequence[Option]) -> list[float]:
        hidden = relu(linear(self.weights, "judge.hidden", feature_rows(options, self.features)))
        return list(map(_sigmoid, linear(self.weights, "judge.score", hidden)[:, 0].tolist()))


def feature_rows(options: Sequence[Option], names: Sequence[str]) -> Floats:
    return np.array([[CHAIN_FEATURES[name](o) for name in names] for o in options], np.float32)


@dataclass(frozen=True)
class PlainJudge:
    """Doubts a chain whose gender, number or personal names conflict, and calibrates the rest."""

    calibration: dict[str, tuple[float, float]]
    checks_agreement: bool

    def scores(self, options: Sequence[Option]) -> list[float]:
        kept = [option.total * _DOUBT ** self.conflicts(option) for option in options]
        whole = 1 - sum(option.total for option in options) + sum(kept)
        scores = [0.0] * len(options)
        best = kept.index(max(kept))
        slope, intercept = self.calibration[options[best].group]
        scores[best] = _sigmoid(slope * logit(kept[best] / whole) + intercept)
        return scores

    def conflicts(self, option: Option) -> int:
        anaphor, chain = option.anaphor, option.chain
        is_person = anaphor.semantic_class == PERSON
        found = [is_person and has_another_name(anaphor.name, chain.personal_names)]
        if anaphor.kind == "pronoun" and self.checks_agreement:
            for own, theirs in (anaphor.gender, chain.genders), (anaphor.number, chain.numbers):
                found.append(_OPPOSITE.get(own) in theirs and own not in theirs)
        return sum(found)


def judge_of(ranker: Ranker, *, has_gender: bool) -> Judge:
    if ranker.settings.chain_features:
        return LearntJudge(ranker.weights, ranker.settings.chain_features)
    return PlainJudge(ranker.settings.calibration, has_gender)


def _sigmoid(x: float) -> float:
    return (1 + math.tanh(x / 2)) / 2
