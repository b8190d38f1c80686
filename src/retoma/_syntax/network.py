"""The networks of the syntax head, in NumPy. `_train.syntax_network` has their PyTorch twins."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from retoma._support.arrays import Floats, Ints, Weights, linear, relu

LSTM_LAYERS = 2
REACH = 12
"""Distances between a word and its governor are told apart up to here."""
_DIRECTIONS = ("", "_reverse")
_GATES = [0, 1, 3, 2]  # From PyTorch's order to input, forget, output, and the cell's new content.
_GATE_SCALES = np.array([0.5, 0.5, 0.5, 1], np.float32)  # A sigmoid is (tanh(x / 2) + 1) / 2.


def arranged(stored: Weights) -> Weights:
    """Return the weights as the functions below take them, which spares each call some work.

    Matrices lie by columns, for quicker products with few words. The LSTM has its two directions
    stacked, and its gates reordered and scaled so that one `tanh` serves them all.
    """
    weights = {
        name: array if name == "spelling.weight" else np.asfortranarray(array)
        for name, array in stored.items()
        if not name.startswith("lstm.")
    }

    def stacked(name: str) -> Floats:
        """Return (directions, inputs, gates * width). A bias counts as one input."""
        both = np.stack([stored[f"lstm.{name}{direction}"] for direction in _DIRECTIONS])
        gates = both.reshape(len(both), len(_GATES), -1)[:, _GATES] * _GATE_SCALES[:, None]
        return np.ascontiguousarray(gates.reshape(*both.shape[:2], -1).transpose(0, 2, 1))

    for layer in range(LSTM_LAYERS):
        weights[f"lstm{layer}.input"] = stacked(f"weight_ih_l{layer}")
        weights[f"lstm{layer}.recurrent"] = stacked(f"weight_hh_l{layer}")
        weights[f"lstm{layer}.bias"] = stacked(f"bias_ih_l{layer}") + stacked(f"bias_hh_l{layer}")
    return weights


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
    order, bounds = _steps(lengths)
    forward, backward = np.argsort(order, axis=1)
    for layer in range(LSTM_LAYERS):
        outputs = _lstm(weights, f"lstm{layer}", states[order], bounds)
        states = np.concatenate([outputs[0, forward], outputs[1, backward]], axis=1)
    return np.concatenate([states, inputs], axis=1)


def _steps(lengths: Sequence[int]) -> tuple[Ints, list[int]]:
    """Return the words in the order that each direction reads them, and the bounds of each step.

    A step has a word of every sentence that is still running, the longest sentence first.
    """
    longest_first = np.argsort(lengths, kind="stable")[::-1]
    sizes, ends = np.array(lengths)[longest_first], np.cumsum(lengths)[longest_first]
    step, sentence = np.nonzero(np.arange(sizes[0])[:, None] < sizes)
    order = np.stack([(ends - sizes)[sentence] + step, ends[sentence] - 1 - step])
    return order, [0, *np.bincount(step).cumsum().tolist()]


def _lstm(weights: Weights, name: str, inputs: Floats, bounds: Sequence[int]) -> Floats:
    """Run both directions of a layer, on (directions, words, width) in the order of `_steps`."""
    gates = inputs @ weights[f"{name}.input"]
    gates += weights[f"{name}.bias"]
    recurrent = weights[f"{name}.recurrent"]
    directions, width, _ = recurrent.shape
    outputs = np.empty((*inputs.shape[:2], width), np.float32)
    cell: Floats = np.zeros((directions, bounds[1], width), np.float32)
    hidden = np.zeros_like(cell)
    for start, end in pairwise(bounds):
        running = end - start
        now = hidden[:, :running] @ recurrent
        now += gates[:, start:end]
        now = np.tanh(now, out=now).reshape(directions, running, len(_GATES), width)
        opened = now * 0.5
        opened += 0.5
        cell = opened[:, :, 1] * cell[:, :running]
        cell += opened[:, :, 0] * now[:, :, 3]
        hidden = np.multiply(opened[:, :, 2], np.tanh(cell), out=outputs[:, start:end])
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
