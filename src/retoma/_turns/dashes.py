"""Dialogue with dashes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex

from retoma._document import Span
from retoma._turns.cues import Cues
from retoma._turns.lines import DASH, ends_sentence
from retoma._turns.speech import Mark, Speech
from retoma._turns.tags import split_speech, tag_before

_OPENING = regex.compile(rf"""(?P<dash>{DASH})\s*(?=[\p{{L}}\d.…¿¡"“«'‘(_*])""")
_AFTER_COLON = regex.compile(rf":\s+(?P<dash>{DASH})\s*(?=[\p{{Lu}}¿¡])")
_BULLETS = ("-", "–", "−")  # Lists have these as often as dialogue does.


class _Line(NamedTuple):
    """A paragraph with a dash, which may yet be an item of a list."""

    speech: Speech
    dash: str
    introduction: Span | None
    is_sentence: bool
    is_tagged: bool


def dashed(cues: Cues, paragraphs: Sequence[Span]) -> list[Speech]:
    """Return the turns of dialogue among the paragraphs."""
    runs = list(_runs(cues, paragraphs))
    # Where a text has dialogue with a dash, it does not use that dash for lists of sentences.
    of_dialogue = {run[0].dash for run in runs if any(line.is_tagged for line in run)}
    return [
        line.speech
        for run in runs
        if _is_dialogue(cues, run, run[0].dash in of_dialogue)
        for line in run
    ]


def _runs(cues: Cues, paragraphs: Sequence[Span]) -> Iterator[list[_Line]]:
    """Group the paragraphs with dashes that follow one another."""
    run: list[_Line] = []
    earliest = paragraphs[0][0] if paragraphs else 0
    for paragraph in paragraphs:
        line = _read(cues, paragraph, earliest)
        if line:
            run.append(line)
        elif run:
            yield run
            run = []
        earliest = line.speech.end if line else paragraph[0]
    if run:
        yield run


def _read(cues: Cues, paragraph: Span, earliest: int) -> _Line | None:
    text = cues.text
    opening = _OPENING.match(text, *paragraph) or _AFTER_COLON.search(text, *paragraph)
    if not opening:
        return None
    introduction = tag_before(cues, opening.start("dash"), earliest)
    is_inside = opening.start() > paragraph[0]
    if is_inside and not (introduction and cues.has_speech_verb(introduction)):
        return None
    spoken, tags = split_speech(cues, (opening.end(), paragraph[1]))
    if not spoken:
        return None
    all_tags = (introduction, *tags) if introduction else tuple(tags)
    return _Line(
        Speech(spans=tuple(spoken), marked_by=Mark.DASH, tags=all_tags),
        opening["dash"],
        introduction,
        is_sentence=ends_sentence(text, paragraph) and not text[opening.end()].islower(),
        is_tagged=any(cues.has_speech_verb((start, min(end, start + 30))) for start, end in tags),
    )


def _is_dialogue(cues: Cues, run: list[_Line], is_usual_dash: bool) -> bool:
    """Tell dialogue from a list."""
    text, introduction = cues.text, run[0].introduction
    spans = [span for line in run for span in line.speech.spans]
    talks = any(map(cues.talks, spans))
    if any(line.is_tagged and (line.is_sentence or talks) for line in run):
        return True
    asks = any(text[end - 1] in "?!" for _, end in spans)
    if 2 * sum(line.is_sentence for line in run) < len(run):
        return asks and not introduction and len(run) > 1
    if is_usual_dash or run[0].dash not in _BULLETS:
        return True
    if introduction:
        is_reported = cues.has_speech_verb(introduction)
        return (is_reported and (talks or len(run) == 1)) or (asks and not _all_ask(text, run))
    return talks


def _all_ask(text: str, run: list[_Line]) -> bool:
    return len(run) > 1 and all(text[line.speech.end - 1] == "?" for line in run)
