"""Parse XML into a small tree that knows its line numbers. No entity is expanded or fetched."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NoReturn
from xml.parsers import expat

from retoma._formats.source import Source


@dataclass(slots=True)
class Element:
    """An element, with its text and its elements in order."""

    tag: str
    attributes: dict[str, str]
    line: int
    content: list["Element | str"] = field(default_factory=list)

    @property
    def children(self) -> list["Element"]:
        """The elements directly inside."""
        return [item for item in self.content if isinstance(item, Element)]

    @property
    def text(self) -> str:
        """All of the text inside."""
        return "".join(item if isinstance(item, str) else item.text for item in self.content)

    def find(self, tag: str) -> Iterator["Element"]:
        """Yield the outermost elements inside that have this tag."""
        for child in self.children:
            yield from [child] if child.tag == tag else child.find(tag)

    @property
    def local_tag(self) -> str:
        """The tag without the prefix of its namespace."""
        return self.tag.rpartition(":")[2]

    def find_local(self, tag: str) -> Iterator["Element"]:
        """As `find`, under any prefix."""
        for child in self.children:
            yield from [child] if child.local_tag == tag else child.find_local(tag)

    def need(self, name: str, source: Source) -> str:
        """Return an attribute that must be there."""
        if name not in self.attributes:
            raise source.error(self.line, f"<{self.tag}> has no attribute {name}")
        return self.attributes[name]


def parse(source: Source, wrapper: str | None = None) -> Element:
    """Return the root. With `wrapper`, the file is the content of an element of that name."""
    parser = expat.ParserCreate()
    parser.buffer_text = True
    stack = [Element("", {}, 1)]
    text = f"<{wrapper}>{source.text}</{wrapper}>" if wrapper else source.text.lstrip()
    skipped = 0 if wrapper else source.text.count("\n", 0, len(source.text) - len(text))

    def line() -> int:
        return parser.CurrentLineNumber + skipped

    def start(tag: str, attributes: dict[str, str]) -> None:
        source.check_depth(line(), len(stack) - 2)
        element = Element(tag, attributes, line())
        stack[-1].content.append(element)
        stack.append(element)

    def refuse(name: str, *_: object) -> NoReturn:
        raise source.error(line(), f"the entity {name!r} is never expanded; write its text instead")

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: stack.pop()
    parser.CharacterDataHandler = lambda data: stack[-1].content.append(data)
    parser.EntityDeclHandler = parser.SkippedEntityHandler = refuse
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        cause = f"broken XML: {expat.ErrorString(error.code)} at column {error.offset + 1}"
        if len(stack) > 1 + bool(wrapper):
            cause += f", inside the <{stack[-1].tag}> of line {stack[-1].line}"
        raise source.error(error.lineno + skipped, cause) from None
    return stack[0].children[0]
