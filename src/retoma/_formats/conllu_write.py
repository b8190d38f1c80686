"""Write CoNLL-U, with the chains of CorefUD, and keep the rules that hold for a whole file."""

import re
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain as concatenate
from itertools import count, islice, pairwise
from typing import TextIO

from retoma._document import Document
from retoma._formats.columns import one_line
from retoma._formats.conllu_entities import Annotator
from retoma._formats.conllu_lines import COREFERENCE, ENTITY_FIELDS, Row, comments
from retoma._formats.conllu_words import new_lines
from retoma._formats.losses import CHAIN_DETAILS, Losses, losses, noting_repeated_ids
from retoma._formats.places import origin_of, require_words

_HOLDS = (*CHAIN_DETAILS, "tokenisation", "features and trees", "speakers")
_IN_MEMORY = 1 << 24
_SENTENCE_ID = re.compile(r"(#\s*sent_id\s*=\s*)(\S+)")
_ID_IN_BRACKETS = re.compile(r"(\(|(?<![^)]))([^-()\[]+)")
_ID_IN_LINKS = re.compile(r"((?<![^,])|<)([^<,:]+)")

Sentences = list[list[str]]


def write_conllu(documents: Iterable[Document], out: TextIO) -> None:
    """Write the input's own lines if it was CoNLL-U, changing only the chains that have changed.

    DEPS is on every word of a file or on none, and the last document may bring the first empty
    node. So the lines wait in a temporary file.
    """
    documents = noting_repeated_ids(documents)
    first = list(islice(documents, 2))
    has_deps = False
    with (
        losses("conllu", *_HOLDS) as lost,
        tempfile.SpooledTemporaryFile(
            _IN_MEMORY, "w+", encoding="utf-8", errors="surrogatepass", newline="\n"
        ) as spool,
    ):
        file = _File(lost, several=len(first) > 1)
        written = filter(None, map(file.lines, lost.watch(concatenate(first, documents))))
        for sentences, following in pairwise(concatenate(written, [[]])):
            if following:
                _allow_space_after(sentences[-1])
            for lines in sentences:
                has_deps = has_deps or any(row and row.deps != "_" for row in map(_row, lines))
                spool.write("\n".join(lines) + "\n\n")
        spool.seek(0)
        out.writelines(map(_with_deps, spool) if has_deps else spool)


class _File:
    """What the documents of one file must agree on, and the ids that they must not share."""

    def __init__(self, lost: Losses, several: bool) -> None:
        self.lost, self.several = lost, several
        self.declared: str | None = None
        """The fields of `Entity`."""
        self.entity_ids: set[str] = set()
        self.sentence_ids: Counter[str] = Counter()
        self.numbers = count(1)

    def lines(self, doc: Document) -> Sentences:
        require_words(doc, "conllu")
        if not doc.sentences:
            self.lost.add("documents with no words")
            return []
        origin = origin_of(doc, "conllu")
        sentences = list(map(list, origin.lines) if origin else new_lines(doc))
        if self.several and "newdoc" not in comments(sentences[0]):
            _add_comment(sentences[0], f"# newdoc id = {one_line(doc.id)}")
        unchanged = origin and origin.places is not None and tuple(origin.places) == doc.chains
        if origin and unchanged and not self.must_convert(origin.header):
            fields = origin.header
            declare = bool(doc.chains) and fields != self.declared
            if fields.startswith("eid-"):  # The ids of other schemes count within a document.
                self.rename_entities(sentences)
        else:
            fields = self.declared if self.declared and _fits_ours(self.declared) else ENTITY_FIELDS
            declare = True
            known = (origin.places if origin else None) or {}
            annotator = Annotator(doc, sentences, self.lost)
            sentences = annotator.annotate(known, self.free_entity_ids(), fields)
        if declare and "global.Entity" not in comments(sentences[0]):
            _add_comment(sentences[0], f"# global.Entity = {fields}")
        if "global.Entity" in comments(sentences[0]):
            self.declared = fields
        return [list(map(self.with_unique_id, lines)) for lines in sentences]

    def must_convert(self, fields: str) -> bool:
        """A file has one list of fields, so a document with another is written in the file's."""
        return self.declared is not None and self.declared != fields and _fits_ours(self.declared)

    def free_entity_ids(self) -> Iterator[str]:
        for number in self.numbers:
            if (id := f"e{number}") not in self.entity_ids:
                self.entity_ids.add(id)
                yield id

    def rename_entities(self, sentences: Sentences) -> None:
        """Give a new id to each entity whose own is already in the file."""
        names: dict[str, str] = {}

        def rename(match: re.Match[str]) -> str:
            id = match[2]
            if id not in names:
                names[id] = next(self.free_entity_ids()) if id in self.entity_ids else id
                self.entity_ids.add(names[id])
            return match[1] + names[id]

        def in_attribute(attribute: str) -> str:
            name, equals, value = attribute.partition("=")
            if name not in COREFERENCE:
                return attribute
            pattern = _ID_IN_BRACKETS if name.endswith("Entity") else _ID_IN_LINKS
            return name + equals + pattern.sub(rename, value)

        for lines in sentences:
            for number, row in enumerate(map(_row, lines)):
                if row and "=" in row.misc:
                    misc = "|".join(map(in_attribute, row.misc.split("|")))
                    lines[number] = "\t".join(row._replace(misc=misc))

    def with_unique_id(self, line: str) -> str:
        if not (match := _SENTENCE_ID.fullmatch(line)):
            return line
        id = own = match[2]
        while self.sentence_ids[id]:
            self.sentence_ids[own] += 1
            id = f"{own}.{self.sentence_ids[own]}"
        self.sentence_ids[id] = 1
        return match[1] + id


def _fits_ours(fields: str) -> bool:
    return fields.startswith("eid-etype-head-") and "other" in fields.split("-")


def _row(line: str) -> Row | None:
    return None if line.startswith(("#", "\n")) else Row(*line.split("\t"))


def _add_comment(lines: list[str], comment: str) -> None:
    """Put a comment first, save for those that must come before it."""
    before = [i for i, line in enumerate(lines) if re.match(r"#\s*(global\.columns|newdoc)", line)]
    lines.insert(max(before, default=-1) + 1, comment)


def _allow_space_after(lines: list[str]) -> None:
    """Take `SpaceAfter=No` off the last token of a sentence, where a `# newdoc` follows it."""
    rows = {number: row for number, row in enumerate(map(_row, lines)) if row and "." not in row.id}
    last_word = rows[max(rows)].id
    for number, row in rows.items():
        if row.id.rpartition("-")[2] == last_word:
            kept = [part for part in row.misc.split("|") if part != "SpaceAfter=No"]
            lines[number] = "\t".join(row._replace(misc="|".join(kept) or "_"))


def _with_deps(line: str) -> str:
    """Copy a word's basic relation into DEPS, if that is empty."""
    row = _row(line)
    if row is None or row.deps != "_" or "_" in (row.head, row.deprel):
        return line
    return "\t".join(row._replace(deps=f"{row.head}:{row.deprel}"))
