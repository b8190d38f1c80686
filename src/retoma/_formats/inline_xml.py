"""The inline XML of Souza 2011, `<NP NO="0" CorefID="15">`, and the way in to other XML."""

import io
import re
from collections.abc import Hashable, Iterable, Iterator
from html import escape
from typing import Any, TextIO

from retoma._document import Document
from retoma._formats.assemble import Found, build_chains
from retoma._formats.correfpt import read_correfpt
from retoma._formats.documents import tei
from retoma._formats.losses import Losses, losses
from retoma._formats.markup import Element, parse
from retoma._formats.source import VERSION, Source
from retoma._formats.tmx import language_of, translation_units

_ROOTED = re.compile(r"\s*<(?!NP\b)")
_FORBIDDEN = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_SPACES = {ord(space): f"&#{ord(space)};" for space in "\t\n\r"}
_BLANK_LINE = "\n\n"
_PARAGRAPHS = {"p", "para", "paragraph", "paragrafo", "div", "head", "title", "titulo", "li"}
_SPACED = {"s", "sentence", "frase", "seg", "w", "word", "tok", "token", "br"}
_INLINE = {"np", "a", "b", "i", "u", "em", "strong", "hi", "span", "name", "sub", "sup"}


def read_xml(source: Source) -> Iterator[Document]:
    """Read inline XML with or without a root, Corref-PT XML, or the texts of TMX or TEI."""
    root = parse(source, None if _ROOTED.match(source.text) else "doc")
    if root.tag == "ConteudoXML":
        yield read_correfpt(source, root)
    elif root.tag == "tmx":
        yield from _read_tmx(source, root)
    elif root.local_tag in tei.ROOTS and not next(root.find("NP"), None):
        yield from tei.tei_documents(source, root)
    elif root.tag == "corpus" or next(root.find("doc"), None):
        source.check_version(root.line, root.attributes.get("version"))
        for number, element in enumerate(root.find("doc"), 1):
            yield _document(source, element, f"{source.id}-{number}")
    elif root.tag == "doc" or not root.children or next(root.find("NP"), None):
        yield _document(source, root, source.id)
    else:
        cause = f"<{root.tag}> holds no <doc> and no <NP>, and is not Corref-PT XML, TMX or TEI"
        raise source.error(root.line, cause)


def _read_tmx(source: Source, root: Element) -> Iterator[Document]:
    """Give a document for each language, with a segment on each line."""
    segments: dict[str, list[str]] = {}
    for unit in translation_units(source, root):
        for tag, text in unit.items():
            segments.setdefault(tag, []).append(text + "\n")
    for tag, lines in segments.items():
        source.check_size(root.line, sum(map(len, lines)))
        language = language_of(tag)
        yield Document(text="".join(lines), id=f"{source.id}.{tag}", language=language)


class _FlatText:
    """The text of a `<doc>`, with the span of each `<NP>`, and its paragraphs kept apart."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.text = io.StringIO(newline="")
        self.phrases: list[tuple[Element, list[int]]] = []
        self._unstarted: list[list[int]] = []
        """The spans of the phrases that have had no text yet."""
        self._gap = ""
        """What must stand between the text so far and the next that is not blank."""
        self._spaces = ""
        """What stands there already."""

    def add_element(self, element: Element, in_phrase: bool) -> None:
        span = [self.text.tell()] * 2
        if element.tag == "NP":
            self.phrases.append((element, span))
            self._unstarted.append(span)
            in_phrase = True
        has_prose = any(_is_prose(item) for item in element.content)
        for item in element.content:
            if isinstance(item, str):
                self.add_text(item)
                continue
            gap = _gap_around(item.tag, among_prose=has_prose or in_phrase)
            self._gap = max(self._gap, gap, key=len)
            self.add_element(item, in_phrase)
            self._gap = max(self._gap, gap, key=len)
        span[1] = self.text.tell()
        self._unstarted = [other for other in self._unstarted if other is not span]
        self.source.check_size(element.line, span[1])

    def add_text(self, text: str) -> None:
        if not text.strip():
            self._spaces += text
        else:
            if self.text.tell() > len(self._spaces):
                present = self._spaces + text[: len(text) - len(text.lstrip())]
                self.text.write(_missing(self._gap, present))
            self._gap, self._spaces = "", text[len(text.rstrip()) :]
        for span in self._unstarted:
            span[0] = self.text.tell()
        self._unstarted = []
        self.text.write(text)


def _is_prose(item: Element | str) -> bool:
    return bool(item.strip()) if isinstance(item, str) else item.tag == "NP"


def _gap_around(tag: str, among_prose: bool) -> str:
    """An element that we do not know is a paragraph, unless it stands inside running text."""
    name = tag.lower()
    if name in _SPACED:
        return " " if name != "br" else "\n"
    if name in _PARAGRAPHS or not (among_prose or name in _INLINE):
        return _BLANK_LINE
    return ""


def _missing(gap: str, present: str) -> str:
    if gap == _BLANK_LINE:
        return gap[present.count("\n") :]
    return "" if present else gap


def _document(source: Source, root: Element, id: str) -> Document:
    flat = _FlatText(source)
    flat.add_element(root, in_phrase=False)
    text, phrases = flat.text.getvalue(), flat.phrases if source.options.chains else []
    found: list[Found] = []
    by_number: dict[str | None, Found] = {}
    for element, (start, end) in phrases:
        number = element.attributes.get("NO")
        if "Continues" not in element.attributes:
            zero = element.attributes.get("Kind") == "zero"
            fields = {"kind": "zero", "head": (start, end)} if zero else {}
            chain = element.attributes.get("CorefID", len(found))
            by_number[number] = Found(chain, element.line, [], fields)
            found.append(by_number[number])
        elif number not in by_number or start < by_number[number].spans[-1][1]:
            raise source.error(element.line, f"this <NP> continues none that ended as NO={number}")
        if start == end:
            raise source.error(element.line, "an <NP> is empty")
        spans = list(by_number[number].spans)
        if spans and spans[-1][1] == start:
            start = spans.pop()[0]
        by_number[number].spans = [*spans, (start, end)]
    about: dict[Hashable, dict[str, Any]] = {}
    if all(
        re.fullmatch(r"0|[1-9][0-9]{0,17}", str(f.chain)) and str(f.chain) == f.chain for f in found
    ):
        about = {item.chain: {"id": int(str(item.chain))} for item in found}
    return Document(
        text=text,
        id=root.attributes.get("id", id),
        language=root.attributes.get("language"),
        model=root.attributes.get("model"),
        chains=tuple(build_chains(source, text, found, about)),
    )


def write_xml(documents: Iterable[Document], out: TextIO) -> None:
    """Write a `<doc>` for each document: its text, with an `<NP>` around each mention."""
    with losses("xml") as lost:
        out.write(f'<?xml version="1.0" encoding="UTF-8"?>\n<corpus version="{VERSION}">\n')
        for doc in lost.watch(documents):
            values = {"id": doc.id, "language": doc.language, "model": doc.model}
            attributes = "".join(
                f' {name}="{escape(_legal(str(value), lost)).translate(_SPACES)}"'
                for name, value in values.items()
                if value is not None
            )
            out.write(f"<doc{attributes}>{''.join(_inline(doc, lost))}</doc>\n")
        out.write("</corpus>\n")


def _legal(text: str, lost: Losses) -> str:
    text, count = _FORBIDDEN.subn(" ", text)
    if count:
        lost.add("control characters, which became spaces")
    return text


def _inline(doc: Document, lost: Losses) -> Iterator[str]:
    """Yield text and tags. A mention with a gap, or one that crosses another, goes in pieces."""
    mentions = [(chain.id, mention) for chain in doc.chains for mention in chain.mentions]
    mentions.sort(key=lambda pair: (pair[1].start, -pair[1].end))
    starting: dict[int, list[tuple[int, int]]] = {}
    ends = {len(doc.text)}
    for number, (_, mention) in enumerate(mentions):
        for start, end in mention.spans or [(mention.start, mention.end)]:
            starting.setdefault(start, []).append((end, number))
            ends.add(end)
    text, written = _legal(doc.text, lost), 0
    stack: list[tuple[int, int]] = []
    for offset in sorted(ends | starting.keys()):
        yield escape(text[written:offset], quote=False).replace("\r", "&#13;")
        written = offset
        depth = next((i for i, (end, _) in enumerate(stack) if end == offset), len(stack))
        yield "</NP>" * (len(stack) - depth)
        opening = [piece for piece in stack[depth:] if piece[0] > offset] + starting.get(offset, [])
        stack[depth:] = sorted(opening, key=lambda piece: (-piece[0], piece[1]))
        for _, number in stack[depth:]:
            id, mention = mentions[number]
            more = ' Kind="zero"' if mention.kind == "zero" else ""
            more += ' Continues="yes"' if offset > mention.start else ""
            yield f'<NP NO="{number}" CorefID="{id}"{more}>'
