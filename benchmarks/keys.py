"""Score chains against the keys of `DATA/eval`, by the method of the model card.

A key has `id`, `text`, `chains` and `words`, each word as its offsets and a class. The corpora cut
their mentions in different ways, so the classes choose the head of every mention, on both sides.
The metrics are those of `retoma score`.
"""

import json
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from typing import NamedTuple

from retoma._score.anaphors import count_anaphors
from retoma._score.assignment import best_pairs
from retoma._score.locate import Item
from retoma._score.matching import select
from retoma._score.metrics import count, fractions
from retoma._score.result import Settings

ANAPHORS = ("pronouns", "possessives", "zeros", "speakers")
KINDS = {
    "noun": "noun",
    "pron": "pronouns",
    "other": "other pronouns",
    "poss": "possessives",
    "mod": "modifiers",
    "verb": "zeros",
    "me": "speakers",
}
"""The kind of a mention, by the class of its head."""
_IN_EVERY_KEY = {"noun", "pronouns", "other pronouns", "modifiers"}
_RANKS = {"noun": 0, "pron": 0, "other": 0, "poss": 1, "mod": 2, "verb": 3, "me": 4, "skip": 4}
"""A mention's head is its first word of the lowest rank."""
_SETTINGS = Settings(match="head", singletons=True, zeros=True, zero_match="linear", blanc="conll")


class KeyWord(NamedTuple):
    start: int
    end: int
    word_class: str


class Key:
    """One document of a key."""

    def __init__(self, record):
        self.id, self.text, self.chains = record["id"], record["text"], record["chains"]
        self.words = [KeyWord(*word) for word in record["words"]]

    def words_in(self, start, end):
        """Return the numbers of the words that overlap a stretch of the text."""
        first = bisect_right(self.words, start, key=lambda word: word.end)
        return range(first, bisect_left(self.words, end, key=lambda word: word.start))

    def items(self, chains):
        """Put chains on the key's words. A repeated mention counts once."""
        placed = [[self._item(mention) for mention in chain["mentions"]] for chain in chains]
        return select([[item for item in chain if item] for chain in placed], _SETTINGS)[0]

    def _item(self, mention):
        classes = {
            number: self.words[number].word_class
            for number in self.words_in(mention["start"], mention["end"])
            if self.words[number].word_class != "punct"
        }
        if not classes:
            return None
        head = min(classes, key=lambda number: _RANKS.get(classes[number], len(_RANKS)))
        nodes = tuple((0, number, 0) for number in classes)
        return Item(nodes, (0, head, 0), KINDS.get(classes[head], "none"), frozenset())


def read_records(path):
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def read_keys(path):
    return [Key(record) for record in read_records(path)]


def score_chains(keys, predicted):
    """Return percentages by name. `predicted` holds the chains of each id, as JSON has them.

    Each kind of anaphor that the keys mark also has `KIND_precision`, and its number as `n_KIND`.
    """
    by_head, by_head_and_end, anaphors = 0, 0, Counter()
    for key in keys:
        sides = key.items(key.chains), key.items(predicted[key.id])
        anaphors += count_anaphors(*sides, _match(*sides))
        sides = [_comparable(chains) for chains in sides]
        by_head += _count_chains(*sides)
        by_head_and_end += _count_chains(*map(_with_ends, sides))
    metrics = fractions(by_head, _SETTINGS.blanc)
    shares = {name: metrics[name][-1] for name in ("conll", "muc", "b3", "ceafe", "ceafm")}
    shares["conll_span"] = fractions(by_head_and_end, _SETTINGS.blanc)["conll"][-1]
    sizes = {}
    for kind in ANAPHORS:
        if total := anaphors[kind, "key"]:
            shares[kind] = anaphors[kind, "right"] / total
            shares[f"{kind}_precision"] = anaphors[kind, "right"] / max(anaphors[kind, "linked"], 1)
            sizes[f"n_{kind}"] = total
    return {name: round(100 * float(share), 1) for name, share in shares.items()} | sizes


def _comparable(chains):
    """Keep the kinds of mention that every key marks, and then drop the singletons."""
    kept = ([item for item in chain if item.kind in _IN_EVERY_KEY] for chain in chains)
    return [chain for chain in kept if len(chain) > 1]


def _with_ends(chains):
    """Make the last word a part of the head, so that it must match too."""
    return [[item._replace(head=item.head + item.nodes[-1]) for item in chain] for chain in chains]


def _match(key, response):
    """Pair the mentions that share a head, one to one, preferring those with the nearest ends."""
    ours, theirs = ([item for chain in side for item in chain] for side in (key, response))
    with_head = defaultdict(list)
    for i, item in enumerate(ours):
        with_head[item.head].append(i)
    weights = {
        (i, j): 1 / (1 + _words_between_ends(ours[i], item))
        for j, item in enumerate(theirs)
        for i in with_head[item.head]
    }
    return {theirs[j]: ours[i] for i, j in best_pairs(weights)}


def _words_between_ends(a, b):
    return sum(abs(a.nodes[end][1] - b.nodes[end][1]) for end in (0, -1))


def _count_chains(key, response):
    twins = _match(key, response)
    key_chain = {item: number for number, chain in enumerate(key) for item in chain}
    shared = Counter(
        (key_chain[twins[item]], number)
        for number, chain in enumerate(response)
        for item in chain
        if item in twins
    )
    return count([len(chain) for chain in key], [len(chain) for chain in response], shared)
