"""The network that scores antecedents, in NumPy. `_train.ranker_network` has its PyTorch twin."""

from collections.abc import Mapping

import numpy as np

from retoma._ranker.pairs import Pairs
from retoma._ranker.settings import Mix
from retoma._support.arrays import Bools, Floats, Ints, Weights, linear, relu, softmax

BELOW_ANY_MEASURE = -4


def style_of(weights: Weights, mix: Mix) -> Floats:
    """Mix the corpora's ways of annotating."""
    style: Floats = np.sum([weights[f"style.{name}"] * s for name, s in mix.items()], axis=0)
    return style


def first_columns(sizes: Mapping[str, int]) -> Ints:
    """Return where each feature begins in a one-hot row."""
    return np.cumsum([0, *sizes.values()])[:-1]


def one_hot(values: Ints, sizes: Mapping[str, int]) -> Floats:
    """Turn (…, features) values into (…, all their sizes) rows."""
    rows = np.zeros((*values.shape[:-1], sum(sizes.values())), np.float32)
    np.put_along_axis(rows, values + first_columns(sizes), 1, axis=-1)
    return rows


def mention_states(weights: Weights, vectors: Floats, features: Floats, styles: Floats) -> Floats:
    """Return (candidates, mention width) from the encoder's vectors and one-hot features."""
    inputs = np.concatenate([linear(weights, "vector", vectors), features], axis=1)
    return relu(linear(weights, "mention", inputs) + styles)


def choice_probabilities(
    weights: Weights, states: Floats, pairs: Pairs, features: Floats, allowed: Bools
) -> Floats:
    """Return (anaphors, choices). What a row lacks of one is the chance of no antecedent."""
    own = states[pairs.anaphors]  # (anaphors, mention width)
    distinct, at = np.unique(np.maximum(pairs.antecedents, 0), return_inverse=True)
    theirs, at = states[distinct], at.reshape(allowed.shape)  # (distinct, …), (anaphors, choices)
    product = linear(weights, "query", own)[:, None] * linear(weights, "key", theirs)[at]
    measures = _with_contrast(pairs.measures.astype(np.float32), allowed)
    hidden = linear(weights, "pair", np.concatenate([features, measures, product], axis=2))
    hidden += linear(weights, "anaphor", own)[:, None]  # (anaphors, choices, pair width)
    hidden += linear(weights, "antecedent", theirs)[at]
    scores = linear(weights, "score", relu(linear(weights, "deeper", relu(hidden))))[..., 0]
    none = linear(weights, "none", relu(linear(weights, "alone", own)))  # (anaphors, 1)
    return softmax(np.concatenate([none, np.where(allowed, scores, -np.inf)], axis=1))[:, 1:]


def _with_contrast(measures: Floats, allowed: Bools) -> Floats:
    """Add how far each measure falls short of the best among an anaphor's choices."""
    best = np.where(allowed[..., None], measures, BELOW_ANY_MEASURE).max(axis=1, keepdims=True)
    return np.concatenate([measures, np.tanh(measures - best) + 1], axis=2)
