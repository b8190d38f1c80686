"""One document of a page: its text with the marks, and the data that the script works on."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from retoma._document import Document, Mention
from retoma._formats.jsonl import as_line, records
from retoma._formats.stretches import free_name
from retoma._render.marks import Mark, blocks, inert, mention_mark, turn_mark

WEAK = 0.6
"""A link that scores less is marked and listed."""
OWN_COLOURS = 10
"""So many of the biggest chains each have a colour that no other chain has."""
SHARED_COLOURS = 6


class LinkFault(NamedTuple):
    """How a mention's link differs between a key and a response."""

    kind: Literal["missed", "wrong"]
    note: str
    other_chain: int | None
    """The chain that the other side puts the mention in."""


@dataclass(frozen=True)
class Pane:
    """A column of text. The panes of a section have as many cuts as each other."""

    doc: Document
    cuts: Sequence[int]
    title: str = ""
    scores: Literal["link", "alignment"] = "link"
    """What the scores of its mentions measure."""
    faults: Mapping[int, LinkFault] | None = None
    """By the number of the mention, counted through the chains. None where there is no key."""

    def is_weak(self, mention: Mention) -> bool:
        is_doubted = mention.score is not None and mention.score < WEAK
        return is_doubted and self.scores == "link" and self.faults is None


@dataclass(frozen=True)
class Section:
    """A section with one pane can be corrected and saved."""

    title: str
    panes: Sequence[Pane]

    def html(self, anchor: str) -> str:
        biggest = self._biggest_chains()
        data = {"biggest": biggest, "panes": [_pane_data(pane) for pane in self.panes]}
        heading = f'<h2><a href="#{anchor}">{inert(self.title)}</a></h2>' if self.title else ""
        titles = "".join(f"<h3>{inert(pane.title)}</h3>" for pane in self.panes if pane.title)
        columns = [_cells(pane, biggest) for pane in self.panes]
        rows = "".join(
            f'<div class="row">{"".join(row)}</div>' for row in zip(*columns, strict=True)
        )
        return (
            f'<section id="{anchor}">{heading}<nav aria-label="Chains"></nav>'
            f'<article><div class="titles">{titles}</div>{rows}</article>'
            f"{data_block(data)}</section>\n"
        )

    def _biggest_chains(self) -> list[int]:
        sizes: Counter[int] = Counter()
        for pane in self.panes:
            sizes.update({chain.id: len(chain.mentions) for chain in pane.doc.chains})
        return [id for id, size in sizes.most_common(OWN_COLOURS) if size]


def data_block(data: object) -> str:
    """With no `<` in it, no text can end the element."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json">{_encodable(text)}</script>'


def _encodable(json_text: str) -> str:
    """Spell half of a surrogate pair as JSON does."""
    return json_text.encode(errors="backslashreplace").decode()


def _cells(pane: Pane, biggest: Sequence[int]) -> Iterator[str]:
    language = inert(pane.doc.language or "pt")
    marked = blocks(pane.doc.text, _marks(pane, biggest), pane.cuts)
    for start, block in zip(pane.cuts[:-1], marked, strict=True):
        yield f'<div class="text" lang="{language}" data-start="{start}">{block}</div>'


def _marks(pane: Pane, biggest: Sequence[int]) -> list[Mark]:
    marks = [turn_mark(turn, number) for number, turn in enumerate(pane.doc.turns)]
    mentions = ((chain.id, mention) for chain in pane.doc.chains for mention in chain.mentions)
    for key, (id, mention) in enumerate(mentions):
        colour = biggest.index(id) if id in biggest else OWN_COLOURS + id % SHARED_COLOURS
        flags = ["weak"] if pane.is_weak(mention) else []
        if pane.faults and key in pane.faults:
            flags.append(pane.faults[key].kind)
        marks.append(mention_mark(mention, key, id, colour, flags))
    return marks


def _pane_data(pane: Pane) -> dict[str, Any]:
    """Return the document's JSON record, taken apart.

    What the script only passes on is given as JSON text, since JavaScript would round a long
    number. `fields` has the record's fields in order, each as such text or as the name of a part.
    """
    doc = pane.doc
    [record] = records([replace(doc, _origin=None)])
    turns_field = free_name("turns", doc.extra)
    for chain in record["chains"]:
        if "entity" in chain:
            chain["entity"] = _json_text(chain["entity"])
    ours = {"text": "text", "chains": "chains", turns_field: "turns"}
    return {
        "title": pane.title,
        "scores": pane.scores,
        "faults": pane.faults,
        "text": doc.text,
        "chains": record["chains"],
        "turns": record.get(turns_field, []),
        "fields": [
            {"name": name, "part": ours[name]}
            if name in ours
            else {"name": name, "json": _json_text(value)}
            for name, value in record.items()
        ],
    }


def _json_text(value: Any) -> str:
    """A document from Python may have fields that JSON lacks, and is still shown."""
    plain = json.loads(json.dumps(value, default=str, skipkeys=True))
    return _encodable(as_line(plain).rstrip("\n"))
