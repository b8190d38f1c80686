"""Add to the corpus. GUIDE.md has the notations.

python corpus/label.py sheet DATA SOURCE START END            Print a passage's numbered sheet
python corpus/label.py answer DATA SOURCE START END ANSWER    Print its record, from an answer
python corpus/label.py written FILE                           Print the records of marked texts
"""

import json
import sys
from pathlib import Path

import sheets

from retoma._train.corpora.labelled import VERSION, digest, source_text


def show(id: str, text: str, chains: list[sheets.Chain], place: dict[str, object]) -> None:
    if found := list(sheets.faults(text, chains)):
        raise sheets.LabelError(f"{id}: {found[0]}")
    record = {"version": VERSION, "id": id, **place, "chains": chains}
    print(json.dumps(record, ensure_ascii=False, separators=(",", ":")))


def main(arguments: list[str]) -> None:
    match arguments:
        case ["sheet", data, source, start, end]:
            print(sheets.sheet(source_text(Path(data, source))[int(start) : int(end)]))
        case ["answer", data, source, start, end, path]:
            text = source_text(Path(data, source))[int(start) : int(end)]
            [(id, answer)] = sheets.sections(Path(path).read_text("utf-8"))
            place = {"source": source, "start": int(start), "end": int(end), "digest": digest(text)}
            show(id, text, sheets.answered_chains(text, answer), place)
        case ["written", path]:
            for heading, marked in sheets.sections(Path(path).read_text("utf-8")):
                id, *types = heading.split()
                text, chains = sheets.marked_chains(marked, dict(t.split("=") for t in types))
                show(id, text, chains, {"text": text})
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except sheets.LabelError as error:
        sys.exit(str(error))
