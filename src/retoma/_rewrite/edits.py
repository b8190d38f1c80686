"""Turn planned changes into edits of whole words, with offsets on both sides."""

import unicodedata
from collections.abc import Iterable, Sequence

from retoma._rewrite.draft import Draft, Splice
from retoma._rewrite.plan import Change
from retoma._rewrite.result import Edit


def as_edits(draft: Draft, changes: Iterable[Change]) -> tuple[Edit, ...]:
    source, merged = draft.source, _merged(draft, changes)
    limits = [splice.start for splice, _ in merged[1:]] + [len(source)]
    edits: list[Edit] = []
    done = growth = 0
    for (splice, change), limit in zip(merged, limits, strict=False):
        start, end = splice.start, splice.end
        while start > done and _is_letter(source[start - 1]):
            start -= 1
        while end < limit and _is_letter(source[end]):
            end += 1
        new = source[start : splice.start] + splice.new + source[splice.end : end]
        if source.startswith(".", end):  # `Ltda.` shares its full stop with the sentence.
            new = new.removesuffix(".")
        edits.append(
            Edit(
                start=start,
                end=end,
                text=source[start:end],
                rewritten_start=start + growth,
                rewritten_end=start + growth + len(new),
                rewritten=new,
                kind=change.kind,
                chain=change.entity.chain.id,
                score=change.choice.score,
            )
        )
        done, growth = end, growth + len(new) - (end - start)
    return tuple(edits)


def _merged(draft: Draft, changes: Iterable[Change]) -> list[tuple[Splice, Change]]:
    """Give each anaphor one splice, unless markup or another edit stands between its own."""
    pieces = [(splice, change) for change in changes for splice in change.splices]
    merged: list[tuple[Splice, Change]] = []
    for splice, change in sorted(pieces, key=lambda piece: (piece[0].start, piece[0].end)):
        continues = merged and merged[-1][1] is change
        if continues and draft.is_prose(merged[-1][0].end, splice.start):
            earlier, _ = merged.pop()
            between = draft.source[earlier.end : splice.start]
            splice = Splice(earlier.start, splice.end, earlier.new + between + splice.new)
        merged.append((splice, change))
    return merged


def _is_letter(character: str) -> bool:
    return unicodedata.category(character)[0] in "LM"


def apply(text: str, edits: Sequence[Edit]) -> str:
    ends = [0, *(edit.end for edit in edits)]
    pieces = (text[end : e.start] + e.rewritten for end, e in zip(ends, edits, strict=False))
    return "".join(pieces) + text[ends[-1] :]
