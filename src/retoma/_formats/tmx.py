"""Translation memories."""

import re
from collections.abc import Iterator

from retoma._formats.markup import Element
from retoma._formats.source import Source
from retoma._languages.facts import language_code

_STANDS_ALONE = ("ph", "ut")
"""Codes such as a line break or an image. The others, as for bold type, may lie inside a word."""
_OPENERS = "([{«“‘\"'-/"


def translation_units(source: Source, root: Element) -> Iterator[dict[str, str]]:
    """Yield each unit's segments by language tag. A tag is spelled as it first was in the file."""
    spellings: dict[str, str] = {}
    for unit in root.find("tu"):
        segments = {}
        for variant in unit.find("tuv"):
            tag = variant.attributes.get("lang") or variant.need("xml:lang", source)
            tag = spellings.setdefault(tag.strip().lower().replace("_", "-"), tag.strip())
            for segment in variant.find("seg"):
                segments[tag] = _text(segment)
        yield segments


def language_of(tag: str) -> str:
    """Return our code for a tag such as `PT-BR` or `por`, or else the tag's first part."""
    return language_code(tag) or re.split("[-_]", tag.lower())[0]


def _text(segment: Element) -> str:
    pieces: list[str] = []
    after_code = False
    for piece in _pieces(segment):
        if piece is not None:
            before = pieces[-1][-1] if pieces else " "
            if (
                after_code
                and piece[0].isalnum()
                and not before.isspace()
                and before not in _OPENERS
            ):
                pieces.append(" ")
            pieces.append(piece)
        after_code = piece is None
    return "".join(pieces)


def _pieces(element: Element) -> Iterator[str | None]:
    """Yield the text, and None for a code that stands alone. Only `<hi>` holds more text."""
    for item in element.content:
        if isinstance(item, str):
            yield item
        elif item.tag == "hi":
            yield from _pieces(item)
        elif item.tag in _STANDS_ALONE:
            yield None
