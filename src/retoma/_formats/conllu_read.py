"""Read CoNLL-U, with the chains of CorefUD."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import Any, get_args
from urllib.parse import unquote

from conllu.exceptions import ParseException
from conllu.parser import parse_int_value, parse_nullable_value

from retoma._document import Document, Kind, Node, Place, Span, Word
from retoma._formats.assemble import Found, TextBuilder
from retoma._formats.brackets import Brackets, Run
from retoma._formats.conllu_lines import (
    ENTITY_FIELDS,
    EXACT,
    OURS,
    PLACEHOLDERS,
    REPEATED,
    Row,
    comments,
    unescape_spaces,
)
from retoma._formats.faults import Entry, Fault, entry
from retoma._formats.places import is_auxiliary
from retoma._formats.source import Source

_BRACKET = re.compile(r"\((?P<opens>[^()]+)(?P<alone>\))?|(?P<closes>[^()]+)\)|(?P<bad>.)")
_PIECE = re.compile(r"(.+)\[(\d{1,4})/(\d{1,4})\]")
_REPEATED_KEY = "repeated "
"""Keeps the brackets of `RepeatedEntity` from pairing with those of `Entity`."""


Block = list[tuple[int, str]]
Noted = tuple[Block, dict[str, str], str]
"""A sentence's lines, its comments, and the fields of `Entity` that hold for it."""


def read_conllu(source: Source) -> Iterator[Entry | Fault]:
    """Read a document for each `# newdoc`, or one for the whole file."""
    for count, sentences in enumerate(_documents(source), 1):
        block, notes, _ = sentences[0]
        source.check_version(block[0][0], notes.get(OURS + "version"))
        id = notes.get("newdoc") or (source.id if count == 1 else f"{source.id}-{count}")
        yield entry(source.path, block[0][0], _document, _Reader(source, id, notes), sentences)


def _documents(source: Source) -> Iterator[list[Noted]]:
    sentences: list[Noted] = []
    fields = ENTITY_FIELDS
    for block in _blocks(source):
        notes = comments(line for _, line in block)
        fields = notes.get("global.Entity", fields)
        if sentences and "newdoc" in notes:
            yield sentences
            sentences = []
        sentences.append((block, notes, fields))
    if sentences:
        yield sentences


def _document(reader: "_Reader", sentences: list[Noted]) -> Document:
    for sentence in sentences:
        reader.add_sentence(*sentence)
    return reader.document()


def _blocks(source: Source) -> Iterator[Block]:
    """Yield the numbered lines of each sentence. Comments that stand apart join the next one."""
    block: Block = []
    for number, line in source.lines():
        line = line.strip(" \t")
        if block and not block[-1][1].startswith("#") and line[:1] in ("", "#"):
            yield block
            block = []
        if line:
            block.append((number, line))
    if block and not block[-1][1].startswith("#"):
        yield block


class _Reader:
    """Builds one document."""

    def __init__(self, source: Source, id: str, notes: dict[str, str]) -> None:
        self.source, self.id, self.notes = source, id, notes
        self.builder = TextBuilder(source)
        self.brackets = Brackets(source)
        self.fields = ENTITY_FIELDS
        self.nodes: list[Node] = []
        self.empty: dict[Node, Row] = {}
        self.about: dict[Hashable, dict[str, Any]] = {}
        self.lines: list[tuple[str, ...]] = []
        self.speakers: list[str | None] = []
        self.tail: str | None = None
        """The spaces after the last token so far, if the file states them."""

    def add_sentence(self, block: Block, notes: dict[str, str], fields: str) -> None:
        self.fields = fields
        rows = [(number, *self.parse(number, line)) for number, line in block if line[0] != "#"]
        count = sum(not mark for _, _, (_, mark, _) in rows)
        if "newpar" in notes and self.lines and self.tail is None:
            self.builder.gap = "\n\n"
        token: Row | None = None
        words: list[dict[str, Any]] = []
        seen = last = 0
        unknown = notes.get(PLACEHOLDERS, "").split()
        for line, row, (id, mark, other) in rows:
            if id != seen + (mark != ".") or (mark == "-" and (token or other > count)):
                raise self.source.error(line, f"the ID {row.id} cannot follow word {seen}")
            if mark == "-":
                token, last = row, other
                continue
            self.add_node((len(self.lines), id, other), row, line)
            if mark:
                continue
            seen = id
            if "tags" in unknown and row.upos == "X":
                row = row._replace(upos="_")
            if "tree" in unknown:
                row = row._replace(head="_", deprel="_")
            words.append(self.word(row, line, count))
            if id >= last:
                self.add_token(token or row, words, line)
                token, words = None, []
        if not count:
            raise self.source.error(block[-1][0], "the sentence has no words")
        # Treebanks of loose sentences put SpaceAfter=No on the last word, and mean nothing by it.
        exact = OURS + "version" in self.notes
        self.builder.end_sentence(self.builder.gap if exact else self.builder.gap or " ")
        self.lines.append(tuple(line for _, line in block))
        self.speakers.append(notes.get("speaker"))

    def parse(self, number: int, line: str) -> tuple[Row, tuple[int, str, int]]:
        cells = line.split("\t")
        if len(cells) != len(Row._fields):
            raise self.source.error(number, f"expected 10 columns between tabs, got {len(cells)}")
        row = Row(*cells)
        try:
            return row, row.position()
        except (ParseException, ValueError):
            raise self.source.error(number, f"{row.id[:40]!r} is not an ID") from None

    def word(self, row: Row, line: int, count: int) -> dict[str, Any]:
        try:
            head = parse_int_value(row.head) or 0
        except (ParseException, ValueError):
            head = -1
        if not 0 <= head <= count:
            raise self.source.error(line, f"the HEAD {row.head[:40]!r} is no word of the sentence")
        return {
            "form": row.form,
            "lemma": parse_nullable_value(row.lemma),
            "upos": parse_nullable_value(row.upos),
            "feats": parse_nullable_value(row.feats) or "",
            "head": head - 1 if head else None,
            "deprel": parse_nullable_value(row.deprel),
        }

    def add_token(self, token: Row, words: list[dict[str, Any]], line: int) -> None:
        misc = token.attributes() if "Space" in token.misc or EXACT in token.misc else {}
        if "SpacesBefore" in misc:
            self.builder.gap += unescape_spaces(misc["SpacesBefore"])
        written = unescape_spaces(misc[EXACT]) if EXACT in misc else token.form
        if len(words) == 1:
            words[0]["form"] = written
        self.builder.add(line, written, words)
        self.tail = unescape_spaces(misc["SpacesAfter"]) if "SpacesAfter" in misc else None
        if self.tail is not None or misc.get("SpaceAfter") == "No":
            self.builder.gap = self.tail or ""

    def add_node(self, node: Node, row: Row, line: int) -> None:
        position = len(self.nodes)
        self.nodes.append(node)
        if node[2]:
            self.empty[node] = row
        if not self.source.options.chains or row.misc == "_":
            return
        misc = row.attributes()
        self.add_brackets(misc.get("Entity", ""), "", position, line)
        self.add_brackets(misc.get(REPEATED, ""), _REPEATED_KEY, position, line)
        for link in filter(None, misc.get("SplitAnte", "").split(",")):
            part, _, whole = link.partition("<")
            self.about.setdefault(whole, {}).setdefault("parts", []).append(part)

    def add_brackets(self, value: str, prefix: str, position: int, line: int) -> None:
        for match in _BRACKET.finditer(value):
            if match["bad"]:
                raise self.source.error(line, f"unbalanced brackets: Entity={value[:40]}")
            key = match["closes"]
            if match["opens"]:
                values = self.values(match["opens"])
                if not (key := values.get("eid") or values.get("GRP")):
                    raise self.source.error(line, f"({match['opens'][:40]} has no entity id")
                self.brackets.open(prefix + key, position, line, match["opens"])
            if match["alone"] or match["closes"]:
                self.brackets.close(prefix + key, position, line)

    def values(self, opening: str) -> dict[str, str]:
        return dict(zip(self.fields.split("-"), opening.split("-"), strict=False))

    def document(self) -> Document:
        found = [self.mention(key, runs) for key, runs in self.pieces()]
        doc = self.builder.document(
            self.id,
            "conllu",
            found,
            self.about,
            tail=self.tail or "",
            header=self.fields,
            lines=tuple(self.lines),
            speakers=tuple(self.speakers),
        )
        language, model = (self.notes.get(OURS + name) for name in ("language", "model"))
        return replace(doc, language=language, model=model)

    def pieces(self) -> list[tuple[str, list[Run]]]:
        """Join `e5[1/2]` and `e5[2/2]` into one mention of `e5`."""
        mentions: list[tuple[str, list[Run]]] = []
        waiting: dict[tuple[str, int, int], list[list[Run]]] = {}
        for run in self.brackets.runs():
            match = _PIECE.fullmatch(run.key)
            key, piece, total = (
                (match[1], int(match[2]), int(match[3])) if match else (run.key, 1, 1)
            )
            if piece == 1:
                runs = [run]
                mentions.append((key.removeprefix(_REPEATED_KEY), runs))
            elif waiting.get((key, piece, total)):
                runs = waiting[key, piece, total].pop()
                runs.append(run)
            else:
                raise self.source.error(run.line, f"({run.key} comes without the piece before it")
            if piece < total:
                waiting.setdefault((key, piece + 1, total), []).append(runs)
        for *_, last in (runs for stack in waiting.values() for runs in stack):
            raise self.source.error(last.line, f"({last.key} comes without the piece after it")
        return mentions

    def mention(self, key: str, runs: list[Run]) -> Found:
        pieces = [self.nodes[run.first : run.last + 1] for run in runs]
        nodes = tuple(sorted({node for piece in pieces for node in piece}))
        values = self.values(runs[-1].value)
        head = None
        if index := values.get("head"):
            if not re.fullmatch(r"[1-9][0-9]{0,8}", index) or int(index) > len(nodes):
                cause = f"the head {index[:40]!r} of {key} is not one of its {len(nodes)} words"
                raise self.source.error(runs[0].line, cause)
            head = nodes[int(index) - 1]
        elif len(nodes) == 1 and nodes[0][2]:
            head = nodes[0]
        about = self.about.setdefault(key, {})
        about["type"] = about.get("type") or unquote(values.get("etype", "")) or None
        fields = _details(values.get("other", ""), about)
        spans = [span for piece in pieces if (span := self.span(piece))]
        governors: frozenset[tuple[str, str]] = frozenset()
        if head in self.empty:
            governors = self.empty[head].governors()
        elif head:
            fields["head"] = self.span([head])
        if not spans:
            verb = self.verb(head or nodes[0])
            spans = [(verb.start, verb.end)]
            fields |= {"kind": "zero", "head": spans[0]}
        return Found(key, runs[0].line, _merged(spans), fields, Place(nodes, head, governors))

    def span(self, nodes: Sequence[Node]) -> Span | None:
        words = [self.builder.sentences[s].words[id - 1] for s, id, empty in nodes if not empty]
        return (words[0].start, words[-1].end) if words else None

    def verb(self, node: Node) -> Word:
        """Return the finite verb that an empty node stands on, or else a word beside the node."""
        words = self.builder.sentences[node[0]].words
        ids = {id for id, _ in self.empty[node].governors()}
        governor = next((i for i in range(len(words)) if str(i + 1) in ids), None)
        if governor is None:
            return words[min(node[1], len(words) - 1)]
        group = [
            (i != node[1], word.feature("VerbForm") != "Fin", i != governor, i)
            for i, word in enumerate(words)
            if i == governor or (word.head == governor and is_auxiliary(word))
        ]
        return words[min(group)[-1]]


def _merged(spans: list[Span]) -> list[Span]:
    """Join pieces that overlap, as they do where a gap is half of a contraction."""
    merged = spans[:1]
    for start, end in spans[1:]:
        if start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def _details(other: str, about: dict[str, Any]) -> dict[str, Any]:
    """Return the mention's fields that our writer keeps in `other`, and note the chain's own."""
    fields: dict[str, Any] = {}
    for name, _, value in (part.partition(":") for part in other.split(",")):
        if name in ("label", "type"):
            about[name] = unquote(value)
        elif name == "kind" and value in get_args(Kind):
            fields[name] = value
        elif name == "antecedent" and re.fullmatch(r"[0-9]{1,9}", value):
            fields[name] = int(value)
        elif name == "score" and re.fullmatch(r"0(\.[0-9]+)?|1(\.0+)?", value):
            fields[name] = float(value)
    return fields
