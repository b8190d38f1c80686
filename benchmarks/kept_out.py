"""Types and scores on the kept-out labels: `python benchmarks/kept_out.py DATA [MODEL]`."""

import sys
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

from retoma._options import Options
from retoma._resolver import model_of
from retoma._train.corpora.labelled import read_labelled

LABELS = Path(__file__).parents[1] / "corpus" / "labels"
BINS = (0.1, 0.3, 0.5, 0.7, 0.9)


def main(data, name="default"):
    model, types, links = model_of(name), [], defaultdict(list)
    for key in (text.doc for text in read_labelled(LABELS, Path(data)) if text.is_kept_out):
        analysis = model.analyse(replace(key, chains=()))
        truth = {analysis.candidates[i].span: n for i, n in analysis.chain_of(key.chains).items()}
        for chain in model.link(analysis, Options()).chains:
            meant = Counter(truth.get((m.start, m.end)) for m in chain.mentions)
            number, count = meant.most_common(1)[0]
            if number is not None and 2 * count > len(chain.mentions) and key.chains[number].type:
                types.append((key.chains[number].type, chain.type))
        for chain in model.link(analysis, Options(threshold=BINS[0])).chains:
            for mention in chain.mentions[1:]:
                pair = mention, chain.mentions[mention.antecedent]
                own, theirs = (truth.get((m.start, m.end)) for m in pair)
                lowest = max(low for low in BINS if low <= mention.score)
                links[lowest].append((mention.score, own == theirs and own is not None))
    people = [found for true, found in types if true == "person"]
    print(f"Type right in {sum(a == b for a, b in types) / len(types):.1%} of {len(types)} chains,")
    print(f"and in {people.count('person') / len(people):.1%} of the {len(people)} of people")
    print("From  Links  Mean score  Right")
    for lowest, cases in sorted(links.items()):
        means = (sum(column) / len(cases) for column in zip(*cases, strict=True))
        print("{:4}  {:5}  {:10.2f}  {:5.2f}".format(lowest, len(cases), *means))


if __name__ == "__main__":
    main(*sys.argv[1:])
