"""Write the rows of `retoma entities`: for a terminal, a spreadsheet or a program."""

import csv
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import TextIO

from retoma._cast.referents import KINDS, Referent
from retoma._formats.jsonl import as_line
from retoma._formats.source import VERSION
from retoma._formats.tables import as_cell
from retoma._render.terminal import inert

Cast = Sequence[Referent]
"""The rows of one document."""

# A column called `name` would be read, by `--entities`, as the entity's name.
_KIND_COLUMNS = tuple(f"{kind}_mentions" for kind in KINDS)
_COLUMNS = ("label", "type", "gender", "names", "mentions", *_KIND_COLUMNS, "turns", "words")
_KEYS = ("id", "document", "chain")

_HEADINGS = ("label", "type", "gender", "mentions", "named", "turns", "words", "names")
_RIGHT_ALIGNED = ("mentions", "named", "turns", "words")
_LONGEST_LABEL = 32
_LONGEST_NAMES = 60


def write_jsonl(casts: Iterable[Cast], stream: TextIO) -> None:
    for cast in casts:
        stream.writelines(as_line({"version": VERSION} | asdict(row)) for row in cast)


def write_csv(casts: Iterable[Cast], stream: TextIO, delimiter: str = ",") -> None:
    """With `;` comes the BOM that Excel expects."""
    stream.write("\ufeff" if delimiter == ";" else "")
    writer = csv.writer(stream, delimiter=delimiter)
    writer.writerow((*_COLUMNS, *_KEYS))
    for cast in casts:
        for row in cast:
            identity = (row.label, row.type, row.gender, "|".join(row.names))
            counts = (row.mentions, *row.kinds.values(), row.turns, row.words)
            writer.writerow(map(as_cell, (*identity, *counts, row.id, row.document, row.chain)))


def write_text(casts: Iterable[Cast], stream: TextIO) -> None:
    """Write a table for each document that has rows."""
    tables = 0
    for cast in filter(None, casts):
        stream.write("\n" if tables else "")
        stream.write(f"== {inert(str(cast[0].document))} ==\n")
        lines = [_HEADINGS, *map(_cells, cast)]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        stream.writelines(_aligned(cells, widths) for cells in lines)
        tables += 1
    if not tables:
        stream.write("No entities.\n")


def _cells(row: Referent) -> tuple[str, ...]:
    return (
        _shortened(row.label, _LONGEST_LABEL),
        _shortened(row.type or "", _LONGEST_LABEL),
        _shortened(row.gender or "", _LONGEST_LABEL),
        *map(str, (row.mentions, row.kinds["name"], row.turns, row.words)),
        _shortened(", ".join(row.names), _LONGEST_NAMES),
    )


def _shortened(text: str, longest: int) -> str:
    line = inert(" ".join(text.split()))
    return line if len(line) <= longest else line[: longest - 1] + "…"


def _aligned(cells: Sequence[str], widths: Sequence[int]) -> str:
    padded = (
        cell.rjust(width) if heading in _RIGHT_ALIGNED else cell.ljust(width)
        for heading, cell, width in zip(_HEADINGS, cells, widths, strict=True)
    )
    return "  ".join(padded).rstrip() + "\n"
