"""Score English and Spanish, and the calibration of links: `python benchmarks/held_out.py DATA`.

The documents are the test parts of GUM and AnCora, with their own sentences and words.
"""

import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import retoma
from retoma._options import Options
from retoma._resolver import analyse, model_of
from retoma._train.corpora import splits
from retoma._train.examples import NO_CHAIN, entities


def links(pipeline, key):
    """Yield the score of each link that is made at a low threshold, and whether it is right."""
    features = pipeline.analyse(replace(key, sentences=()))
    spans = (candidate.span for candidate in features.candidates)
    truth = dict(zip(spans, entities(features, key), strict=True))
    for chain in pipeline.link(features, Options(threshold=0.1)).chains:
        for mention in chain.mentions[1:]:
            a, b = (truth[m.start, m.end] for m in (mention, chain.mentions[mention.antecedent]))
            yield mention.score, a == b != NO_CHAIN


if __name__ == "__main__":
    data, resolver = Path(sys.argv[1]), retoma.load(*sys.argv[2:])
    bins = defaultdict(list)
    for corpus, language in (splits.gum, "en"), (splits.ancora, "es"):
        keys = [replace(doc, language=language) for doc in corpus(data, "test")]
        if language == "es":  # AnCora has no dependency trees, so ours give both sides their heads.
            keys = [analyse(replace(doc, sentences=())) for doc in keys]
        scores = retoma.score(keys, list(resolver.pipe(keys)))
        print(f"{corpus.__name__}: {len(keys)} documents, CoNLL {100 * scores.conll:.1f}")
        for score, right in (link for key in keys for link in links(model_of(resolver), key)):
            bins[int(score * 10 - 1) // 2].append((score, right))
    print("links  mean score  right")
    for _, cases in sorted(bins.items()):
        means = (sum(column) / len(cases) for column in zip(*cases, strict=True))
        print("{:5}  {:10.2f}  {:5.2f}".format(len(cases), *means))
