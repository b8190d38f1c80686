"""The antecedents that each candidate may choose from, and what the network reads of each pair."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from retoma._arrays import Floats, Ints
from retoma._ranker.mentions import Mentions
from retoma._ranker.pair_features import PAIR_FEATURES, Comparison

NEAREST, BY_WORDING, BY_MEANING = 36, 8, 8
CHOICES = NEAREST + BY_WORDING + BY_MEANING
_MEANING_REACH = 600  # Candidates. Equal wording is found at any distance.
_LATEST_WITH_A_WORD = 4
_BLOCK = 256  # Anaphors at a time, which bounds the memory that a long text takes.
_CERTAIN = 2  # A priority above any cosine.
_PRONOUN_HANDICAP = 0.2  # On the cosine. A distant pronoun says less than a distant noun.
# The network learns best from inputs of about unit spread, so measures are shifted and scaled.
_LOG_ATTENTION_RANGE, _LOG_ATTENTION_MEAN, _LOG_ATTENTION_SPREAD = (-16, 2), -7, 3
_COSINE_SCALE, _COSINE_SHIFT = 4, -1


@dataclass(frozen=True, kw_only=True)
class Pairs:
    """A block of anaphors, each with `CHOICES` places for an antecedent."""

    anaphors: Ints
    antecedents: Ints
    """(anaphors, CHOICES), nearest first. An empty place holds -1."""
    features: Ints
    """(anaphors, CHOICES, features)"""
    measures: Floats
    """(anaphors, CHOICES, 2 * heads + 2): the encoder's attention both ways, and two cosines."""


def pair_blocks(mentions: Mentions, features: Iterable[str]) -> Iterator[Pairs]:
    encoding, tokens = mentions.analysis.encoding, mentions.tokens
    worded = _by_wording(mentions)
    for start in range(0, len(mentions), _BLOCK):
        anaphors = np.arange(start, min(start + _BLOCK, len(mentions)))
        near = np.arange(max(start - _MEANING_REACH, 0), anaphors[-1] + 1)
        pool = np.union1d(near, worded[anaphors][worded[anaphors] >= 0])
        lower, upper = _cosines(encoding.vectors[tokens[pool]], len(anaphors))
        antecedents = _choose(mentions, anaphors, worded[anaphors], pool, upper)
        choices = np.maximum(antecedents, pool[0])  # An empty place is compared too, and ignored.
        attention, same_window = encoding.attention(tokens[anaphors], tokens[choices])
        in_pool = np.searchsorted(pool, choices)
        cosines = np.stack([np.take_along_axis(c, in_pool, axis=1) for c in (lower, upper)], axis=2)
        comparison = Comparison(mentions, anaphors, choices, same_window)
        values = [PAIR_FEATURES[name].value(comparison).astype(np.uint8) for name in features]
        yield Pairs(
            anaphors=anaphors,
            antecedents=antecedents,
            features=np.stack(values, axis=2),
            measures=_scaled(attention, cosines),
        )


def _scaled(attention: Floats, cosines: Floats) -> Floats:
    clipped = np.clip(attention, *_LOG_ATTENTION_RANGE)
    scaled = (clipped - _LOG_ATTENTION_MEAN) / _LOG_ATTENTION_SPREAD
    both = np.concatenate([scaled, _COSINE_SCALE * cosines + _COSINE_SHIFT], axis=2)
    return both.astype(np.float16)


def _cosines(vectors: Floats, count: int) -> Iterator[Floats]:
    """Yield, for each layer, (count, vectors) cosines of the last `count` vectors with all."""
    for layer in np.split(vectors.astype(np.float32), 2, axis=1):
        unit = layer / np.linalg.norm(layer, axis=1, keepdims=True)
        yield unit[-count:] @ unit.T


def _by_wording(mentions: Mentions) -> Ints:
    """For each candidate, the latest distant ones that share its head or a word of its name."""
    found = np.full((len(mentions), BY_WORDING), -1)
    if len(mentions) <= NEAREST + 1:
        return found
    columns = ("string", "surname", "lemma", "acronym", "initials", "name")
    rows = np.column_stack([mentions[column] for column in columns]).tolist()
    keys = [list(dict.fromkeys(filter(None, row))) for row in rows]
    latest: dict[int, deque[int]] = defaultdict(lambda: deque(maxlen=_LATEST_WITH_A_WORD))
    for i in range(NEAREST + 1, len(keys)):
        just_out_of_reach = i - NEAREST - 1
        for key in keys[just_out_of_reach]:
            latest[key].appendleft(just_out_of_reach)
        ranked = sorted(
            (age, n, j) for n, key in enumerate(keys[i]) for age, j in enumerate(latest[key])
        )
        chosen = list(dict.fromkeys(j for _, _, j in ranked))[:BY_WORDING]
        found[i, : len(chosen)] = chosen
    return found


def _choose(mentions: Mentions, anaphors: Ints, worded: Ints, pool: Ints, cosines: Floats) -> Ints:
    """Take the nearest, those worded alike, and then the likeliest in meaning."""
    apart = anaphors[:, None] - pool
    priority = np.where(mentions["nominal"][pool], cosines, cosines - _PRONOUN_HANDICAP)
    priority[(apart <= 0) | (apart > _MEANING_REACH)] = -np.inf
    priority[(apart > 0) & (apart <= NEAREST)] = _CERTAIN
    row, place = np.nonzero(worded >= 0)
    priority[row, np.searchsorted(pool, worded[row, place])] = _CERTAIN
    best = np.argsort(-priority, axis=1, kind="stable")[:, :CHOICES]
    chosen = np.where(np.take_along_axis(priority, best, axis=1) > -np.inf, pool[best], -1)
    chosen = np.pad(chosen, ((0, 0), (0, CHOICES - chosen.shape[1])), constant_values=-1)
    return -np.sort(-chosen, axis=1)
