"""Split a rewritten text at sentence ends."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from retoma._document import Chain
from retoma._rewrite.analysis import Analysis
from retoma._rewrite.edits import apply
from retoma._rewrite.markdown import HIDDEN
from retoma._rewrite.result import Chunk, Edit


def split(
    analysis: Analysis, chains: Iterable[Chain], edits: Sequence[Edit], size: int
) -> Iterator[Chunk]:
    """Yield chunks of at most `size` words once rewritten, or else of one sentence."""
    text, starts = analysis.text, [edit.start for edit in edits]
    mentions = sorted(((m.start, c) for c in chains for m in c.mentions), key=lambda pair: pair[0])
    offsets = [start for start, _ in mentions]

    def chunk(start: int, end: int) -> Chunk:
        end = start + len(text[start:end].rstrip())
        # Indentation may be markup, so only whole blank lines are dropped.
        blank = text[start : end - len(text[start:end].lstrip())]
        start += blank.rfind("\n") + 1 if "\n" in blank else len(blank) * bool(start)
        own = edits[bisect_left(starts, start) : bisect_right(starts, end - 1)]
        shift = start + (own[0].rewritten_start - own[0].start if own else 0)
        own = tuple(
            replace(
                edit,
                start=edit.start - start,
                end=edit.end - start,
                rewritten_start=edit.rewritten_start - shift,
                rewritten_end=edit.rewritten_end - shift,
            )
            for edit in own
        )
        here = mentions[bisect_left(offsets, start) : bisect_left(offsets, end)]
        place: dict[str, Any] = analysis.doc.locate(start, end)
        return Chunk(
            start=start,
            end=end,
            text=text[start:end],
            rewritten=apply(text[start:end], own),
            edits=own,
            entities=tuple({chain.id: chain for _, chain in here}.values()),
            **place,
        )

    first = used = 0
    for start, end in pairwise([0, *_cuts(analysis), len(text)]):
        count = len(chunk(start, end).rewritten.split())
        if used and used + count > size:
            yield chunk(first, start)
            first, used = start, 0
        used += count
    if used:
        yield chunk(first, len(text))


def _cuts(analysis: Analysis) -> Iterator[int]:
    """Yield a place between each two sentences that is not inside markup or a table's row."""
    text, prose = analysis.text, analysis.doc.text
    lines = [0, *(match.end() for match in re.finditer("\n", text))]
    hidden = (match.start() for match in re.finditer(f"{HIDDEN}+", prose))
    markup = [i for i in hidden if text[i] != HIDDEN]
    for before, after in pairwise(analysis.doc.sentences):
        gap, line = text[before.end : after.start], lines[bisect_right(lines, before.end) - 1]
        if "\n" in gap:
            # A heading stays with its text, and a table's header with its first row.
            if text[line] != "#" and not re.search(r"\| *:?-|-:? *\|", gap):
                yield before.end + gap.index("\n")
        elif "|" not in gap and text[line] != "|":
            cut = before.end + (space.start() if (space := re.search(r"\s", gap)) else len(gap))
            if (bisect_left(markup, cut) - bisect_left(markup, line)) % 2 == 0:  # All is closed.
                yield cut
