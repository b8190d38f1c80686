"""A text as HTML, with an element around each mention and each turn."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from html import escape
from itertools import pairwise
from typing import NamedTuple

from retoma._document import Mention, Span, Turn

_CONTROL = re.compile(r"[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_TURN, _MENTION, _DROPPED_SUBJECT = range(3)


class Mark(NamedTuple):
    """A stretch to enclose. If it has gaps, or crosses a cut or another, it takes several spans."""

    spans: Sequence[Span]
    depth: int
    """Of two marks on the same stretch, the deeper lies inside."""
    opening: str
    reopening: str
    """What opens each piece but the first."""


def mention_mark(mention: Mention, key: int, chain: int, colour: int, flags: Sequence[str]) -> Mark:
    """`key` counts the mentions of a document. `flags` are further classes, such as `weak`."""
    is_zero = mention.kind == "zero"
    classes = " ".join(["m", f"k{colour}", *flags, *(["zero"] if is_zero else [])])
    data = f'data-chain="{chain}" data-key="{key}"'
    return Mark(
        spans=mention.spans or [(mention.start, mention.end)],
        depth=_DROPPED_SUBJECT if is_zero else _MENTION,
        opening=f'<span class="{classes}" {data} tabindex="0">',
        reopening=f'<span class="m k{colour} more" {data}>',
    )


def turn_mark(turn: Turn, number: int) -> Mark:
    """The script names the speaker on the empty element, and so adds nothing to the text."""
    opening = '<span class="turn">'
    speaker = f'<span class="speaker" data-turn="{number}"></span>'
    return Mark([(turn.start, turn.end)], _TURN, opening + speaker, opening)


def inert(text: object) -> str:
    """Keep a text from being read as markup, or from being changed in length by the browser."""
    return escape(_CONTROL.sub("\ufffd", str(text))).replace("\r", "&#13;")


def blocks(text: str, marks: Sequence[Mark], cuts: Sequence[int]) -> Iterator[str]:
    """Yield the HTML between each two `cuts`, which run from 0 to the end of the text."""
    starting: dict[int, list[tuple[int, int]]] = defaultdict(list)
    stops = set(cuts)
    for n, mark in enumerate(marks):
        for start, end in mark.spans:
            if start < end:
                starting[start].append((end, n))
                stops |= {start, end}
    following = dict(pairwise(sorted(stops)))
    seen: set[int] = set()
    waiting: list[tuple[int, int]] = []  # Each is where a piece ends, and the index of its mark.
    for at, last in pairwise(cuts):
        html: list[str] = []
        inside: list[tuple[int, int]] = []
        while at < last:
            waiting += starting.get(at, ())
            for end, n in sorted(waiting, key=lambda piece: (-piece[0], marks[piece[1]].depth)):
                html.append(marks[n].reopening if n in seen else marks[n].opening)
                inside.append((end, n))
                seen.add(n)
            waiting = []
            html.append(inert(text[at : following[at]]))
            at = following[at]
            while inside and (at == last or any(end == at for end, _ in inside)):
                end, n = inside.pop()
                html.append("</span>")
                if end > at:
                    waiting.append((end, n))
        yield "".join(html)
