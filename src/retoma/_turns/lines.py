"""Lines, paragraphs, and stretches of text without their edges."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import regex

from retoma._document import Span

DASH = r"(?:[—–―‒−─]|-{1,3}(?!-))"
BLANK = " \t\r\n\v\f\x85\xa0\u2028\u2029\u202f\u200b\u200e\u200f\ufeff"
_LINE = regex.compile(r"[^\r\n\v\f\x85\u2028\u2029]+")
_BLANK_LINE = regex.compile(r"(?>\r\n|[\r\n])[^\r\n]*+[\r\n]|\u2029")
_ENDS_SENTENCE = regex.compile(r"""(?r)[.!?…:]["'”’»)]*$""")
_OPENS_SPEECH = regex.compile(rf"""(?P<dash>{DASH})\s*(?P<lower>\p{{Ll}})?|["“«»]""")
_WRAPPED_WIDTHS = range(30, 131)
_FULL_LINE = 0.75  # Of the width.
_LONGEST_CLOSE = 8


def trimmed(text: str, start: int, end: int, edges: str = "") -> Span:
    """Drop white space and the characters of `edges` from both ends."""
    while start < end and (text[start] in BLANK or text[start] in edges):
        start += 1
    while start < end and (text[end - 1] in BLANK or text[end - 1] in edges):
        end -= 1
    return start, end


def without(text: str, span: Span, holes: Iterable[Span]) -> list[Span]:
    """Return what is left of a span around the holes, which are in order."""
    pieces, start = [], span[0]
    for hole_start, hole_end in (*holes, (span[1], span[1])):
        pieces.append(trimmed(text, start, min(hole_start, span[1])))
        start = max(start, hole_end)
    return [(start, end) for start, end in pieces if start < end]


def lines_of(text: str, start: int, end: int) -> list[Span]:
    """Return the lines that are not blank, trimmed."""
    spans = (trimmed(text, *line.span()) for line in _LINE.finditer(text, start, end))
    return [(start, end) for start, end in spans if start < end]


def has_blank_line(text: str, start: int, end: int) -> bool:
    """Say whether the white space between two lines holds an empty one."""
    return bool(_BLANK_LINE.search(text, start, end))


def ends_sentence(text: str, span: Span) -> bool:
    return bool(_ENDS_SENTENCE.match(text, max(span[0], span[1] - _LONGEST_CLOSE), span[1]))


def paragraphs_of(text: str, start: int, end: int) -> list[Span]:
    """Return the paragraphs, whether each is one line or is wrapped over several."""
    paragraphs: list[Span] = []
    for lines in _blocks(text, lines_of(text, start, end)):
        width = _wrapped_width(text, lines)
        paragraphs.append(lines[0])
        for before, line in pairwise(lines):
            if _runs_on(text, before, line, width):
                paragraphs[-1] = (paragraphs[-1][0], line[1])
            else:
                paragraphs.append(line)
    return paragraphs


def _blocks(text: str, lines: list[Span]) -> Iterator[list[Span]]:
    """Group the lines that have no blank line between them."""
    first = 0
    for i in range(1, len(lines) + 1):
        if i == len(lines) or has_blank_line(text, lines[i - 1][1], lines[i][0]):
            yield lines[first:i]
            first = i


def _wrapped_width(text: str, lines: list[Span]) -> int | None:
    """Return the usual length of the lines that end in the middle of a sentence, if any do."""
    widths = sorted(
        before[1] - before[0]
        for before, line in pairwise(lines)
        if text[line[0]].islower() and not ends_sentence(text, before)
    )
    if widths and widths[len(widths) // 2] in _WRAPPED_WIDTHS:
        return widths[len(widths) // 2]
    return None


def _runs_on(text: str, before: Span, line: Span, width: int | None) -> bool:
    is_full = width is not None and before[1] - before[0] >= _FULL_LINE * width
    if opening := _OPENS_SPEECH.match(text, *line):
        if opening["dash"]:
            return is_full and bool(opening["lower"]) and text[before[1] - 1] not in ";:"
        return is_full and not ends_sentence(text, before)
    return is_full or text[line[0]].islower()
