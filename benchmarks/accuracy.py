"""Make the model card's table of accuracy: `python benchmarks/accuracy.py DATA --model default`.

The keys are in `DATA/eval`. `keys.py` and `edits.py` have the method.
"""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

from edits import score_edits
from keys import ANAPHORS, read_keys, read_records, score_chains

import retoma

KEYS = {
    "genres-dev": ANAPHORS,
    "corref-dev": ("pronouns",),
    "parcor-dev": ("pronouns", "possessives", "zeros"),
    "summit": ("pronouns",),
}
"""The anaphors that each key sets out to mark. Stray marks of other kinds are not shown."""
BY_GENRE = "genres-dev"
"""Its ids start with a genre. It alone marks every kind of anaphor, so it judges the rewrites."""
FEWEST_CASES = 20  # The table leaves out a figure that rests on fewer.
COLUMNS = (
    "Model", "Key", "CoNLL", "Pronouns", "Possessives", "Dropped subjects", "Speakers",
    "Edits right",
)  # fmt: skip


def predict(keys, model, *, threshold=None, rewrites=False):
    """Return the chains and the edits of each id, as JSON has them."""
    resolver, chains, edits = retoma.load(model), {}, {}
    texts = (retoma.Document(id=key.id, text=key.text) for key in keys)
    for doc in resolver.pipe(texts, threshold=threshold):
        chains[doc.id] = [asdict(chain) for chain in doc.chains]
        if rewrites:  # From the text, as `retoma rewrite` does it.
            rewrite = retoma.rewrite(doc.text, model=resolver)
            edits[doc.id] = [asdict(edit) for edit in rewrite.edits]
    return chains, edits


def read_saved(path, field, keys):
    saved = {record["id"]: record[field] for record in read_records(path)}
    if missing := [key.id for key in keys if key.id not in saved]:
        raise SystemExit(f"{path}: lacks {len(missing)} of the documents, such as {missing[0]}")
    return saved


def measure(name, arguments):
    """Yield the label and the figures of each row that a key has."""
    keys = read_keys(arguments.data / "eval" / f"{name}.jsonl")
    rewrites = name == BY_GENRE and not arguments.no_rewrites
    if arguments.predictions:
        chains = read_saved(Path(arguments.predictions.replace("{key}", name)), "chains", keys)
        edits = {}
        if rewrites and arguments.rewritten:
            edits = read_saved(arguments.rewritten, "edits", keys)
    else:
        chains, edits = predict(
            keys, arguments.model, threshold=arguments.threshold, rewrites=rewrites
        )
    groups = {name: keys}
    if name == BY_GENRE:
        for key in keys:
            groups.setdefault(f"{name}: {key.id.partition('/')[0]}", []).append(key)
    for label, group in groups.items():
        yield label, score_chains(group, chains) | (score_edits(group, edits) if edits else {})


def cells(figures, marked):
    def shown(kind, *names):
        enough = figures.get(f"n_{kind}", 0) >= FEWEST_CASES
        return " / ".join(str(figures[name]) for name in names) if enough else ""

    anaphors = [shown(k, k, f"{k}_precision") if k in marked else "" for k in ANAPHORS]
    return [str(figures["conll"]), *anaphors, shown("edits", "edits")]


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("data", type=Path, metavar="DATA")
    add("--model", default="default", help="a shipped model or a folder")
    add("--keys", nargs="+", default=list(KEYS), metavar="KEY", help=f"by default {' '.join(KEYS)}")
    add("--threshold", type=float, help="as in retoma resolve")
    add("--no-rewrites", action="store_true", help=f"spare the second pass over {BY_GENRE}")
    add(
        "--predictions",
        metavar="FILE",
        help="score the saved output of retoma resolve; {key} stands for the key's name",
    )
    add("--rewritten", type=Path, metavar="FILE", help="and that of retoma rewrite -f jsonl")
    add("--json", action="store_true", help="print every figure, with the numbers of cases")
    return parser.parse_args()


def main():
    arguments = parse_arguments()
    model = "saved" if arguments.predictions else f"`{arguments.model}`"
    if not arguments.json:
        print(f"| {' | '.join(COLUMNS)} |\n{'|---' * len(COLUMNS)}|")
    for name in arguments.keys:
        for label, figures in measure(name, arguments):
            if arguments.json:
                print(json.dumps({"key": label} | figures), flush=True)
            else:
                row = [model, label, *cells(figures, KEYS.get(name, ANAPHORS))]
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
