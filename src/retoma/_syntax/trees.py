"""Turn the scores of governors into a tree."""

import numpy as np

from retoma._support.arrays import Floats, Ints


def best_tree(scores: Floats) -> Ints:
    """Return each word's governor, given (words, words) log probabilities.

    A word that governs itself is the root, and there is exactly one. Each word takes its best
    governor. Whatever does not then reach the root is attached where that costs the least.
    """
    words = np.arange(len(scores))
    root = int(scores.diagonal().argmax())
    scores = scores.copy()
    scores[words, words] = -np.inf
    heads: Ints = scores.argmax(axis=1)
    heads[root] = root
    while True:
        top = heads
        for _ in range(len(words).bit_length()):
            top = top[top]
        rooted = np.flatnonzero(top == root)
        if len(rooted) == len(words):
            return heads
        looping = np.unique(top[top != root])
        gain = scores[np.ix_(looping, rooted)] - scores[looping, heads[looping]][:, None]
        word, head = np.unravel_index(gain.argmax(), gain.shape)
        heads[looping[word]] = rooted[head]
