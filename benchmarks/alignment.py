"""Score both aligners: `python benchmarks/alignment.py DATA`."""

import random
import re
import sys
import time
from collections import defaultdict
from pathlib import Path

import retoma
from retoma._project.aligned import AlignedPair
from retoma._project.parallel import Pair
from retoma._project.rows import align_lines
from retoma._resolver import model_of


def pair_of(source, target, **options):
    texts = ("".join(f"{line}\n" for line in side) for side in (source, target))
    documents = (
        retoma.Document(text=text, language=code)
        for text, code in zip(texts, ("en", "pt"), strict=True)
    )
    return Pair(*documents, **options)


def xl_wa(data):
    """Return the English lines, the Portuguese lines, the sure links and the possible ones."""
    lines = (data / "alignment/xl-wa-dev.tsv").read_text("utf-8").splitlines()
    source, target, links = zip(*(line.split("\t") for line in lines), strict=True)
    sure = {(n, *map(int, x.split("-"))) for n, row in enumerate(links) for x in row.split()}
    return source, target, sure, sure


def graca(data):
    folder = data / "alignment/graca"
    source, target = (
        re.findall(r"<s snum=\d+>(.*)</s>", doc.text)
        for doc in retoma.read([folder / f"1-100-final.{x}" for x in ("en", "pt")], format="text")
    )
    links = defaultdict(set)
    for line in (folder / "en-pt_1-100.wa").read_text("utf-8").splitlines():
        *numbers, grade = line.split()
        links[grade].add(tuple(int(number) - 1 for number in numbers))
    return source, target, links["S"], links["S"] | links["P"]


def error_rate(encode, source, target, sure, possible):
    rows = align_lines(encode, pair_of(source, target), words=True)
    ours = {(n, i, j) for n, row in enumerate(rows) for i, j, _ in row.links}
    return round(100 - 100 * (len(ours & sure) + len(ours & possible)) / (len(ours) + len(sure)), 2)


def damage(lines, generator, block=()):
    """Drop one line in twenty, and join one in ten to the last. Return them with their origins."""
    groups = []
    for number in (n for n in range(len(lines)) if n not in block):
        draw = generator.random()
        if draw > 0.9 and groups and groups[-1] == [number - 1]:
            groups[-1].append(number)
        elif draw > 0.05:
            groups.append([number])
    return [" ".join(lines[number] for number in group) for group in groups], groups


def damaged_texts(data, names, seed, block=()):
    generator = random.Random(seed)
    for group in names:
        (source, ours), (target, theirs) = (
            damage(
                [
                    line
                    for name in group
                    for line in (data / "parallel/ntrex" / code / name)
                    .read_text("utf-8")
                    .splitlines()
                ],
                generator,
                block if code == "pt" else (),
            )
            for code in ("en", "pt")
        )
        place = {number: j for j, numbers in enumerate(theirs) for number in numbers}
        gold = {(i, place[n]) for i, numbers in enumerate(ours) for n in numbers if n in place}
        yield pair_of(source, target, lines=True), gold


def link_f1(results):
    """Compare the pairs of lines that links join."""
    right = total = 0
    for links, gold in results:
        ours = {(i, j) for link in links for i in link.source for j in link.target}
        right, total = right + 2 * len(ours & gold), total + len(ours) + len(gold)
    return round(right / total, 3)


if __name__ == "__main__":
    data, model = Path(sys.argv[1]), model_of("default")
    print("XL-WA dev, error rate", error_rate(model.encoder, *xl_wa(data)))
    print("Graça et al., error rate", error_rate(model.encoder, *graca(data)))
    names = sorted(path.name for path in (data / "parallel/ntrex/en").iterdir())
    # The first 30 articles served to choose the aligner's constants.
    for title, texts in {
        "by article": damaged_texts(data, [[name] for name in names[30:]], 1),
        "as one text, less 100 lines": damaged_texts(data, [names[30:60]], 2, range(150, 250)),
    }.items():
        start = time.perf_counter()
        f1 = link_f1((AlignedPair(model, pair).sentences, gold) for pair, gold in texts)
        print(f"NTREX {title}, link F1 {f1} ({time.perf_counter() - start:.0f} s)")
