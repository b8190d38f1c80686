"""What `ranker.json` holds."""

from typing import Any

from msgspec import Struct

from retoma._ranker.mention_features import MENTION_FEATURES
from retoma._ranker.pair_features import PAIR_FEATURES
from retoma._weights import Trained

GROUPS = ("name", "same_noun", "other_noun", "pronoun", "possessive", "demonstrative", "zero")
"""Links are calibrated, and have their default threshold, by these groups."""
Mix = dict[str, float]
"""The share of each corpus's way of annotating."""


class RankerSettings(Struct, frozen=True, kw_only=True):
    encoder: str
    mention_features: dict[str, int]
    """The features that the network reads, in order, each with its number of values."""
    pair_features: dict[str, int]
    styles: dict[str, Mix]
    """By language."""
    zero_styles: dict[str, Mix]
    """By language, where dropped subjects have a mix of their own."""
    links_indefinite_predicates: list[str]
    """The languages in which `é uma empresa` may link to its subject."""
    calibration: dict[str, tuple[float, float]]
    """By group: a slope and an intercept on the logit of a link's probability."""
    thresholds: dict[str, dict[str, float]]
    """By language and group."""
    trained_on: dict[str, Any] = {}

    def __post_init__(self) -> None:
        known = {name: feature.size for name, feature in MENTION_FEATURES.items()}
        known_pairs = {name: feature.size for name, feature in PAIR_FEATURES.items()}
        unknown = self.mention_features.items() - known.items()
        if unknown := unknown or self.pair_features.items() - known_pairs.items():
            raise ValueError(f"this retoma lacks the feature {min(unknown)[0]!r}. Upgrade retoma")
        for by_group in (self.calibration, *self.thresholds.values()):
            if missing := [group for group in GROUPS if group not in by_group]:
                raise ValueError(f"a threshold or the calibration lacks {missing[0]!r}")


Ranker = Trained[RankerSettings]
