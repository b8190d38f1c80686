"""Stored weights read each feature as it was when they learnt, so no value may ever change.

`pinned.json` has a text with its trees, and the values on it. For a new feature, run this
file, which adds its values and leaves the others as they are.
"""

import json
import zlib
from pathlib import Path

import numpy as np
from msgspec.structs import replace as changed

from retoma import Document, Sentence, Word
from retoma._analysis.analysis import Analysis
from retoma._ranker.chain_features import CHAIN_FEATURES
from retoma._ranker.comparison import Comparison
from retoma._ranker.facts import fact_table, facts_of
from retoma._ranker.growing import Growing, Option
from retoma._ranker.mention_features import MENTION_FEATURES
from retoma._ranker.mentions import Mentions
from retoma._ranker.pair_features import PAIR_FEATURES
from retoma._resolver import model_of

PATH = Path(__file__).with_name("pinned.json")
PINNED = json.loads(PATH.read_bytes())
FIELDS = ("start", "end", "form", "lemma", "upos", "feats", "head", "deprel", "semantic_class")


def digest(values):
    return zlib.crc32(repr(values).encode())


def feature_values():
    words = [
        tuple(Word(**dict(zip(FIELDS, json.loads(word), strict=True))) for word in sentence)
        for sentence in PINNED["sentences"]
    ]
    sentences = tuple(Sentence(start=own[0].start, end=own[-1].end, words=own) for own in words)
    analysis = Analysis(Document(text=PINNED["text"], sentences=sentences))
    analysis.tokens = np.arange(len(analysis.forest.words))
    settings = changed(model_of("default").linker.ranker.settings, reads_turns=True)
    mentions = Mentions(analysis, settings)
    rows = np.arange(len(mentions))
    choices = np.maximum(rows[:, None] - 1 - rows, 0)
    pairs = Comparison(mentions, rows, choices, choices % 2 == 0)
    facts, chains, options = facts_of(fact_table(mentions)), [Growing() for _ in range(5)], []
    for row, own in enumerate(facts):
        options += [
            Option(row, own, c, c.rows[-1], c.members[-1], 0.3, 0.5, 0.2, 0.1)
            for c in chains
            if c.rows
        ]
        chains[row % len(chains)].add(row, own)

    values = {f"mention {name}": " ".join(map(str, mentions[name])) for name in MENTION_FEATURES}
    for name, feature in PAIR_FEATURES.items():
        values[f"pair {name}"] = digest(feature.value(pairs).astype(int).tolist())
    for name, value in CHAIN_FEATURES.items():
        values[f"chain {name}"] = digest([round(float(value(option)), 4) for option in options])
    return values


def test_no_feature_has_changed_or_gone_unpinned():
    assert feature_values() == PINNED["values"]


if __name__ == "__main__":
    PINNED["values"] = feature_values() | PINNED["values"]
    PATH.write_text(json.dumps(PINNED, indent=1, ensure_ascii=False) + "\n", "utf-8")
