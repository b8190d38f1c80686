"""Find direct speech by the layout of a text alone: labels, dashes and quotation marks."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace

import regex

from retoma._document import Span, Utterance
from retoma._turns.cues import Cues
from retoma._turns.dashes import dashed
from retoma._turns.labelled import labelled, machine_text
from retoma._turns.labels import STAMP
from retoma._turns.lines import paragraphs_of, trimmed, without
from retoma._turns.quotes import quoted
from retoma._turns.speech import Mark, Speech

__all__ = ["Mark", "Speech", "asides", "find_speech", "heading"]

_BEFORE_NAME = regex.compile(
    rf"""(?r) \b[OA]\ | (?<![^\r\n]) (?:
        [^\w\r\n]{{0,4}} {STAMP} [^\w\r\n]{{0,8}}
      | \u200e? (?:[-•>]\ ?)? [*_<\[]{{0,2}}
    )""",
    regex.VERBOSE,
)
_ARTICLES = ("O", "A")
_MARKS = 2  # Characters: a quotation mark, and a space or a stop.
_LONGEST_PREFIX = 80
_LONGEST_HEADING = 600


def find_speech(text: str, language: str, utterances: Sequence[Utterance] = ()) -> list[Speech]:
    """Return the direct speech of a text, by start, the longer first.

    Where there are `utterances`, they are the turns, and only quotations inside them are sought.
    """
    cues = Cues(text, language)
    if utterances:
        turns, narration = _given(text, utterances), []
    else:
        turns = labelled(cues)
        for gap in _outside(text, turns):
            turns += dashed(cues, paragraphs_of(text, *gap))
        narration = _outside(text, turns)
    regions = narration + [span for turn in turns for span in turn.spans]
    quotations = [q for region in regions for q in quoted(cues, paragraphs_of(text, *region))]
    speeches = sorted(turns + quotations, key=lambda speech: (speech.start, -speech.end))
    return _numbered(text, _nested(speeches))


def heading(text: str, speech: Speech) -> Span | None:
    """Return all of a speech's label: its time, names, stage direction and punctuation."""
    if speech.label is None or not 0 <= speech.start - speech.label[1] < _LONGEST_HEADING:
        return None
    first = min(speech.label, speech.alias or speech.label)[0]
    prefix = _BEFORE_NAME.match(text, max(first - _LONGEST_PREFIX, 0), first)
    return trimmed(text, prefix.start() if prefix else first, speech.start)


def asides(text: str, speeches: Sequence[Speech]) -> list[Span]:
    """Return what is not prose, in order: times, labels' punctuation, an export's own lines."""
    found = _machine_text(text, speeches)
    for speech in speeches:
        if whole := heading(text, speech):
            prose = sorted(span for span in (speech.label, speech.alias, *speech.tags) if span)
            found += (s for s in without(text, whole, prose) if text[s[0] : s[1]] not in _ARTICLES)
    merged: list[Span] = []
    for start, end in sorted(found):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def _given(text: str, utterances: Sequence[Utterance]) -> list[Speech]:
    spans = (trimmed(text, *utterance.speech) for utterance in utterances)
    return [
        Speech(
            spans=(span,),
            marked_by=Mark.LABEL,
            label=utterance.label,
            speaker=utterance.speaker.strip().casefold(),
        )
        for utterance, span in zip(utterances, spans, strict=True)
        if span[0] < span[1]
    ]


def _outside(text: str, speeches: Sequence[Speech]) -> list[Span]:
    """Return the text around the speeches and their labels, less what a program wrote."""
    covered = [((heading(text, each) or each.spans[0])[0], each.end) for each in speeches]
    return without(text, (0, len(text)), sorted(covered + _machine_text(text, speeches)))


def _machine_text(text: str, speeches: Sequence[Speech]) -> list[Span]:
    """Only a conversation has any."""
    has_labels = any(speech.marked_by is Mark.LABEL for speech in speeches)
    return machine_text(text) if has_labels else []


def _nested(speeches: Sequence[Speech]) -> list[Speech]:
    """Give each speech its parent. One that crosses the edge of another is dropped."""
    kept: list[Speech] = []
    around: list[int] = []
    for speech in speeches:
        while around and kept[around[-1]].end <= speech.start:
            around.pop()
        parent = around[-1] if around else None
        if parent is not None and _is_whole(kept[parent], speech):
            kept[parent] = replace(kept[parent], spans=speech.spans)
        elif parent is not None and _doubles_dash(kept[parent], speech):
            continue
        elif parent is None or _holds(kept[parent], speech):
            around.append(len(kept))
            kept.append(replace(speech, parent=parent))
    return kept


def _holds(outer: Speech, inner: Speech) -> bool:
    i = bisect_right(outer.spans, inner.start, key=lambda span: span[0]) - 1
    return i >= 0 and inner.end <= outer.spans[i][1]


def _is_whole(turn: Speech, quotation: Speech) -> bool:
    """A turn that is all in quotes, `Ana: "Eu vou."`, quotes nobody else."""
    fills = (quotation.start - 1, quotation.end + 1) == (turn.start, turn.end)
    return fills and turn.marked_by is Mark.LABEL and not quotation.tags


def _doubles_dash(turn: Speech, quotation: Speech) -> bool:
    """Some books mark one speech twice: `— «Eu vou», disse ela.`"""
    fills = any(
        quotation.start - start <= _MARKS and end - quotation.end <= _MARKS
        for start, end in turn.spans
        if start <= quotation.start < end
    )
    return fills and turn.marked_by is Mark.DASH


def _numbered(text: str, speeches: list[Speech]) -> list[Speech]:
    starts = list(_paragraph_starts(text, speeches))
    numbered: list[Speech] = []
    for speech in speeches:
        if speech.parent is None:
            paragraph = max(bisect_right(starts, speech.start) - 1, 0)
        else:
            paragraph = numbered[speech.parent].paragraph
        numbered.append(replace(speech, paragraph=paragraph))
    return numbered


def _paragraph_starts(text: str, speeches: Sequence[Speech]) -> Iterator[int]:
    """Yield where paragraphs start. A speech is one paragraph, and an export's notices are none."""
    if not speeches:
        return
    outermost = [speech for speech in speeches if speech.parent is None]
    gaps = _outside(text, outermost)
    gap_starts = [start for start, _ in gaps]
    starts = {speech.start for speech in outermost if speech.marked_by is Mark.LABEL}
    own = {speech.start for speech in outermost if speech.label is None}
    for start, _ in paragraphs_of(text, 0, len(text)):
        i = bisect_right(gap_starts, start) - 1
        if (i >= 0 and start < gaps[i][1]) or start in own:
            starts.add(start)
    yield from sorted(starts)
