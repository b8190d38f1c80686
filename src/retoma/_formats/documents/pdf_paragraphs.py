"""Join the lines of a PDF into paragraphs and headings, across columns and pages."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from retoma._formats.documents.pdf_layout import LARGER, Line, body_size
from retoma._formats.documents.prose import ENDS_SENTENCE, LINE, PARAGRAPH, SPACE, Prose
from retoma._languages import hyphens

_WIDER_GAP = 1.2
"""Paragraphs are apart if their lines are this many times further than lines usually are."""
_WIDEST_PITCH = 2.5
"""From one line of a paragraph to the next, as a multiple of the size: double spacing."""
_NEIGHBOURS = 6
"""The lines on each side that show how wide a column is."""
_ROOM_TO_SPARE = 1.3
"""Letters differ in width, so the next word must fit this many times for a line to be short."""
_LONGEST_HEADING = 150
_BULLET = re.compile("[•◦▪●■‣\uf0b7\uf0a7]\\s*")
_NOTE_NUMBER = re.compile(r"^\d{1,3}(?=[A-ZÀ-Ý][a-zà-ÿ ])")
_BROKEN_WORD = re.compile(r"([^\W\d_]{1,40})[-\u00ad]$")
_FIRST_WORD = re.compile(r"[^\W\d_]*")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_CLITIC = re.compile("|".join(hyphens.VERB_ENDINGS))


def add_lines(prose: Prose, lines: Sequence[Line]) -> None:
    body = body_size(lines)
    words = {word.lower() for line in lines for word in _WORD.findall(line.text)}
    for paragraph in _paragraphs(lines, body):
        is_heading = _is_heading(paragraph, body)
        if is_heading:
            prose.begin_heading()
        texts = [line.text for line in paragraph]
        if bullet := _BULLET.match(texts[0]):
            texts[0] = texts[0][bullet.end() :]
        for line, text, following in zip(paragraph, texts, [*texts[1:], ""], strict=True):
            kept, gap = _line_end(text, following, words)
            prose.page = line.page
            prose.add(kept)
            prose.separate(gap)
        if is_heading:
            prose.end_heading()
        prose.separate(PARAGRAPH)


def _paragraphs(lines: Sequence[Line], body: float) -> Iterator[list[Line]]:
    """Yield them in order, save that a page's notes wait for the end of the paragraph above."""
    main: list[Line] = []
    notes: dict[int, list[Line]] = {}
    for _, group in groupby(lines, key=lambda line: line.page):
        page = list(group)
        end = len(page)
        while end and page[end - 1].size * LARGER < body:
            end -= 1
        main += page[:end] or page
        if 0 < end < len(page):
            notes[len(main)] = [n._replace(text=_NOTE_NUMBER.sub("", n.text)) for n in page[end:]]
    pitch, count = _usual_pitch(lines), 0
    for paragraph in _split(main, pitch):
        yield paragraph
        for position in range(count + 1, count + len(paragraph) + 1):
            yield from _split(notes.get(position, []), pitch)
        count += len(paragraph)


def _usual_pitch(lines: Sequence[Line]) -> float:
    """Return the step from a line to the next within a sentence, as a multiple of the size."""
    steps = Counter(
        round((below.top - line.top) / line.size, 1)
        for line, below in pairwise(lines)
        if line.size and below.top > line.top and below.text[:1].islower()
    )
    return min(max(steps, key=steps.__getitem__, default=1.2), _WIDEST_PITCH)


def _split(lines: Sequence[Line], pitch: float) -> Iterator[list[Line]]:
    start = 0
    for index, (line, following) in enumerate(pairwise(lines), 1):
        near = lines[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS]
        if _ends_paragraph(line, following, near, pitch):
            yield list(lines[start:index])
            start = index
    if lines:
        yield list(lines[start:])


def _ends_paragraph(line: Line, following: Line, near: Sequence[Line], pitch: float) -> bool:
    larger, smaller = max(line.size, following.size), min(line.size, following.size)
    if larger > LARGER * smaller or _BULLET.match(following.text):
        return True
    step = following.top - line.top
    is_same_column = following.page == line.page and step > -line.size
    has_ended = bool(ENDS_SENTENCE.search(line.text))
    if not has_ended and following.text[:1].islower():
        return False
    if is_same_column and step > _WIDER_GAP * pitch * line.size:
        return True
    if is_same_column and abs(step) < line.size / 2:  # Two pieces of one line.
        return False
    left, right = _column(following, near)[0], _column(line, near)[1]
    if has_ended and following.left > left + line.size / 2 and _is_first_line(following, near):
        return True
    word = following.text.partition(" ")[0]
    word_width = (following.right - following.left) * (len(word) + 1) / (len(following.text) or 1)
    room = right - line.right
    if room <= _ROOM_TO_SPARE * word_width:
        return False
    # A name may wrap early. A line that stops in the first half of its column was meant to.
    return has_ended or line.is_bold != following.is_bold or room > (right - line.left) / 2


def _column(line: Line, near: Sequence[Line]) -> tuple[float, float]:
    """Return the left and right edges of the column that a line is in."""
    stacked = [other for other in near if other.left < line.right and line.left < other.right]
    if len(same_page := [other for other in stacked if other.page == line.page]) > 1:
        stacked = same_page
    lines = [line, *stacked]
    return min(other.left for other in lines), max(other.right for other in lines)


def _is_first_line(line: Line, near: Sequence[Line]) -> bool:
    """Tell an indented first line from a line of an indented block, such as a quotation."""
    above = near[near.index(line) - 1]
    return above.page != line.page or abs(above.left - line.left) > line.size / 2


def _is_heading(paragraph: Sequence[Line], body: float) -> bool:
    if sum(len(line.text) for line in paragraph) > _LONGEST_HEADING:
        return False
    is_bold = all(line.is_bold for line in paragraph) and not paragraph[-1].text.endswith(".")
    return is_bold or paragraph[0].size >= LARGER * body


def _line_end(text: str, following: str, words: set[str]) -> tuple[str, str]:
    """Return a line, less a hyphen that only breaks a word, and the gap after it.

    `words` are those of the whole file. Where they do not settle it, a hyphen that may belong to
    a clitic or a compound stays with its line break, for the tokeniser to judge.
    """
    if not (broken := _BROKEN_WORD.search(text)):
        return text, SPACE
    if text.endswith("\u00ad") or following.startswith("-"):  # `disse-` and then `-lhe`.
        return text[:-1], ""
    rest = next(iter(_FIRST_WORD.findall(following)))
    left, right = broken[1].lower(), rest.lower()
    if not rest or f"{left}-{right}" in words or (rest[0].isupper() and not broken[1].isupper()):
        return text, ""
    is_doubtful = (
        _CLITIC.fullmatch(right)
        or right in hyphens.SECOND_ELEMENTS
        or left in hyphens.PREFIXES
        or text[: broken.start()].endswith("-")
        or following[len(rest) :].startswith("-")
    )
    return (text, LINE) if is_doubtful and left + right not in words else (text[:-1], "")
