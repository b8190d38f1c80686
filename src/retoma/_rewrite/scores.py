"""The probability that an edit brings in the right name."""

import math
from collections.abc import Container, Sequence
from typing import NamedTuple

from retoma._document import Mention


class Calibration(NamedTuple):
    """A line on the logit of a path's strength."""

    slope: float
    intercept: float

    def __call__(self, strength: float) -> float:
        if strength in (0, 1):
            return strength
        logit = self.slope * math.log(strength / (1 - strength)) + self.intercept
        return round((1 + math.tanh(logit / 2)) / 2, 4)


CALIBRATIONS = {
    "pronoun": Calibration(1.09, 0.13),
    "clitic": Calibration(0.94, 0.2),
    "possessive": Calibration(1.46, -0.18),
    "zero": Calibration(1.14, 0.32),
    "description": Calibration(0.72, 0.32),
    "speaker": Calibration(1.36, 0.24),
}
"""By kind of edit. `benchmarks/rewriting.py` fits them."""


def path_strengths(mentions: Sequence[Mention], ends: Container[int]) -> list[float]:
    """For each mention, return the product of the links on its best path to one of `ends`.

    Links make a tree in which an antecedent comes first. So one pass finds the best path through
    later mentions, and a second the best through earlier ones.
    """
    links = [
        (
            n,
            n - 1 if mention.antecedent is None else min(mention.antecedent, n - 1),
            1 if mention.score is None else min(max(mention.score, 0), 1),
        )
        for n, mention in enumerate(mentions[1:], 1)
    ]
    best = [float(n in ends) for n in range(len(mentions))]
    for n, antecedent, score in reversed(links):
        best[antecedent] = max(best[antecedent], best[n] * score)
    for n, antecedent, score in links:
        best[n] = max(best[n], best[antecedent] * score)
    return best
