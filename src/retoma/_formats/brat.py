"""brat standoff: each text is a `.txt` file, with its mentions and links in an `.ann` beside it."""

import re
import tempfile
from collections.abc import Hashable, Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import Any, get_args

from retoma._document import Chain, Document, Kind, Mention, Span
from retoma._errors import RetomaError
from retoma._formats.assemble import Found, build_chains
from retoma._formats.columns import one_line
from retoma._formats.faults import STDIN, name_of
from retoma._formats.losses import Losses, losses, some, warn
from retoma._formats.source import VERSION, Source, load

CONFIGURATION = "annotation.conf"

_NO_TYPE, _PART = "Mention", "SplitAnte"
_OURS = "# retoma::version = "
_TEXT_BOUND = re.compile(r"(\S+) (\d{1,9} \d{1,9}(?:;\d{1,9} \d{1,9})*)")
_SAME_ENTITY = re.compile(r"cor+ef|ident|(an|cat)[aá](ph|f)or|antece|same|alias|equiv", re.I)
_ONE_LINE = re.compile(r"\S(?:[^\n-\r\x1c-\x1e\x85\u2028\u2029]*\S)?")
_UNSAFE_IN_NAME = re.compile(r'[\0-\x1f/\\:*?"<>|\ud800-\udfff]|^[.\s]|[.\s]$')
_LONGEST_NAME = 60


def read_brat(source: Source) -> Iterator[Document]:
    """Read an `.ann` file and its text. A mention with no link is a chain of its own."""
    if source.path == STDIN:
        raise RetomaError("brat standoff is two files, and cannot come from standard input")
    text_path = source.path.with_suffix(".txt")
    if not text_path.is_file():
        raise source.error(None, f"its text must lie beside it, in {text_path.name}")
    text = load(text_path, source.id, source.options).text
    source.check_size(None, len(text))
    chains = _Annotations(source, text).chains() if source.options.chains else ()
    yield Document(text=text, id=source.id, chains=chains)


class _Annotations:
    def __init__(self, source: Source, text: str) -> None:
        self.source, self.text = source, text
        self.mentions: dict[str, Found] = {}
        self.types: dict[str, str] = {}
        self.notes: dict[str, str] = {}
        self.joined: dict[str, str] = {}
        """For a mention, another of its chain that is nearer to the one that stands for it."""
        self.parts: list[tuple[str, str]] = []
        self.ignored: set[str] = set()

    def chains(self) -> tuple[Chain, ...]:
        rows = [(n, line.split("\t", 2)) for n, line in self.source.lines() if line.strip()]
        for line, cells in sorted(rows, key=lambda row: not row[1][0].startswith("T")):
            if len(cells) < 2 or not cells[1].strip():
                raise self.source.error(line, "expected an id, a tab and an annotation")
            id, annotation, words = (*cells, "")[:3]
            if id.startswith("T"):
                self.add_mention(line, id, annotation, words)
            else:
                self.add_about_mentions(line, id[:1], annotation.split(), words)
        if self.ignored:
            cause = "annotations that are not coreference were ignored"
            warn(f"{name_of(self.source.path)}: {cause}: {some(sorted(self.ignored))}")
        about: dict[Hashable, dict[str, Any]] = {}
        for id, found in sorted(self.mentions.items(), key=lambda item: item[1].spans[0]):
            found.chain = self.chain_of(id)
            own = about.setdefault(found.chain, {"type": None, "label": None, "parts": []})
            own["type"] = own["type"] or self.types.get(id)
            own["label"] = own["label"] or self.notes.get(id)
        for whole, part in self.parts:
            about[self.chain_of(whole)]["parts"].append(self.chain_of(part))
        return tuple(build_chains(self.source, self.text, self.mentions.values(), about))

    def add_mention(self, line: int, id: str, annotation: str, words: str) -> None:
        if id in self.mentions or not (match := _TEXT_BOUND.fullmatch(annotation.strip())):
            raise self.source.error(line, "expected a new id, a type, a start and an end")
        pairs = (piece.split() for piece in match[2].split(";"))
        spans: list[Span] = []
        for start, end in sorted((int(start), int(end)) for start, end in pairs):
            if not (spans[-1][1] if spans else 0) <= start < end <= len(self.text):
                raise self.source.error(line, f"offsets {start}–{end} are no stretch of the text")
            if spans and not self.text[spans[-1][1] : start].strip():  # Cut at a line's end.
                start = spans.pop()[0]
            spans.append((start, end))
        there = " ".join(self.text[start:end] for start, end in spans)
        if words and sorted(words.split()) != sorted(there.split()):
            cause = f"{id} is {words[:40]!r}, but the text there is {there[:40]!r}"
            raise self.source.error(line, f"{cause}; has the text, or its line ends, changed?")
        self.mentions[id] = Found(id, line, spans)
        if match[1] != _NO_TYPE:
            self.types[id] = match[1]

    def add_about_mentions(self, line: int, sort: str, fields: list[str], words: str) -> None:
        name, *arguments = fields
        ids = [argument.rpartition(":")[2] for argument in arguments]
        first = self.mentions.get(ids[0]) if ids else None
        if sort == "*" or (sort == "R" and (_SAME_ENTITY.search(name) or name == _PART)):
            if missing := [id for id in ids if id not in self.mentions]:
                raise self.source.error(line, f"there is no mention {some(missing)}")
            for id in ids[1:]:
                if name == _PART:
                    self.parts.append((ids[0], id))
                else:
                    self.joined[self.chain_of(id)] = self.chain_of(ids[0])
        elif first and sort == "A" and name == "Kind" and ids[-1] in get_args(Kind):
            first.fields["kind"] = ids[-1]
        elif first and sort == "#":
            self.notes[ids[0]] = words.strip()
        else:
            self.ignored.add(name)

    def chain_of(self, id: str) -> str:
        while (nearer := self.joined.get(id, id)) != id:
            self.joined[id] = self.joined.get(nearer, nearer)
            id = nearer
        return id


def write_brat(documents: Iterable[Document], folder: Path) -> None:
    """Write two files for each document, and the configuration. They appear once all are whole."""
    _check_folder(folder)
    types, names = {_NO_TYPE}, set[str]()
    same_disk = folder if folder.exists() else folder.resolve().parent
    with (
        tempfile.TemporaryDirectory(prefix=".retoma-", dir=same_disk) as temporary,
        losses("brat", "labels", "types", "kinds", "split antecedents") as lost,
    ):
        drafts = Path(temporary)
        for doc in lost.watch(documents):
            name = _file_name(doc, names, lost)
            types.update(map(_type, doc.chains))
            _save(drafts / f"{name}.txt", doc.text)
            _save(drafts / f"{name}.ann", "".join(f"{line}\n" for line in _standoff(doc, lost)))
        _save(drafts / CONFIGURATION, _configuration(types))
        folder.mkdir(exist_ok=True)
        for draft in list(drafts.iterdir()):
            draft.replace(folder / draft.name)


def _check_folder(folder: Path) -> None:
    """Other people's annotations are never overwritten."""
    if not folder.resolve().parent.is_dir():
        raise RetomaError(f"{folder}: cannot write: No such file or directory")
    if folder.exists() and not folder.is_dir():
        raise RetomaError(f"{folder}: is a file; brat needs a folder")
    conf = folder / CONFIGURATION
    is_ours = conf.is_file() and conf.read_bytes().startswith(_OURS.encode())
    if folder.exists() and not is_ours and any(folder.iterdir()):
        raise RetomaError(f"{folder}: holds other files; name a new or an empty folder")


def _save(path: Path, text: str) -> None:
    path.write_text(text, "utf-8", errors="replace", newline="")


def _file_name(doc: Document, taken: set[str], lost: Losses) -> str:
    """Names differ in more than their case, which some file systems ignore."""
    name = stem = _UNSAFE_IN_NAME.sub("_", str(doc.id)[:_LONGEST_NAME]) or "document"
    if name.casefold() in taken:
        numbered = (f"{stem}-{number}" for number in count(len(taken) + 1))
        name = next(name for name in numbered if name.casefold() not in taken)
    taken.add(name.casefold())
    if str(doc.id) not in ("", name):
        lost.add("the ids that cannot be the names of files")
    return name


def _type(chain: Chain) -> str:
    return re.sub(r"[^\w-]", "_", chain.type or _NO_TYPE)


def _standoff(doc: Document, lost: Losses) -> Iterator[str]:
    numbers, firsts = count(1), {}
    for chain in doc.chains:
        ids: list[str] = []
        for mention in chain.mentions:
            if not (pieces := _pieces(doc.text, mention)):
                lost.add("mentions that cover no word")
                continue
            number = next(numbers)
            offsets = ";".join(f"{piece.start()} {piece.end()}" for piece in pieces)
            yield f"T{number}\t{_type(chain)} {offsets}\t{' '.join(piece[0] for piece in pieces)}"
            if mention.kind:
                yield f"A{number}\tKind T{number} {mention.kind}"
            if chain.label and not ids:
                yield f"#{number}\tAnnotatorNotes T{number}\t{one_line(chain.label)}"
            ids.append(f"T{number}")
            firsts[chain.id] = ids[0]
        if len(ids) > 1:
            yield f"*\tCoreference {' '.join(ids)}"
    links = [(c.id, part) for c in doc.chains for part in c.parts if {c.id, part} <= firsts.keys()]
    for number, (whole, part) in enumerate(links, 1):
        yield f"R{number}\t{_PART} Arg1:{firsts[whole]} Arg2:{firsts[part]}"


def _pieces(text: str, mention: Mention) -> list[re.Match[str]]:
    """An annotation is one line, so a mention is cut wherever the text's line ends."""
    spans = mention.spans or [(mention.start, mention.end)]
    return [piece for start, end in spans for piece in _ONE_LINE.finditer(text, start, end)]


def _configuration(types: set[str]) -> str:
    any_two = "Arg1:<ENTITY>, Arg2:<ENTITY>"
    lines = [
        f"{_OURS}{VERSION}",
        "[entities]",
        *sorted(types),
        "[relations]",
        f"Coreference\t{any_two}, <REL-TYPE>:symmetric-transitive",
        f"{_PART}\t{any_two}",
        f"<OVERLAP>\t{any_two}, <OVL-TYPE>:<ANY>",
        "[events]",
        "[attributes]",
        f"Kind\tArg:<ENTITY>, Value:{'|'.join(get_args(Kind))}",
    ]
    return "\n".join(lines) + "\n"
