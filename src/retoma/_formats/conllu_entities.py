"""Put a document's chains into its CoNLL-U lines, as CorefUD has them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import pairwise

from retoma._document import Chain, Document, Mention, Node, Place
from retoma._formats.brackets import write_brackets
from retoma._formats.conllu_lines import COREFERENCE, REPEATED, Row
from retoma._formats.losses import Losses
from retoma._formats.places import WordIndex

_DECLARATION = re.compile(r"#\s*global\.Entity\b")
_TYPES = (
    "person", "place", "organization", "animal", "plant", "object", "substance", "time", "number",
    "abstract", "event", "other",
)  # fmt: skip
_NEAREST_TYPE = {"organisation": "organization", "institution": "organization", "group": "person"}


def _quote(value: str) -> str:
    return re.sub(
        r"[-()|,:=%\s\u0300-\u036f]", lambda m: "%" + m[0].encode().hex("%").upper(), value
    )


class Annotator:
    """Replaces the coreference annotation in the lines of one document."""

    def __init__(self, doc: Document, sentences: list[list[str]], lost: Losses) -> None:
        self.doc, self.lost = doc, lost
        self.index = WordIndex(doc.sentences)
        self.comments: list[list[str]] = []
        self.rows: dict[Node, Row] = {}
        self.tokens: dict[Node, str] = {}
        """The line of each multiword token, by its first word."""
        self.subjects: dict[tuple[int, str], list[Node]] = {}
        """The empty nodes that are subjects and stand for no mention yet, by their governor."""
        for number, lines in enumerate(sentences):
            notes = [line for line in lines if line.startswith("#")]
            self.comments.append([line for line in notes if not _DECLARATION.match(line)])
            for line in lines[len(notes) :]:
                self.add_line(number, line)

    def add_line(self, number: int, line: str) -> None:
        row = Row(*line.split("\t"))
        id, mark, other = row.position()
        if mark == "-":
            self.tokens[number, id, 0] = line
            return
        kept = [part for part in row.misc.split("|") if part.split("=")[0] not in COREFERENCE]
        self.rows[number, id, other] = row._replace(misc="|".join(kept) or "_")
        for governor, relation in row.governors() if mark else ():
            if relation.startswith("nsubj"):
                self.subjects.setdefault((number, governor), []).append((number, id, other))

    def annotate(
        self, known: Mapping[Chain, Sequence[Place]], free_ids: Iterator[str], fields: str
    ) -> list[list[str]]:
        """Return the new lines. `known` has the mentions as they were read, if they were."""
        if known:
            self.lost.add("the input's bridging and attributes")
        placed: list[tuple[Chain, list[tuple[Mention, Place]]]] = []
        for chain in self.doc.chains:
            places = known.get(chain) or list(map(self.place, chain.mentions))
            if pairs := [(m, p) for m, p in zip(chain.mentions, places, strict=True) if p.nodes]:
                placed.append((chain, pairs))
        eids = {chain.id: next(free_ids) for chain, _ in placed}
        order = sorted(self.rows)
        ranks = {node: rank for rank, node in enumerate(order)}
        runs: dict[str, list[tuple[Node, Node, str, str, str]]] = {"Entity": [], REPEATED: []}
        splits: dict[Node, list[str]] = {}
        taken: set[tuple[Node, ...]] = set()
        for chain, pairs in placed:
            eid, links = eids[chain.id], self.split_links(chain, eids)
            for number, (mention, place) in enumerate(pairs):
                pieces = _pieces([ranks[node] for node in place.nodes], order)
                nodes = tuple(node for piece in pieces for node in piece)
                values = {
                    "etype": _official_type(chain.type),
                    "head": str(nodes.index(place.head or self.index.choose_head(nodes)) + 1),
                    "other": _details(mention, None if number else chain),
                }
                attribute = REPEATED if nodes in taken else "Entity"
                taken.add(nodes)
                for part, piece in enumerate(pieces, 1):
                    key = values["eid"] = f"{eid}[{part}/{len(pieces)}]" if pieces[1:] else eid
                    opening = "-".join(values.get(name, "") for name in fields.split("-"))
                    runs[attribute].append((piece[0], piece[-1], eid, opening.rstrip("-"), key))
                if attribute == "Entity":
                    splits.setdefault(nodes[0], []).extend(links)
                    links = []
        if runs[REPEATED]:
            self.lost.add(f"second mentions of the same words, which stay in {REPEATED} for retoma")
        cells = {attribute: write_brackets(found, self.lost) for attribute, found in runs.items()}
        sentences = self.comments
        for node in order:
            row = _with(self.rows[node], "SplitAnte", ",".join(splits.get(node, ())))
            for attribute, brackets in cells.items():
                row = _with(row, attribute, "".join(brackets.get(node, ())))
            if node in self.tokens:
                sentences[node[0]].append(self.tokens[node])
            sentences[node[0]].append("\t".join(row))
        return sentences

    def split_links(self, chain: Chain, eids: Mapping[int, str]) -> list[str]:
        parts = [part for part in dict.fromkeys(chain.parts) if part in eids and part != chain.id]
        if len(parts) == 1:
            self.lost.add("split antecedents with one part")
            return []
        return [f"{eids[part]}<{eids[chain.id]}" for part in parts]

    def place(self, mention: Mention) -> Place:
        place = self.index.checked_place(mention, self.lost)
        if not place.nodes:
            return place
        head = place.head or self.index.choose_head(place.nodes)
        if mention.kind == "zero":
            return self.empty_node(head)
        nodes = tuple(node for node in place.nodes if node[0] == head[0])
        if nodes != place.nodes:
            self.lost.add("the parts of mentions that lie in another sentence")
        return Place(nodes, head)

    def empty_node(self, verb: Node) -> Place:
        """Take the verb's empty subject if the input has one, or else add one."""
        place = self.index.dropped_subject(verb)
        ((governor, relation),) = place.governors
        if unused := self.subjects.get((verb[0], governor)):
            node = unused.pop(0)
        else:
            node = place.nodes[0]
            while node in self.rows:
                node = (node[0], node[1], node[2] + 1)
            self.rows[node] = Row(
                f"{node[1]}.{node[2]}", upos="PRON", deps=f"{governor}:{relation}"
            )
        return Place((node,), node)


def _pieces(ranks: Sequence[int], order: Sequence[Node]) -> list[list[Node]]:
    """Cut a mention where it skips a word. An empty node between its words belongs to it."""
    pieces = [[order[ranks[0]]]]
    for previous, rank in pairwise(ranks):
        if all(order[between][2] for between in range(previous + 1, rank)):
            pieces[-1] += order[previous + 1 : rank + 1]
        else:
            pieces.append([order[rank]])
    return pieces


def _official_type(type: str | None) -> str:
    if not type:
        return ""
    return type if type in _TYPES else _NEAREST_TYPE.get(type, "other")


def _details(mention: Mention, chain: Chain | None) -> str:
    """Return CorefUD's field `other`, with the chain's own details on its first mention."""
    # A score has no exponent, as `-` would end the field.
    score = None if mention.score is None else format(Decimal(str(mention.score)), "f")
    values = {
        "antecedent": mention.antecedent,
        "kind": mention.kind,
        "label": chain.label if chain else None,
        "score": score,
        "type": chain.type if chain and chain.type not in _TYPES else None,
    }
    return ",".join(f"{k}:{_quote(str(v))}" for k, v in values.items() if v not in (None, ""))


def _with(row: Row, name: str, value: str) -> Row:
    """Add an attribute to MISC, in alphabetical order."""
    if not value:
        return row
    parts = [] if row.misc == "_" else row.misc.split("|")
    at = next((i for i, part in enumerate(parts) if part > name), len(parts))
    return row._replace(misc="|".join([*parts[:at], f"{name}={value}", *parts[at:]]))
