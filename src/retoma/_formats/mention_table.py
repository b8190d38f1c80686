"""The table with a row for each mention, which a user may correct in a spreadsheet."""

import csv
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple, TextIO, get_args

from retoma._document import Chain, Document, Kind, Mention, Span
from retoma._formats.assemble import Found, build_chains
from retoma._formats.columns import one_line
from retoma._formats.faults import Entry, Fault, entry
from retoma._formats.losses import losses
from retoma._formats.source import Source
from retoma._formats.tables import Table, as_cell, as_written, parse_table, read_texts
from retoma._languages import abbreviations

_NEEDED = frozenset({"chain", "start", "end", "text"})

_COLUMNS = (
    "id", "chain", "label", "type", "start", "end", "text", "kind", "antecedent", "score",
    "sentence",
)  # fmt: skip
_HOLDS = ("labels", "types", "kinds", "links and their scores")
_ABBREVIATION = (
    rf"\b(?:(?i:{abbreviations.COMMON}|{abbreviations.TITLES}|{abbreviations.REFERENCES})"
    rf"|{abbreviations.CAPITALISED_TITLES}|[A-Z])\."
)
_SENTENCE_END = re.compile(
    rf"{_ABBREVIATION}|(?P<end>[.!?…][\"'»”’)\]]{{0,3}}(?=\s(?![\s—–-]{{0,4}}[a-zà-ÿ]))|\n\r?\n)"
)
_CONTEXT = 400
"""The most characters of a sentence that are shown on each side of a mention."""
_WHOLE_NUMBER = re.compile(r"(\d{1,9})(?:[.,]0{1,2})?")


def write_table(documents: Iterable[Document], out: TextIO, delimiter: str = ",") -> None:
    """Write a row for each mention. With `;` come the BOM and decimal commas that Excel expects."""
    excel = delimiter == ";"
    out.write("\ufeff" if excel else "")
    writer = csv.writer(out, delimiter=delimiter)
    writer.writerow(_COLUMNS)
    with losses("a table of mentions", *_HOLDS) as lost:
        for doc in lost.watch(documents):
            cuts = _sentence_cuts(doc)
            for chain in doc.chains:
                for m in chain.mentions:
                    if m.spans:
                        lost.add("the gaps in discontinuous mentions")
                    score = str(m.score).replace(".", ",") if excel and m.score else m.score
                    about = (doc.id, chain.id, chain.label, chain.type)
                    cells = (*about, m.start, m.end, m.text, m.kind, m.antecedent, score)
                    writer.writerow(map(as_cell, (*cells, _sentence(doc.text, cuts, m))))


def _sentence_cuts(doc: Document) -> list[int]:
    """Return the offsets between sentences. Saved chains have none, so punctuation tells."""
    ends = [sentence.end for sentence in doc.sentences]
    ends = ends or [match.end() for match in _SENTENCE_END.finditer(doc.text) if match["end"]]
    return [0, *ends, len(doc.text)]


def _sentence(text: str, cuts: Sequence[int], mention: Mention) -> str:
    start, end = cuts[bisect_right(cuts, mention.start) - 1], cuts[bisect_left(cuts, mention.end)]
    left, right = max(start, mention.start - _CONTEXT), min(end, mention.end + _CONTEXT)
    return ("…" if left > start else "") + one_line(text[left:right]) + ("…" if right < end else "")


class _Row(NamedTuple):
    line: int
    cells: dict[str, str]

    def get(self, column: str) -> str:
        return as_written(self.cells.get(column, ""))


def read_table(source: Source) -> Iterator[Entry | Fault]:
    """Read a table of mentions if the file has its columns, or else a table of texts."""
    table = parse_table(source)
    names = [name.strip().casefold() for name in table.header]
    if source.options.text_field or not _NEEDED.issubset(names):
        return read_texts(source, table)
    if source.options.texts is None:
        advice = "join it to its texts with: retoma convert TABLE --texts TEXTS -o OUT.jsonl"
        raise source.error(None, f"a table of mentions, not of texts; {advice}")
    return _read_mentions(source, _named_rows(source, table, names), source.options.texts)


def _named_rows(source: Source, table: Table, names: list[str]) -> Iterator[_Row]:
    for line, cells in table.rows:
        if any(cell.strip() for cell in cells[len(names) :]):
            raise source.error(line, f"expected {len(names)} columns, got {len(cells)}")
        yield _Row(line, dict(zip(names, cells, strict=False)))


def _read_mentions(
    source: Source, rows: Iterable[_Row], originals: Mapping[str, Document]
) -> Iterator[Entry | Fault]:
    """Give each original that the table names the chains of its rows, which may be in any order."""
    by_number = {id.lstrip("0"): id for id in originals if id.isdecimal()}  # `007` is saved as `7`.
    groups: dict[str, list[_Row]] = {}
    for row in rows:
        id = row.get("id")
        groups.setdefault(id if id in originals else by_number.get(id, id), []).append(row)
    for id, group in groups.items():
        is_lone = len(groups) == len(originals) == 1
        original = next(iter(originals.values())) if is_lone else originals.get(id)
        if original is not None:
            yield entry(source.path, group[0].line, _corrected, source, original, group)
        elif source.options.annotated:  # The scorer names the documents that its key lacks.
            yield Entry(source.path, group[0].line, Document(text="", id=id))
        else:
            yield source.error(group[0].line, f"none of the texts has the id {id!r}")


def _corrected(source: Source, original: Document, rows: list[_Row]) -> Document:
    """A row with no chain is left out. Links hold only in a chain that has not changed."""
    known = {(m.start, m.end): m for chain in original.chains for m in chain.mentions}
    before = {str(chain.id): chain for chain in original.chains}
    labels = {chain.label.strip() for chain in original.chains if chain.label}
    chains: dict[str, list[tuple[Span, _Row]]] = {}
    for row in rows:
        if name := row.get("chain"):
            key = str(int(number[1])) if (number := _WHOLE_NUMBER.fullmatch(name)) else name
            chains.setdefault(key, []).append((_span(source, original.text, row, known), row))
    new_ids = count(1 + max((int(key) for key in [*chains, *before] if _is_id(key)), default=-1))
    found: list[Found] = []
    about: dict[Hashable, dict[str, Any]] = {}
    for key, members in sorted(chains.items(), key=lambda item: min(s for s, _ in item[1])):
        members.sort(key=lambda member: (member[0][0], -member[0][1]))
        about[key] = _about(key, [row for _, row in members], before.get(key), labels)
        about[key]["id"] = int(key) if _is_id(key) else next(new_ids)
        is_unchanged = _is_unchanged(members, before.get(key))
        for span, row in members:
            old = known.get(span)
            fields = {"head": old.head if old else None, "kind": _kind(source, row)}
            if is_unchanged:
                fields |= _link(source, row)
            found.append(Found(key, row.line, (old.spans if old else ()) or [span], fields))
    corrected = tuple(build_chains(source, original.text, found, about))
    ids = {chain.id for chain in corrected}
    turns = tuple(
        replace(
            turn,
            speaker=turn.speaker if turn.speaker in ids else None,
            addressee=turn.addressee if turn.addressee in ids else None,
        )
        for turn in original.turns
    )
    return replace(original, chains=corrected, turns=turns)


def _is_id(key: str) -> bool:
    return bool(re.fullmatch(r"-?\d{1,18}", key))


def _about(
    key: str, rows: list[_Row], before: Chain | None, old_labels: set[str]
) -> dict[str, Any]:
    """Return a chain's fields. A row that was moved still has its old chain's label and type."""
    labels = [label for row in rows if (label := row.get("label"))]
    about: dict[str, Any] = {
        "label": _commonest(labels),
        "type": _commonest([type for row in rows if (type := row.get("type"))]),
    }
    if before:
        about |= {"gender": before.gender, "name": before.name, "entity": before.entity}
        about["parts"] = [str(part) for part in before.parts]
    if old_labels:
        if typed := _commonest([label for label in labels if label not in old_labels]):
            about["label"] = about["name"] = typed
        else:
            about["label"] = before.label if before else None
    if not _is_id(key) and not about.get("name"):
        about["label"] = key
    return about


def _commonest(values: list[str]) -> str | None:
    return Counter(values).most_common(1)[0][0] if values else None


def _is_unchanged(members: list[tuple[Span, _Row]], before: Chain | None) -> bool:
    if before:
        return [span for span, _ in members] == [(m.start, m.end) for m in before.mentions]
    first = members[0][1]
    return all(row.get("label") == first.get("label") for _, row in members) and (
        sum(not row.get("antecedent") for _, row in members) == 1
    )


def _span(source: Source, text: str, row: _Row, known: Mapping[Span, Mention]) -> Span:
    words = row.get("text")
    if not row.get("start") and not row.get("end"):
        return _find(source, text, row)
    start, end = (_number(source, row, column) for column in ("start", "end"))
    if not start < end <= len(text):
        cause = f"offsets {start}–{end} are no stretch of a text of {len(text)} characters"
        raise source.error(row.line, cause)
    there = known[start, end].text if (start, end) in known else text[start:end]
    ours, theirs = words.casefold().split(), there.casefold().split()
    # A spreadsheet respells numbers and dates, and a mention with a gap lacks its middle words.
    are_numbers = re.match(r"\W*\d", words) and re.search(r"\d", there)
    if are_numbers or not ours or (ours[:1], ours[-1:]) == (theirs[:1], theirs[-1:]):
        return start, end
    cause = f"the mention at {start}–{end} is {words[:40]!r}, but the text there is {there[:40]!r}"
    raise source.error(row.line, f"{cause}; to move it, empty its start and its end")


def _find(source: Source, text: str, row: _Row) -> Span:
    """Place a row with no offsets, by its words and its sentence."""

    def places(words: str, within: Span) -> list[Span]:
        pattern = r"(?<!\w)" + r"\s+".join(map(re.escape, words.split())) + r"(?!\w)"
        return [match.span() for match in re.compile(pattern).finditer(text, *within)]

    sentence, whole = row.get("sentence").strip("…"), (0, len(text))
    sentences = places(sentence, whole) if sentence else [whole]
    found = [span for within in sentences for span in places(row.get("text"), within)]
    if len(found) != 1 or not row.get("text"):
        cause = f"{row.get('text')[:40]!r} stands {len(found)} times in its sentence"
        raise source.error(row.line, f"{cause}; give its start and its end")
    return found[0]


def _number(source: Source, row: _Row, column: str) -> int:
    if not (number := _WHOLE_NUMBER.fullmatch(row.get(column))):
        raise source.error(row.line, f"{column} must be a whole number: {row.get(column)[:40]!r}")
    return int(number[1])


def _kind(source: Source, row: _Row) -> str | None:
    kind = row.get("kind").lower() or None
    if kind not in (None, *get_args(Kind)):
        raise source.error(row.line, f"the kind must be one of: {', '.join(get_args(Kind))}")
    return kind


def _link(source: Source, row: _Row) -> dict[str, Any]:
    link: dict[str, Any] = {}
    if row.get("antecedent"):
        link["antecedent"] = _number(source, row, "antecedent")
    if row.get("score"):
        try:
            link["score"] = float(row.get("score").replace(",", "."))
        except ValueError:
            link["score"] = -1
        if not 0 <= link["score"] <= 1:
            raise source.error(row.line, f"the score is not from 0 to 1: {row.get('score')[:40]!r}")
    return link
