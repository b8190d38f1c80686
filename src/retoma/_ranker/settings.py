"""What `ranker.json` holds."""

from typing import Any

from msgspec import Struct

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
    reads_turns: bool = False
    """Whether it links speakers and places itself. Otherwise rules link the speakers."""
    reads_context: bool = False
    """Whether each head's vector has that of its modifiers or its governor beside it."""
    second_encoder: str | None = None
    """One that is read beside the parser's."""
    chain_features: list[str] = []
    """What its judge of whole chains reads. With none, it has no judge, and uses `calibration`."""
    types: list[str] = []
    """The types of entity that it tells apart. With none, a chain has its words' commonest."""
    trained_on: dict[str, Any] = {}

    @property
    def encoders(self) -> list[str]:
        return [self.encoder, self.second_encoder] if self.second_encoder else [self.encoder]

    def __post_init__(self) -> None:
        for by_group in (self.calibration.keys(), *map(dict.keys, self.thresholds.values())):
            if missing := [group for group in GROUPS if group not in by_group]:
                raise ValueError(f"a threshold or the calibration lacks {missing[0]!r}")


Ranker = Trained[RankerSettings]
