"""The lines of a PDF's pages, and which of them are running headers, footers and page numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

LARGER = 1.12
"""Type is another size if it differs by this factor."""

_MARGIN = 0.2
"""The share of a page's height, at its top and at its foot, where furniture may stand."""
_EDGE = 0.05
"""No body text comes this near the edge. A browser prints its title and address there."""
_MOST_LINES = 8
_NEARBY_PAGES = (-2, -1, 1, 2)
"""A book has one header on its left pages and another on its right, until the chapter ends."""
_APART = 1.6
"""From top to top, furniture stands at least this many times its size from the body."""
_TITLE_SIZE = 1.25
_PAGE_NUMBER = re.compile(
    r"[-–—\s]*(?:(?:p[aá]g(?:ina)?|page|p|fls?)\.?\s*)?(?:\d{1,4}|(?-i:[ivx]{1,6}))"
    r"(?:\s*(?:/|de|of)\s*\d{1,4})?[-–—\s]*",
    re.IGNORECASE,
)


class Line(NamedTuple):
    """Lengths are in points, and `top` is measured down from the top of the page."""

    text: str
    page: int
    left: float
    right: float
    top: float
    size: float
    page_height: float
    is_bold: bool


def body_size(lines: Iterable[Line]) -> float:
    """Return the size in which most of the text is set."""
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[round(line.size, 1)] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=0.0)


def without_furniture(pages: Sequence[list[Line]]) -> list[list[Line]]:
    """Drop the rows at the top and the foot of each page that recur, and stand apart."""
    body = body_size(line for page in pages for line in page)
    pages_with: defaultdict[tuple[str, int], set[int]] = defaultdict(set)
    for line in (line for page in pages for line in page if _is_in_margin(line, _MARGIN)):
        pages_with[_pattern(line, body), round(line.top)].add(line.page)

    def is_furniture(line: Line) -> bool:
        if not _is_in_margin(line, _MARGIN):
            return False
        if _is_in_margin(line, _EDGE) and line.size * LARGER < body:
            return True
        if _PAGE_NUMBER.fullmatch(line.text) and not _is_title(line, body):
            return True
        heights = (round(line.top) + shift for shift in (-1, 0, 1))
        seen = (pages_with.get((_pattern(line, body), height), ()) for height in heights)
        return any(line.page + step in numbers for numbers in seen for step in _NEARBY_PAGES)

    kept = []
    for page in pages:
        downward = sorted(page, key=lambda line: line.top)
        dropped: set[Line] = set()
        for inward in (downward, downward[::-1]):
            for count, line in enumerate(inward[:_MOST_LINES], 1):
                if not is_furniture(line):
                    break
                if count == len(inward) or _stand_apart(line, inward[count]):
                    dropped.update(inward[:count])
        kept.append([line for line in page if line not in dropped])
    return kept


def _is_in_margin(line: Line, share: float) -> bool:
    return min(line.top, line.page_height - line.top - line.size) < share * line.page_height


def _pattern(line: Line, body: float) -> str:
    """Numbers change from page to page. In a title they tell one chapter from another."""
    return line.text if _is_title(line, body) else re.sub(r"\d+", "0", line.text)


def _is_title(line: Line, body: float) -> bool:
    is_large = line.size >= body * (LARGER if line.is_bold else _TITLE_SIZE)
    return is_large and line.top < line.page_height / 2


def _stand_apart(a: Line, b: Line) -> bool:
    upper = a if a.top < b.top else b
    return abs(a.top - b.top) >= _APART * upper.size
