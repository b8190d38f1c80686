"""The probability that an edit brings in the right name."""

import math
from collections.abc import Container, Mapping, Sequence
from pathlib import Path
from typing import Literal

import msgspec

from retoma._document import Mention
from retoma._errors import RetomaError
from retoma._support.atomic import replacing
from retoma._weights import DEFAULT

FILE = "edits.json"


class Calibration(msgspec.Struct, frozen=True):
    """A line on the logit of a path's strength."""

    slope: float
    intercept: float

    def __call__(self, strength: float) -> float:
        if strength in (0, 1):
            return strength
        logit = self.slope * math.log(strength / (1 - strength)) + self.intercept
        return round((1 + math.tanh(logit / 2)) / 2, 4)


Calibrations = Mapping[str, Calibration]
"""By kind of edit. `benchmarks/rewriting.py` fits them."""


class _Stored(msgspec.Struct):
    version: Literal[1]
    kinds: dict[str, Calibration]


def load_calibrations(folder: Path) -> Calibrations:
    """Read those of a model's folder. A model that has none takes the default's."""
    path = folder / FILE if (folder / FILE).exists() else DEFAULT / FILE
    try:
        stored = msgspec.json.decode(path.read_bytes(), type=_Stored).kinds
    except (OSError, msgspec.DecodeError) as error:
        raise RetomaError(f"{path}: not a readable part of a model ({error})") from error
    return stored if path.parent == DEFAULT else {**load_calibrations(DEFAULT), **stored}


def save_calibrations(folder: Path, calibrations: Calibrations) -> None:
    stored = msgspec.json.encode(_Stored(version=1, kinds=dict(calibrations)))
    with replacing(folder / FILE) as path:
        path.write_bytes(msgspec.json.format(stored, indent=1) + b"\n")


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
