"""The antecedents that each candidate may choose from, and what the network reads of each pair."""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from retoma._encoder.encoding import Encoding
from retoma._ranker.comparison import Comparison
from retoma._ranker.mentions import Mentions
from retoma._ranker.pair_features import PAIR_FEATURES
from retoma._support.arrays import Floats, Ints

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
    """(anaphors, CHOICES, measures): of each encoder, the attention both ways and two cosines."""


def pair_blocks(mentions: Mentions) -> Iterator[Pairs]:
    tokens, settings = mentions.tokens, mentions.settings
    distant = _by_wording(mentions)
    if settings.reads_turns:
        distant = np.column_stack([distant, _by_voice(mentions)])
    for start in range(0, len(mentions), _BLOCK):
        anaphors = np.arange(start, min(start + _BLOCK, len(mentions)))
        near = np.arange(max(start - _MEANING_REACH, 0), anaphors[-1] + 1)
        pool = np.union1d(near, distant[anaphors][distant[anaphors] >= 0])
        cosines = [_cosines(e, tokens[pool], len(anaphors)) for e in mentions.encodings]
        antecedents = _choose(mentions, anaphors, distant[anaphors], pool, cosines[0][..., 1])
        choices = np.maximum(antecedents, pool[0])  # An empty place is compared too, and ignored.
        in_pool = np.searchsorted(pool, choices)[..., None]
        attentions = [e.attention(tokens[anaphors], tokens[choices]) for e in mentions.encodings]
        measures = [
            _scaled(attention, np.take_along_axis(own, in_pool, axis=1))
            for (attention, _), own in zip(attentions, cosines, strict=True)
        ]
        comparison = Comparison(mentions, anaphors, choices, same_window=attentions[0][1])
        values = (PAIR_FEATURES[name].value(comparison) for name in settings.pair_features)
        yield Pairs(
            anaphors=anaphors,
            antecedents=antecedents,
            features=np.stack([value.astype(np.uint8) for value in values], axis=2),
            measures=np.concatenate(measures, axis=2),
        )


def _scaled(attention: Floats, cosines: Floats) -> Floats:
    clipped = np.clip(attention, *_LOG_ATTENTION_RANGE)
    scaled = (clipped - _LOG_ATTENTION_MEAN) / _LOG_ATTENTION_SPREAD
    both = np.concatenate([scaled, _COSINE_SCALE * cosines + _COSINE_SHIFT], axis=2)
    return both.astype(np.float16)


def _cosines(encoding: Encoding, tokens: Ints, count: int) -> Floats:
    """Return (count, tokens, 2): the cosines of the last `count` tokens with all, in each layer."""
    layers = np.split(encoding.vectors[tokens].astype(np.float32), 2, axis=1)
    units = (layer / np.linalg.norm(layer, axis=1, keepdims=True) for layer in layers)
    return np.stack([unit[-count:] @ unit.T for unit in units], axis=2)


def _by_voice(mentions: Mentions) -> Ints:
    """For each candidate, the latest that stand for its speaker and for those who may listen."""
    columns = ("voice", "hearer", "voice_before", "voice_after")
    found = np.full((len(mentions), 2 * len(columns)), -1)
    latest: dict[int, int] = {}
    latest_name: dict[int, int] = {}
    rows = np.column_stack([mentions[name] for name in ("denotes", "nominal", *columns)]).tolist()
    for row, (denotes, nominal, *voices) in enumerate(rows):
        if latest:
            found[row] = [known.get(v, -1) for known in (latest, latest_name) for v in voices]
        if denotes:
            latest[denotes] = row
        if denotes and nominal:
            latest_name[denotes] = row
    return found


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


def _choose(mentions: Mentions, anaphors: Ints, distant: Ints, pool: Ints, cosines: Floats) -> Ints:
    """Take the nearest, those `distant` ones, and then the likeliest in meaning."""
    apart = anaphors[:, None] - pool
    priority = np.where(mentions["nominal"][pool], cosines, cosines - _PRONOUN_HANDICAP)
    priority[(apart <= 0) | (apart > _MEANING_REACH)] = -np.inf
    priority[(apart > 0) & (apart <= NEAREST)] = _CERTAIN
    row, place = np.nonzero(distant >= 0)
    priority[row, np.searchsorted(pool, distant[row, place])] = _CERTAIN
    best = np.argsort(-priority, axis=1, kind="stable")[:, :CHOICES]
    chosen = np.where(np.take_along_axis(priority, best, axis=1) > -np.inf, pool[best], -1)
    chosen = np.pad(chosen, ((0, 0), (0, CHOICES - chosen.shape[1])), constant_values=-1)
    return -np.sort(-chosen, axis=1)
