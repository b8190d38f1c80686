"""The text of a TEI edition, without its header, notes and running heads."""

from collections.abc import Iterator
from dataclasses import replace

from retoma._document import Document
from retoma._formats.documents.prose import LINE, PARAGRAPH, SPACE, Prose
from retoma._formats.markup import Element, parse
from retoma._formats.source import Source

ROOTS = ("TEI", "TEI.2", "teiCorpus")

_LEFT_OUT = {"teiHeader", "note", "fw", "del", "rdg", "figDesc", "desc", "speaker"}
_PARAGRAPHS = {
    "ab", "argument", "back", "body", "byline", "castItem", "cell", "closer", "dateline", "div",
    "docAuthor", "docImprint", "epigraph", "front", "item", "lg", "opener", "p", "salute",
    "signed", "titlePart", "trailer",
}  # fmt: skip
_GAPS = dict.fromkeys(_PARAGRAPHS, PARAGRAPH) | {"l": LINE, "s": SPACE}
_AS_PRINTED = ("sic", "orig", "abbr")
"""In a `<choice>`, the editor's reading is preferred to these."""


def read_tei(source: Source) -> Iterator[Document]:
    root = parse(source)
    if root.local_tag not in ROOTS:
        raise source.error(root.line, f"<{root.tag}> is not the root of a TEI file")
    return tei_documents(source, root)


def tei_documents(source: Source, root: Element) -> Iterator[Document]:
    """Give a document for each `<TEI>`."""
    is_corpus = root.local_tag == "teiCorpus"
    for number, tei in enumerate(root.find_local("TEI") if is_corpus else [root], 1):
        id = tei.attributes.get("xml:id", f"{source.id}-{number}") if is_corpus else source.id
        reader = _Reader(Prose(replace(source, id=id)), tei)
        for text in tei.find_local("text"):
            reader.add(text)
        yield reader.prose.document()


class _Reader:
    def __init__(self, prose: Prose, tei: Element) -> None:
        self.prose = prose
        self.names = {
            f"#{person.attributes.get('xml:id')}": name.text
            for person in tei.find_local("person")
            if (name := next(person.find_local("persName"), None))
        }

    def add(self, element: Element) -> None:
        prose, tag = self.prose, element.local_tag
        if tag in _LEFT_OUT:
            return
        if tag in ("pb", "lb", "cb"):
            number = element.attributes.get("n", "")
            if tag == "pb":
                prose.page = int(number) if number.isdecimal() and len(number) < 9 else None
            if element.attributes.get("break") == "no":
                prose.join_next()
            elif tag == "lb":
                prose.separate(SPACE)
        elif tag == "choice":
            for reading in sorted(element.children, key=lambda e: e.local_tag in _AS_PRINTED)[:1]:
                self.add(reading)
        elif tag == "head":
            prose.begin_heading()
            self.add_content(element.content)
            prose.end_heading()
        elif tag in ("sp", "u"):
            self.add_speech(element)
        else:
            prose.separate(_GAPS.get(tag, ""))
            self.add_content(element.content)
            prose.separate(_GAPS.get(tag, ""))

    def add_content(self, content: list[Element | str]) -> None:
        for item in content:
            if isinstance(item, Element):
                self.add(item)
            else:
                self.prose.add(item)

    def add_speech(self, element: Element) -> None:
        label = next(element.find_local("speaker"), None)
        who = element.attributes.get("who", "")
        self.prose.begin_speech(label.text if label else self.names.get(who, who.lstrip("#")))
        self.add_content(element.content)
        self.prose.end_speech()
