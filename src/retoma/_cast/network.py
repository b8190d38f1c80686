"""Who speaks to whom, and who appears with whom."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from retoma._cast.referents import WORD, Referent
from retoma._document import Document

NEAR = 50
"""Two entities meet where a paragraph mentions both within this many words."""
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")

Attributes = dict[str, str | int]


@dataclass
class Network:
    """A directed graph. A known entity is one node, in however many documents it appears."""

    nodes: list[Attributes] = field(default_factory=list)
    _known: dict[tuple[str, str | int], int] = field(default_factory=dict)
    _speaks: Counter[tuple[int, int]] = field(default_factory=Counter)
    _meets: Counter[tuple[int, int]] = field(default_factory=Counter)

    def add(self, doc: Document, cast: Sequence[Referent]) -> None:
        """Add the rows of one document, and what passes between them."""
        given_names = {chain.id: chain.name for chain in doc.chains}
        node_of = {row.chain: self._add_node(row, given_names[row.chain]) for row in cast}
        for turn in doc.turns:
            if turn.speaker in node_of and turn.addressee in node_of:
                self._speaks[node_of[turn.speaker], node_of[turn.addressee]] += 1
        for one, other in _meetings(doc, node_of):
            self._meets[node_of[one], node_of[other]] += 1
            self._meets[node_of[other], node_of[one]] += 1

    def edges(self) -> Iterator[tuple[int, int, Attributes]]:
        """Yield each source, target and attributes. A node is its index in `nodes`."""
        for source, target in sorted(self._speaks.keys() | self._meets.keys()):
            speaks, meets = self._speaks[source, target], self._meets[source, target]
            if source != target:
                yield source, target, {"weight": speaks + meets, "speaks": speaks, "meets": meets}

    def _add_node(self, row: Referent, given_name: str | None) -> int:
        number = len(self.nodes)
        if row.id is not None:
            number = self._known.setdefault(("id", row.id), number)
        elif given_name:
            number = self._known.setdefault(("name", given_name), number)
        if number == len(self.nodes):
            about = {"type": row.type or "", "gender": row.gender or ""}
            self.nodes.append({"label": row.label, **about, "document": str(row.document)})
        node = self.nodes[number]
        for name in ("mentions", "turns", "words"):
            node[name] = node.get(name, 0) + getattr(row, name)
        return number


def _meetings(doc: Document, chain_ids: Collection[int]) -> Iterator[tuple[int, int]]:
    """Yield two chains each time that they meet, but not twice within `NEAR` words."""
    word_starts = [word.start() for word in WORD.finditer(doc.text)]
    breaks = [match.start() for match in _PARAGRAPH_BREAK.finditer(doc.text)]

    def position(offset: int) -> int:
        """Count the words before an offset, and a paragraph break as too many to be near."""
        return bisect_right(word_starts, offset) + (NEAR + 1) * bisect_right(breaks, offset)

    chains = (chain for chain in doc.chains if chain.id in chain_ids)
    mentions = sorted((position(m.start), chain.id) for chain in chains for m in chain.mentions)
    last_seen: dict[int, int] = {}
    last_met: dict[tuple[int, int], int] = {}
    for here, chain in mentions:
        last_seen = {other: at for other, at in last_seen.items() if here - at <= NEAR}
        for other in last_seen.keys() - {chain}:
            pair = min(chain, other), max(chain, other)
            if pair not in last_met or here - last_met[pair] > NEAR:
                last_met[pair] = here
                yield pair
        last_seen[chain] = here
