"""Rank the antecedents of every candidate in a text."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from retoma._languages.pronouns import Role
from retoma._ranker import network
from retoma._ranker.mention_features import VERB_PERSONS
from retoma._ranker.mentions import Mentions
from retoma._ranker.pairs import CHOICES, Pairs, pair_blocks
from retoma._ranker.settings import Ranker
from retoma._support.arrays import Bools, Floats, Ints, linear, softmax


@dataclass(frozen=True)
class Ranking:
    antecedents: Ints
    """(rows, CHOICES). An empty place holds -1."""
    probabilities: Floats
    """(rows, CHOICES). What a row lacks of one is the chance of having no antecedent."""
    types: Floats
    """(rows, types): the probability of each type of entity."""


def rank(ranker: Ranker, mentions: Mentions, settled: Collection[int] = ()) -> Ranking:
    """Candidates that are `settled` in another way are neither anaphors nor antecedents."""
    weights, settings, analysis = ranker.weights, ranker.settings, mentions.analysis
    ranking = Ranking(
        np.empty((len(mentions), CHOICES), np.int32),
        np.empty((len(mentions), CHOICES), np.float32),
        np.empty((len(mentions), len(settings.types)), np.float32),
    )
    language = analysis.language.code
    candidates = [description.candidate for description in mentions.descriptions]
    linkable = ~np.isin(mentions.order, list(settled))
    if not settings.reads_turns:
        linkable &= np.array(
            [not (c.is_dropped_speaker or c.role is Role.PLACE) for c in candidates], bool
        )
    anaphoric = linkable.copy()
    if language not in settings.links_indefinite_predicates:
        anaphoric &= mentions["classifies"] == 0

    mix = settings.styles[language]
    style = network.style_of(weights, mix)
    zero_style = network.style_of(weights, settings.zero_styles.get(language, mix))
    dropped = np.array([candidate.role is Role.ZERO for candidate in candidates])
    states = np.empty((len(mentions), len(style)), np.float32)
    for pairs in pair_blocks(mentions):
        rows = pairs.anaphors
        states[rows] = network.mention_states(
            weights,
            mentions.vectors(rows),
            network.one_hot(mentions.features[rows], settings.mention_features),
            np.where(dropped[rows, None], zero_style, style),
        )
        if settings.types:
            ranking.types[rows] = softmax(linear(weights, "entity_type", states[rows]))
        allowed = (pairs.antecedents >= 0) & linkable[pairs.antecedents] & anaphoric[rows, None]
        if settings.reads_turns:
            allowed &= ~_passes_over_speaker(mentions, pairs)
        compared = network.one_hot(pairs.features, settings.pair_features)
        ranking.antecedents[rows] = pairs.antecedents
        ranking.probabilities[rows] = network.choice_probabilities(
            weights, states, pairs, compared, allowed
        )
    return ranking


def _passes_over_speaker(mentions: Mentions, pairs: Pairs) -> Bools:
    """Return (anaphors, choices): whether `tinha` would reach over a sentence about `eu`.

    Its form fits both persons. So after `Eu estava só.` it cannot take up a third person whom only
    an earlier sentence mentioned.
    """
    rows, choices = pairs.anaphors[:, None], pairs.antecedents
    sentences_back = mentions["sentence"][rows] - mentions["sentence"][choices]
    is_speaker = mentions["denotes"][choices] == mentions["voice"][rows]
    last_sentence = (sentences_back == 1) & (choices >= 0)
    eu_was_subject = (last_sentence & is_speaker & (mentions["subject"][choices] > 0)).any(axis=1)
    others_came = ((sentences_back <= 1) & (choices >= 0) & ~is_speaker).any(axis=1)
    fits_both = mentions["verb_persons"][pairs.anaphors] == VERB_PERSONS.index("either") + 1
    passes: Bools = (fits_both & eu_was_subject & ~others_came)[:, None] & ~is_speaker
    return passes
