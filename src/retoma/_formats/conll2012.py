"""CoNLL-2012, the columns of OntoNotes and LitBank."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TextIO

from retoma._document import Document, Node
from retoma._formats.assemble import TextBuilder
from retoma._formats.brackets import Brackets, write_brackets
from retoma._formats.columns import Section, one_line, sections
from retoma._formats.faults import Entry, Fault, entry
from retoma._formats.losses import Losses, losses, noting_repeated_ids
from retoma._formats.places import WordIndex, origin_of, require_words, speakers_of
from retoma._formats.source import Source

_HEADER = re.compile(r"\((?P<name>.*)\);?\s*(?:part\s+0*(?P<part>\d+))?")
_UPOS = re.compile(r"ADJ|ADP|ADV|AUX|[CS]CONJ|DET|INTJ|NOUN|NUM|PART|PRON|PROPN|PUNCT|VERB|X")
_WORD, _TAG, _LEMMA, _SPEAKER = 3, 4, 6, 9


def read_conll2012(source: Source) -> Iterator[Entry | Fault]:
    """Read each part as a document. Part 2 of `name` has the id `name#2`, and part 0 `name`."""
    return (entry(source.path, s.line, _document, source, s) for s in sections(source))


def _document(source: Source, section: Section) -> Document:
    builder, brackets = TextBuilder(source), Brackets(source)
    lines, speakers = [], []
    for sentence in section.sentences:
        rows = list(_rows(source, sentence))
        for number, _, cells, chains in rows:
            if source.options.chains:
                brackets.read_cell(chains, len(builder.words), number)
            tag = _cell(cells, _TAG)
            upos = tag if tag and _UPOS.fullmatch(tag) else None
            form = cells[min(_WORD, len(cells) - 1)]
            builder.add(number, form, [{"upos": upos, "lemma": _cell(cells, _LEMMA)}])
        builder.end_sentence()
        lines.append(tuple(start for _, start, _, _ in rows))
        speakers.append(_cell(rows[0][2], _SPEAKER))
    id = section.header or source.id
    if match := _HEADER.fullmatch(section.header):
        id = match["name"] + ("" if match["part"] in (None, "0") else f"#{match['part']}")
    return builder.document(
        id,
        "conll2012",
        brackets.mentions(builder),
        header=section.header,
        lines=tuple(lines),
        speakers=tuple(speakers),
    )


def _cell(cells: list[str], column: int) -> str | None:
    return cells[column] if column < len(cells) and cells[column] not in ("", "-", "_") else None


def _rows(
    source: Source, sentence: list[tuple[int, str]]
) -> Iterator[tuple[int, str, list[str], str]]:
    """Yield each line's number, its text and its cells up to the last column, and that column.

    LitBank leaves the last cell empty after a column of `_`, and editors trim the tab before it.
    """
    rows = []
    for number, line in sentence:
        cells = line.strip().split("\t" if "\t" in line.strip() else None)
        cells = [cell.strip() for cell in cells]
        rows.append((number, line, [*cells, ""] if line.endswith("_\t") else cells))
    widths = Counter(len(cells) for _, _, cells in rows if cells[-1] != "_")
    widths = widths or Counter(len(cells) for _, _, cells in rows)
    width = max(widths.most_common(1)[0][0], 2)
    for number, line, cells in rows:
        if len(cells) == width - 1 and cells[-1] == "_":
            cells.append("")
        if len(cells) != width:
            raise source.error(number, f"expected {width} columns, got {len(cells)}")
        start = line.rstrip().removesuffix(cells[-1]) if cells[-1] else line.rstrip() + "\t"
        yield number, start, cells[:-1], cells[-1]


def write_conll2012(documents: Iterable[Document], out: TextIO) -> None:
    """Write the input's own columns if it had them, with the chains in the last."""
    with losses("conll2012", "tokenisation", "speakers") as lost:
        for doc in lost.watch(noting_repeated_ids(documents)):
            require_words(doc, "conll2012")
            origin = origin_of(doc, "conll2012")
            header, lines = (origin.header, origin.lines) if origin else _new_lines(doc, lost)
            cells = write_brackets(_runs(doc, lost), lost)
            out.write(f"#begin document {header}\n")
            for number, sentence in enumerate(lines):
                for id, start in enumerate(sentence, 1):
                    out.write(f"{start}{'|'.join(cells.get((number, id, 0), '-'))}\n")
                out.write("\n")
            out.write("#end document\n")


def _new_lines(doc: Document, lost: Losses) -> tuple[str, tuple[tuple[str, ...], ...]]:
    if doc.sentences and not doc._origin:
        lost.add("the spacing of the text")
    name, part = str(doc.id), 0
    if match := re.fullmatch(r"(.+)#([1-9][0-9]{0,2})", name):
        name, part = match[1], int(match[2])
    name = one_line(name)
    sentences = []
    for sentence, speaker in zip(doc.sentences, speakers_of(doc), strict=True):
        rows = (
            [name.lstrip("#"), part, i, w.form, w.upos, "*", w.lemma, "", "", speaker, "*"]
            for i, w in enumerate(sentence.words)
        )
        sentences.append(tuple("".join(f"{_text(cell)}\t" for cell in row) for row in rows))
    return f"({name}); part {part:03}", tuple(sentences)


def _text(cell: object) -> str:
    return one_line("" if cell is None else cell).replace(" ", "_") or "-"


def _runs(doc: Document, lost: Losses) -> Iterator[tuple[Node, Node, int, str, str]]:
    index = WordIndex(doc.sentences)
    ids_fit = all(chain.id >= 0 for chain in doc.chains)
    for number, chain in enumerate(doc.chains):
        id = str(chain.id if ids_fit else number)
        for mention in chain.mentions:
            if mention.spans:
                lost.add("the gaps in discontinuous mentions")
            if mention.kind == "zero":
                lost.add("the difference between a dropped subject and its verb")
            if nodes := index.checked_place(mention, lost).nodes:
                yield nodes[0], nodes[-1], number, id, id
