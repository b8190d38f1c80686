"""Check the corpus, count it, and score the second labelling: `python corpus/check.py DATA`."""

import json
import sys
from collections import Counter
from pathlib import Path

import sheets

import retoma
from retoma._train.corpora.labelled import Labelled, read_labelled

HERE = Path(__file__).parent
LONG = 2000  # Words.


def faults(folder: Path, texts: dict[str, Labelled]) -> list[str]:
    found = []
    for path in sorted(folder.glob("*.jsonl")):
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
            record = json.loads(line)
            own = sheets.faults(texts[record["id"]].doc.text, record["chains"])
            found += [f"{path}:{number}: {fault}" for fault in own]
    return found


def count(texts: list[Labelled]) -> None:
    print("| Genre | Texts | Words | In long passages | Kept out | Mentions |\n" + "|---" * 6 + "|")
    rows: dict[str, Counter[str]] = {}
    for text in texts:
        words = len(text.doc.text.split())
        for genre in text.genre, "all":
            rows.setdefault(genre, Counter()).update(
                texts=1,
                words=words,
                long=words * (words >= LONG),
                kept_out=words * text.is_kept_out,
                mentions=sum(len(chain.mentions) for chain in text.doc.chains),
            )
    for genre, row in sorted(rows.items(), key=lambda item: item[0] == "all"):
        print(f"| {genre} | " + " | ".join(f"{value:,}" for value in row.values()) + " |")


def main(data: Path) -> int:
    first, second = (
        {str(text.doc.id): text for text in read_labelled(HERE / name, data)}
        for name in ("labels", "second")
    )
    found = faults(HERE / "labels", first) + faults(HERE / "second", second)
    print(*found, sep="\n")
    count(list(first.values()))
    twice = [text.doc for text in second.values()]
    scores = retoma.score([first[id].doc for id in second], twice, match="exact")
    words = sum(len(doc.text.split()) for doc in twice)
    print(f"\nTwo labellings of {words:,} words agree at CoNLL {100 * scores.conll:.1f}")
    return 1 if found else 0


if __name__ == "__main__":
    try:
        sys.exit(main(Path(sys.argv[1])))
    except retoma.RetomaError as error:
        sys.exit(str(error))
