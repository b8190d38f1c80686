"""What each source of chains adds: `python benchmarks/sources.py DATA WORK`.

Each ranker goes on from the gold-only one, for a few epochs and with no judge, and is scored on the
kept-out part of the labelled corpus. WORK is the recipe's, whose examples are used again.
"""

import sys
import tempfile
from pathlib import Path

import retoma
from retoma._chains.clustering import as_links, cluster
from retoma._ranker.decoding import Decoder
from retoma._ranker.facts import facts_of
from retoma._ranker.judges import PlainJudge
from retoma._ranker.settings import GROUPS
from retoma._resolver import model_of
from retoma._train.cache import CachedEncoders
from retoma._train.corpora.labelled import read_labelled
from retoma._train.examples import NO_CHAIN
from retoma._train.lessons import LABELLED
from retoma._train.ranker import UNCALIBRATED, rankings, train_ranker
from retoma._train.recipe import RECIPES, Workshop

EPOCHS = 2
THIRD_PERSON = 3
LABELS = Path(__file__).parents[1] / "corpus" / "labels"


def as_document(number, groups, facts):
    """Each candidate is a word of one letter. As in the model card, only some kinds count."""
    counts = [f.person == THIRD_PERSON and f.kind not in ("zero", "possessive") for f in facts]
    kept = [rows for group in groups if len(rows := [i for i in group if counts[i]]) > 1]
    chains = tuple(
        retoma.Chain(
            id=n, mentions=tuple(retoma.Mention(start=2 * i, end=2 * i + 1, text="x") for i in rows)
        )
        for n, rows in enumerate(kept)
    )
    return retoma.Document(id=number, text="x " * len(facts), chains=chains)


def conll(weights, layout, examples):
    judge, thresholds = PlainJudge(UNCALIBRATED, checks_agreement=True), dict.fromkeys(GROUPS, 0.4)
    key, response = [], []
    for n, (example, ranking) in enumerate(
        zip(examples, rankings(weights, layout, examples), strict=True)
    ):
        facts, chains = facts_of(example.facts.numpy()), example.chains.numpy()
        true = [(chains == chain).nonzero()[0].tolist() for chain in {*chains} - {NO_CHAIN}]
        found = cluster(as_links(Decoder(facts, ranking, []).ties(judge, thresholds)), len(facts))
        key.append(as_document(n, true, facts))
        response.append(as_document(n, found, facts))
    return 100 * retoma.score(key, response, match="exact").conll


def main(data, work, scratch):
    texts, recipe = list(read_labelled(LABELS, data)), RECIPES["default"]
    workshop = Workshop(data, work, model_of("default").syntax, CachedEncoders(work), texts)
    lessons, teacher, _, projected = workshop.without_labels(recipe)
    unseen = lessons.labelled(text for text in texts if text.is_kept_out)

    def row(name, examples, own_style=LABELLED):
        weights = teacher.weights
        if examples:
            weights = train_ranker(
                examples,
                teacher.settings,
                epochs=EPOCHS,
                checkpoint=scratch / name,
                base=weights,
                regime=recipe.regime,
            )
        weights = {**weights, f"style.{LABELLED}": weights[f"style.{own_style}"]}
        print(f"| {name} | {conll(weights, teacher.settings, unseen):.1f} |", flush=True)

    row("Spanish and English gold", [])
    row("and projection", projected, "projected")
    for parts in 8, 4, 2, 1:
        own = [t for t in texts if not t.is_kept_out and t.part(parts, "curve") == 0]
        examples = lessons.labelled(own)
        row(f"Gold and {sum(len(t.doc.text.split()) for t in own):,} labelled words", examples)
    row("and projection too", examples + projected)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(sys.argv[2]), Path(folder))
