"""Measure `retoma train --annotated`: `python benchmarks/annotated.py FILES…`.

It times the command on the files, and then draws a learning curve by cross-validation. No model is
kept.
"""

import random
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import retoma
from retoma._resolver import as_document, model_of
from retoma._train import annotated

FOLDS = 3
SHARES = (0.125, 0.25, 0.5, 1)


def timed(paths, folder):
    start = time.perf_counter()
    arguments = "train", "--annotated", *paths, "--base", "default", "-o", folder / "model"
    subprocess.run([sys.executable, "-m", "retoma", *arguments], check=True)
    words = sum(len(doc.text.split()) for doc in retoma.read(paths))
    print(f"{words:,} words: {time.perf_counter() - start:.0f} s", flush=True)


def curve(paths, folder):
    pipeline = model_of("default")
    base, documents = pipeline.linker.ranker, [as_document(d, None) for d in retoma.read(paths)]
    random.Random(0).shuffle(documents)
    seen = [(doc, pipeline.analyse(doc)) for doc in documents]
    key = [replace(doc, sentences=doc.sentences or f.doc.sentences) for doc, f in seen]
    made = [
        annotated.lesson(doc, features, base.settings, base, len(doc.text))
        for doc, features in seen
    ]
    kinds, languages = annotated.marked_kinds(made), {doc.language for doc in documents}
    before = [annotated.response(pipeline, pair[1], base, kinds) for pair in seen]
    print(f"not adapted: CoNLL {100 * retoma.score(key, before).conll:.1f}", flush=True)
    for share in SHARES:
        after, words = [], 0
        for fold in range(FOLDS):
            rest = [n for n in range(len(seen)) if n % FOLDS != fold]
            rest = rest[: max(round(share * len(rest)), 1)]
            words += sum(len(documents[n].text.split()) for n in rest)
            checkpoint, lessons = folder / f"{share}-{fold}", [made[n] for n in rest]
            head = annotated.adapt(lessons, base.settings, base, languages, checkpoint)
            after += [
                annotated.response(pipeline, pair[1], head, kinds) for pair in seen[fold::FOLDS]
            ]
        scores = retoma.score(key, after, baseline=before)
        print(
            f"{words // FOLDS:,} words: CoNLL {100 * scores.conll:.1f}, "
            f"p {scores.p_values['conll']:.3f}",
            flush=True,
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        timed(sys.argv[1:], Path(scratch))
        curve(sys.argv[1:], Path(scratch))
