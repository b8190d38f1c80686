"""Time `resolve` against a bare encoder: `python benchmarks/speed.py TEXTS… [--long TEXTS…]`.

The baseline is one pass of all 12 layers of XLM-R base in PyTorch, in float32, over the same texts
in windows of 256 pieces, not counting start-up or tokenising. Ours is the whole command.
`--long` names texts of 120,000 words or more, which are joined into one document.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from multiprocessing import get_context
from pathlib import Path

import retoma
from retoma._resolver import model_of

WINDOW = 256
MODELS = ("default", "fast", "large")
LONG = 120_000
STAGE_WORDS = 5_000
REPEATED = 5


def command(*arguments):
    """Return the seconds, the seconds of CPU and the peak gigabytes, on Linux."""
    start = time.perf_counter()
    line = [sys.executable, "-m", "retoma", *map(str, arguments)]
    with subprocess.Popen(line, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"retoma {arguments[0]} failed")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1e6


def apart(function, *arguments):
    """A command's peak memory starts at its parent's, so this process must stay small."""
    with get_context("spawn").Pool(1) as pool:
        return pool.apply(function, arguments)


def baseline_seconds(texts):
    import torch
    from safetensors.torch import load_file
    from torch.nn import functional as f

    from retoma._encoder.hub import locate
    from retoma._encoder.pretrained import Pretrained
    from retoma._encoder.specs import XLM_R

    (_, weights_path), split = locate(XLM_R), Pretrained(XLM_R).split
    weights = {k.removeprefix("roberta."): w.clone() for k, w in load_file(weights_path).items()}

    def dense(x, name):
        return f.linear(x, weights[f"{name}.weight"], weights[f"{name}.bias"])

    def normalise(x, name):
        return f.layer_norm(
            x, (768,), *(weights[f"{name}.LayerNorm.{p}"] for p in ("weight", "bias"))
        )

    def encode(ids):
        x = weights["embeddings.word_embeddings.weight"][ids]
        x = normalise(
            x + weights["embeddings.position_embeddings.weight"][2 : len(ids) + 2], "embeddings"
        )
        for layer in (f"encoder.layer.{n}" for n in range(12)):
            heads = (
                dense(x, f"{layer}.attention.self.{role}").view(1, -1, 12, 64).transpose(1, 2)
                for role in ("query", "key", "value")
            )
            y = f.scaled_dot_product_attention(*heads).transpose(1, 2).reshape(-1, 768)
            x = normalise(
                x + dense(y, f"{layer}.attention.output.dense"), f"{layer}.attention.output"
            )
            y = f.gelu(dense(x, f"{layer}.intermediate.dense"))
            x = normalise(x + dense(y, f"{layer}.output.dense"), f"{layer}.output")

    def pieces(text):
        return [piece for word in split([f" {word}" for word in text.split()]) for piece in word]

    windows = [w for text in texts for w in torch.tensor(pieces(text)).split(WINDOW)]
    with torch.inference_mode():
        encode(windows[0])
        start = time.perf_counter()
        for window in windows:
            encode(window)
    return time.perf_counter() - start


def stages(model, texts):
    """Return each stage's milliseconds a word, on one core."""
    from retoma._options import Options
    from retoma._syntax.parser import spelled, tokenised

    pipeline, spent, words = model_of(retoma.load(model, threads=1)), Counter(), 0
    pipeline.parse(retoma.Document(text="Olá."))

    def timed(stage, function, *arguments):
        start = time.perf_counter()
        result = function(*arguments)
        spent[stage] += time.perf_counter() - start
        return result

    for doc in (retoma.Document(text=text) for text in texts):
        tokens = timed("tokens", tokenised, doc)
        encoding = timed("encoder", pipeline.encoder, *spelled(doc, tokens))
        parse = timed("syntax", pipeline._parser.parse, doc, tokens, encoding)
        timed(
            "ranker",
            pipeline.link,
            timed("mentions", pipeline.analyse_parsed, doc, parse),
            Options(),
        )
        if (words := words + len(doc.text.split())) > STAGE_WORDS:
            break
    return {stage: 1000 * seconds / words for stage, seconds in spent.items()}


def name_chains(path):
    """Say into how many chains the repeats of a name fall, and whether its two ends meet."""
    (doc,) = retoma.read(path)
    places = defaultdict(list)
    for chain in doc.chains:
        for m in chain.mentions:
            name = doc.text[m.head[0] : m.end].split()
            if m.kind == "name" and all(word[0].isupper() for word in name):
                places[tuple(name)].append((m.start, chain.id))
    names = [[id for _, id in sorted(found)] for found in places.values() if len(found) >= REPEATED]
    chains = sum(len(set(ids)) for ids in names) / len(names)
    largest = sum(max(Counter(ids).values()) for ids in names) / sum(map(len, names))
    ends = sum(ids[0] == ids[-1] for ids in names) / len(names)
    return (
        f"{len(names)} repeated names fall into {chains:.2f} chains each, {largest:.0%} of their "
        f"mentions in the largest; first and last are together for {ends:.0%}"
    )


def articles(paths, models, folder):
    texts = [doc.text for doc in retoma.read(paths, chains=False)]
    words = sum(len(text.split()) for text in texts)
    baseline = apart(baseline_seconds, texts)
    print(f"{words:,} words: bare encoder {baseline:.1f} s, --help {command('--help')[0]:.2f} s")
    (folder / "short.txt").write_text("A Ana comprou um livro. Ela adorou-o.", "utf-8")
    for model in models:
        command("download", "--model", model)
        first = min(command("resolve", folder / "short.txt", "--model", model)[0] for _ in range(3))
        seconds, cpu, peak = command("resolve", *paths, "--model", model)
        print(
            f"{model}: {seconds:.1f} s, {baseline / seconds:.2f}x, {peak:.2f} GB, first result "
            f"{first:.2f} s, {cpu / words * 1e9 / 3600:,.0f} core-hours for a billion words"
        )
        parts = apart(stages, model, texts).items()
        print("  ms a word:", ", ".join(f"{stage} {ms:.2f}" for stage, ms in parts), flush=True)


def one_document(paths, models, folder):
    text = "\n\n".join(doc.text for doc in retoma.read(paths, chains=False))
    ends = [word.end() for word in re.finditer(r"\S+", text)]
    if len(ends) < LONG:
        sys.exit(f"--long needs {LONG:,} words, and has {len(ends):,}")
    source, output = folder / "long.txt", folder / "long.jsonl"
    for model in models:
        for words in (LONG // 10, LONG):
            source.write_text(text[: ends[words - 1]], "utf-8")
            options = "--model", model, "--singletons", "-o", output
            seconds, _, peak = command("resolve", source, *options)
            print(f"{model}: {words:,} words in one document, {seconds:.1f} s, {peak:.2f} GB")
        print(f"  {name_chains(output)}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="*")
    parser.add_argument("--long", nargs="+")
    parser.add_argument("--models", nargs="+", default=MODELS)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if given.texts:
            articles(given.texts, given.models, Path(scratch))
        if given.long:
            one_document(given.long, given.models, Path(scratch))
