"""Time the whole `resolve` command, on Linux. `docs/speed.md` has the commands and their results.

TEXTS are timed against a baseline: one pass of all 12 layers of XLM-R base in PyTorch, in float32,
on all cores, in windows of 256 pieces, not counting start-up or tokenising.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

import retoma
from retoma._resolver import model_of

WINDOW = 256
MODELS = ("default", "fast", "large")
STAGE_WORDS = 3_000
REPEATED = 5
STARTS = 3
ONE_LINE = "A Ana comprou um livro. Ela adorou-o."
SENTENCE_GAP = re.compile(r"(?<=[.!?])\s+")
SHORTEST_SENTENCE = 3  # Words. Anything shorter is more often the end of an abbreviation.
OURS = Path(retoma.__file__).parents[1]


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_gigabytes: float

    def __str__(self):
        return (
            f"{self.seconds:.1f} s ({self.cpu_seconds:.1f} s of CPU), {self.peak_gigabytes:.2f} GB"
        )


def command(*arguments, source=OURS):
    """Run the `retoma` that is in the folder `source`."""
    line = [sys.executable, "-m", "retoma", *map(str, arguments)]
    environment = os.environ | {"PYTHONPATH": str(source)}
    start = time.perf_counter()
    with subprocess.Popen(line, stdout=subprocess.DEVNULL, env=environment) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"retoma {arguments[0]} failed")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1e6)


def first_result(model, folder, source=OURS):
    """Return the best of a few times, after a run that downloads, builds and compiles."""
    path = folder / "line.txt"
    path.write_text(ONE_LINE, "utf-8")
    _, *costs = (
        command("resolve", path, "--model", model, source=source) for _ in range(1 + STARTS)
    )
    return min(cost.seconds for cost in costs)


def machine():
    described = Path("/proc/cpuinfo").read_text()
    name = re.search(r"model name\s*: (.*)", described)
    vnni = "with" if "vnni" in described else "without"
    return f"{len(os.sched_getaffinity(0))} cores of {name[1] if name else 'a CPU'}, {vnni} VNNI"


def texts_of(paths):
    return (doc.text for doc in retoma.read(paths, chains=False))


def up_to(words, texts):
    """Yield texts until they have that many words."""
    for text in texts:
        yield text
        words -= len(text.split())
        if words <= 0:
            return


def saved(texts, path):
    records = (json.dumps({"id": str(i), "text": text}) + "\n" for i, text in enumerate(texts))
    path.write_text("".join(records), "utf-8")
    return path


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

    torch.set_num_threads(len(os.sched_getaffinity(0)))  # Whatever the environment says.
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
    from retoma._analysis.analysis import EncodedAnalysis
    from retoma._options import Options
    from retoma._syntax.parser import spelled, tokenised

    pipeline, spent, words = model_of(retoma.load(model, threads=1)), Counter(), 0
    pipeline.analyse(retoma.Document(text=ONE_LINE))
    encoders = [pipeline.encoders[spec.name] for spec in pipeline.specs]

    def timed(stage, function, *arguments):
        start = time.perf_counter()
        result = function(*arguments)
        spent[stage] += time.perf_counter() - start
        return result

    for text in up_to(STAGE_WORDS, texts):
        doc = retoma.Document(text=text)
        tokens = timed("tokens", tokenised, doc)
        spelling = timed("tokens", spelled, doc, tokens)
        encoding, *further = (timed("encoder", encoder, *spelling) for encoder in encoders)
        parse = timed("syntax", pipeline._parser.parse, doc, tokens, encoding)
        analysis = timed("mentions", EncodedAnalysis, doc, parse, *further)
        timed("ranker", pipeline.link, analysis, Options())
        words += len(text.split())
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
    if not names:
        return f"no name occurs {REPEATED} times"
    chains = sum(len(set(ids)) for ids in names) / len(names)
    largest = sum(max(Counter(ids).values()) for ids in names) / sum(map(len, names))
    ends = sum(ids[0] == ids[-1] for ids in names) / len(names)
    return (
        f"{len(names)} repeated names fall into {chains:.2f} chains each, {largest:.0%} of their "
        f"mentions in the largest; first and last are together for {ends:.0%}"
    )


def articles(texts, models, folder):
    path = saved(texts, folder / "articles.jsonl")
    words = sum(len(text.split()) for text in texts)
    baseline = apart(baseline_seconds, texts)
    print(f"{len(texts):,} texts, {words:,} words: the baseline takes {baseline:.1f} s")
    for model in models:
        first = first_result(model, folder)
        cost = command("resolve", path, "--model", model)
        print(
            f"{model}: {baseline / cost.seconds:.2f}x, {cost}, first result {first:.2f} s, "
            f"{cost.cpu_seconds / words * 1e9 / 3600:,.0f} core-hours for a billion words"
        )
        parts = apart(stages, model, texts).items()
        print("  ms a word:", ", ".join(f"{stage} {ms:.2f}" for stage, ms in parts))


def short_texts(paths, count, models, release, folder):
    """Time the first result and texts of one sentence, here and in any release."""
    cut = (sentence for text in texts_of(paths) for sentence in SENTENCE_GAP.split(text))
    sentences = list(islice((s for s in cut if len(s.split()) >= SHORTEST_SENTENCE), count))
    if len(sentences) < count:
        sys.exit(f"--short needs {count:,} sentences, and has {len(sentences):,}")
    path = saved(sentences, folder / "sentences.jsonl")
    print(f"{count:,} texts of one sentence, {sum(len(s.split()) for s in sentences):,} words")

    def measure(model, name, source):
        first = first_result(model, folder, source)
        cost = command("resolve", path, "--model", model, source=source)
        print(f"{model}, {name}: first result {first:.2f} s, all texts {cost}")
        return first, cost.seconds

    for model in models:
        first, seconds = measure(model, "here", OURS)
        if release:
            their_first, their_seconds = measure(model, "released", release)
            print(
                f"  of the release's time: first result {first / their_first:.2f}, "
                f"all texts {seconds / their_seconds:.2f}"
            )


def one_document(paths, length, models, folder):
    text = "\n\n".join(up_to(length, texts_of(paths)))
    ends = [word.end() for word in re.finditer(r"\S+", text)]
    if len(ends) < length:
        sys.exit(f"--long needs {length:,} words, and has {len(ends):,}")
    source, output = folder / "long.txt", folder / "long.jsonl"
    for model in models:
        command("download", "--model", model)  # Building a graph takes more memory than a text.
        for words in (length // 10, length):
            source.write_text(text[: ends[words - 1]], "utf-8")
            cost = command("resolve", source, "--model", model, "--singletons", "-o", output)
            print(f"{model}: {words:,} words in one document, {cost}")
        print(f"  {apart(name_chains, output)}")


def release_source(folder):
    source = Path(folder).resolve() / "src"
    if not (source / "retoma").is_dir():
        raise argparse.ArgumentTypeError(f"{folder} has no src/retoma")
    return source


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("texts", nargs="*", metavar="TEXTS", help="texts to time against the baseline")
    add("--words", type=int, default=sys.maxsize, help="take only so many words of them")
    add("--models", nargs="+", default=MODELS)
    add("--short", nargs="+", metavar="TEXTS", help="texts to cut into texts of one sentence")
    add("--sentences", type=int, default=2_000, help="how many of those to time")
    add("--release", type=release_source, metavar="CHECKOUT", help="time --short there too")
    add("--long", nargs="+", metavar="TEXTS", help="texts to join into one document")
    add("--length", type=int, default=120_000, help="its length in words")
    given = parser.parse_args()
    if given.release and not given.short:
        parser.error("--release needs --short")
    return given


def main():
    given = arguments()
    sys.stdout.reconfigure(line_buffering=True)
    print(machine())
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        # An installed package is compiled once. Without bytecode, every start would compile it.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.setdefault("PYTHONPYCACHEPREFIX", str(folder / "bytecode"))
        if given.texts:
            articles(list(up_to(given.words, texts_of(given.texts))), given.models, folder)
        if given.short:
            short_texts(given.short, given.sentences, given.models, given.release, folder)
        if given.long:
            one_document(given.long, given.length, given.models, folder)


if __name__ == "__main__":
    main()
