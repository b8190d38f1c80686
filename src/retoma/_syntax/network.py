"""The networks of the syntax head, in NumPy. `_train.syntax_network` has their PyTorch twins."""

from collections.abc import Sequence

import numpy as np

from retoma._support.arrays import Floats, Ints, Weights, linear, relu

LSTM_LAYERS = 2
REACH = 12
"""Distances between a word and its governor are told apart up to here."""


def token_scores(weights: Weights, vectors: Floats, spellings: Ints) -> Floats:
    """Return (tokens, 2) logits: that a sentence ends after the token, that it is a contraction."""
    hidden = linear(weights, "token_input", vectors)
    hidden += linear(weights, "token_spelling", weights["spelling.weight"][spellings].sum(axis=1))
    own, as_next = np.split(hidden, 2, axis=1)
    own[:-1] += as_next[1:]
    return linear(weights, "token_output", relu(own))


def word_states(
    weights: Weights, vectors: Floats, spellings: Ints, lengths: Sequence[int]
) -> Floats:
    """Return (words, width) for sentences of the given lengths, laid end to end."""
    spelled = weights["spelling.weight"][spellings].sum(axis=1)
    states = inputs = np.concatenate([linear(weights, "input", vectors), spelled], axis=1)
    ends = np.cumsum(lengths)
    order = np.argsort(lengths, kind="stable")[::-1]
    starts, ends = (ends - lengths)[order], ends[order]
    running = [np.count_nonzero(ends - starts > step) for step in range(max(lengths))]
    forward = [starts[:count] + step for step, count in enumerate(running)]
    backward = [ends[:count] - 1 - step for step, count in enumerate(running)]
    for layer in range(LSTM_LAYERS):
        directions = (f"l{layer}", forward), (f"l{layer}_reverse", backward)
        states = np.concatenate([_lstm(weights, states, *way) for way in directions], axis=1)
    return np.concatenate([states, inputs], axis=1)


def _lstm(weights: Weights, inputs: Floats, name: str, steps: Sequence[Ints]) -> Floats:
    """Run one direction. Each step lists the rows of the sentences that are still running."""
    gates = inputs @ weights[f"lstm.weight_ih_{name}"].T
    gates += weights[f"lstm.bias_ih_{name}"] + weights[f"lstm.bias_hh_{name}"]
    recurrent = np.ascontiguousarray(weights[f"lstm.weight_hh_{name}"].T)
    width = len(recurrent)
    outputs = np.empty((len(inputs), width), np.float32)
    cell: Floats = np.zeros((len(steps[0]), width), np.float32)
    hidden = cell
    for rows in steps:
        now = (gates[rows] + hidden[: len(rows)] @ recurrent).reshape(-1, 4, width)
        opened = np.tanh(now * 0.5) * 0.5 + 0.5
        cell = opened[:, 1] * cell[: len(rows)] + opened[:, 0] * np.tanh(now[:, 2])
        outputs[rows] = hidden = opened[:, 3] * np.tanh(cell)
    return outputs


def tag_scores(weights: Weights, states: Floats) -> Floats:
    """Return the logits of all tag sets, side by side."""
    return linear(weights, "tags", relu(linear(weights, "tag_hidden", states)))


def arc_roles(weights: Weights, states: Floats) -> tuple[Floats, Floats, Floats]:
    """Return each word as a dependent, as a governor, and its logit as the root."""
    dependent = relu(linear(weights, "dependent", states))
    governor = relu(linear(weights, "governor", states))
    return linear(weights, "arc", dependent), governor, linear(weights, "root", dependent)[:, 0]


def arc_scores(weights: Weights, dependent: Floats, governor: Floats, root: Floats) -> Floats:
    """Return one sentence's (dependents, governors) logits, with the root's on the diagonal."""
    words = np.arange(len(root))
    scores = dependent @ governor.T
    scores += weights["distance"][np.clip(words - words[:, None], -REACH, REACH) + REACH]
    scores[words, words] = root
    return scores


def relation_scores(weights: Weights, states: Floats, heads: Ints) -> Floats:
    own, as_governor = np.split(linear(weights, "relation_hidden", states), 2, axis=1)
    return linear(weights, "relation", relu(own + as_governor[heads]))
