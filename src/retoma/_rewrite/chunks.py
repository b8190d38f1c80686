"""Split a rewritten text at sentence ends."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from retoma._document import Span
from retoma._rewrite.draft import Draft
from retoma._rewrite.edits import apply
from retoma._rewrite.markdown import HIDDEN
from retoma._rewrite.plan import Change, Plan
from retoma._rewrite.result import Chunk, Edit

_UNDER_TABLE_HEADER = re.compile(r"\| *:?-|-:? *\|")


def divide(plan: Plan, changes: Sequence[Change], size: int) -> tuple[list[Span], list[Change]]:
    """Return chunks of at most `size` words once rewritten, or else of one sentence.

    Also return the changes, with a short name wherever their chunk has had the full one.
    """
    source = plan.draft.source
    starts = [change.anaphor.head_span[0] for change in changes]
    spans: list[Span] = []
    final: list[Change] = []
    first, used, names = 0, 0, set[str]()
    for start, end in pairwise([0, *_cuts(plan.draft), len(source)]):
        own = changes[bisect_left(starts, start) : bisect_left(starts, end)]
        made = list(_with_short_names(plan, own, first, names))
        if used and used + _word_count(source[start:end], source, made) > size:
            spans.append(_trimmed(source, first, start))
            first, used, names = start, 0, set()
            made = list(_with_short_names(plan, own, first, names))
        used += _word_count(source[start:end], source, made)
        names |= {change.choice.phrase.bare for change in made}
        final += made
    if used:
        spans.append(_trimmed(source, first, len(source)))
    return spans, final


def _with_short_names(
    plan: Plan, changes: Sequence[Change], first: int, names: set[str]
) -> Iterator[Change]:
    """`first` is where the chunk starts, and `names` holds what its earlier edits brought in."""
    own = set()
    for change in changes:
        name = change.choice.phrase.bare
        written = plan.draft.source.find(name, first, change.anaphor.span[0]) >= 0
        yield plan.shortened(change) if written or name in names or name in own else change
        own.add(name)


def _word_count(piece: str, source: str, changes: Sequence[Change]) -> int:
    count = len(piece.split())
    for start, end, new in (splice for change in changes for splice in change.splices):
        before, after = source[start - 1 : start], source[end : end + 1]
        count += len((before + new + after).split())
        count -= len((before + source[start:end] + after).split())
    return count


def _trimmed(source: str, start: int, end: int) -> Span:
    """Drop the white space around a chunk. Indentation may be markup, so it stays."""
    text = source[start:end].rstrip()
    blank = text.removesuffix(text.lstrip())
    opens_line = "\n" in blank or not start
    dropped = blank.rfind("\n") + 1 if opens_line else len(blank)
    return start + dropped, start + len(text)


def chunks_of(plan: Plan, edits: Sequence[Edit], spans: Sequence[Span]) -> Iterator[Chunk]:
    source, starts = plan.draft.source, [edit.start for edit in edits]
    chains = {chain.id: chain for chain in plan.labelled_chains()}
    mentions = sorted((m.start, id) for id, chain in chains.items() for m in chain.mentions)
    for start, end in spans:
        own = _counted_from(start, edits[bisect_left(starts, start) : bisect_left(starts, end)])
        here = mentions[bisect_left(mentions, (start,)) : bisect_left(mentions, (end,))]
        place: dict[str, Any] = plan.draft.analysis.doc.locate(start, end)
        yield Chunk(
            start=start,
            end=end,
            text=source[start:end],
            rewritten=apply(source[start:end], own),
            edits=own,
            entities=tuple({id: chains[id] for _, id in here}.values()),
            **place,
        )


def _counted_from(start: int, edits: Sequence[Edit]) -> tuple[Edit, ...]:
    growth_before = edits[0].rewritten_start - edits[0].start if edits else 0
    return tuple(
        replace(
            edit,
            start=edit.start - start,
            end=edit.end - start,
            rewritten_start=edit.rewritten_start - start - growth_before,
            rewritten_end=edit.rewritten_end - start - growth_before,
        )
        for edit in edits
    )


def _cuts(draft: Draft) -> Iterator[int]:
    """Yield a place between each two sentences that is not inside markup or a table's row."""
    source, doc = draft.source, draft.analysis.doc
    lines = [0, *(match.end() for match in re.finditer("\n", source))]
    hidden = (match.start() for match in re.finditer(f"{HIDDEN}+", doc.text))
    markup = [i for i in hidden if source[i] != HIDDEN]
    for before, after in pairwise(doc.sentences):
        gap, line = source[before.end : after.start], lines[bisect_right(lines, before.end) - 1]
        if "\n" in gap:
            # A heading stays with its text, and a table's header with its first row.
            if source[line] != "#" and not _UNDER_TABLE_HEADER.search(gap):
                yield before.end + gap.index("\n")
        elif "|" not in gap and source[line] != "|":
            cut = before.end + (space.start() if (space := re.search(r"\s", gap)) else len(gap))
            if (bisect_left(markup, cut) - bisect_left(markup, line)) % 2 == 0:  # All is closed.
                yield cut
