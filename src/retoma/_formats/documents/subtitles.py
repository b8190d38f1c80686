"""SRT and WebVTT: cues are joined into sentences and turns."""

import html
import io
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from retoma._document import Document
from retoma._formats.documents.prose import ENDS_SENTENCE, PARAGRAPH, SPACE, Prose
from retoma._formats.source import Source

_PAUSE = 2.0
"""The seconds of silence, after a sentence, that start a paragraph."""
_TAG = re.compile(r"</?[A-Za-z0-9][^<>]*>|\{\\[^{}]*\}")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s+([^<>]*)>")
_SOUND = re.compile(r"[-–—]?\s*\[[^\[\]]*\]|[♪♫\s]+")
_NEW_SPEAKER = re.compile(r"[-–—]|>>|[A-ZÀ-Ý][\w.]*(?: [A-ZÀ-Ý][\w.]*){0,2}:\s")
_ELLIPSES = ("...", "…")
_ARROW = re.compile(r"\d:\S{1,12}\s{0,9}--?>")
_TIMINGS = re.compile(r"\s*(?:\d+:)+\d+[.,]\d+\s*-->\s*(?:\d+:)+\d+[.,]\d+")
_WORD_TIME = re.compile(r"<[\d:.]+>")


class Cue(NamedTuple):
    start: float
    end: float
    lines: list[str]


class _Line(NamedTuple):
    cue: Cue
    voice: str | None
    text: str


def srt_cues(source: Source) -> list[Cue]:
    import srt

    text = "\n".join(line for _, line in source.lines())
    try:
        cues = [
            Cue(cue.start.total_seconds(), cue.end.total_seconds(), cue.content.splitlines())
            for cue in srt.parse(text)
        ]
    except (srt.SRTParseError, srt.TimestampParseError, OverflowError, ValueError) as error:
        line = text.count("\n", 0, getattr(error, "expected_start", 0)) + 1
        raise source.error(line, "damaged SRT: expected a cue's number and its times") from None
    return _all_of(source, cues)


def vtt_cues(source: Source) -> list[Cue]:
    import webvtt

    text = "\n".join(line for _, line in source.lines()).lstrip()
    try:
        captions = webvtt.from_buffer(io.StringIO(text)).captions
    except (webvtt.errors.MalformedFileError, webvtt.errors.MalformedCaptionError) as error:
        cause = error if text.startswith("WEBVTT") else "it does not start with WEBVTT"
        raise source.error(None, f"damaged WebVTT: {cause}") from None
    cues = [
        Cue(c.start_time.in_milliseconds() / 1000, c.end_time.in_milliseconds() / 1000, c.lines)
        for c in captions
    ]
    return _all_of(source, _without_rolled_lines(cues) if _WORD_TIME.search(text) else cues)


def _all_of(source: Source, cues: list[Cue]) -> list[Cue]:
    """Refuse a file with times that the library took for text, or passed over with their cue."""
    timings = [(number, line) for number, line in source.lines() if _ARROW.search(line)]
    if len(timings) > len(cues):
        first = next((number for number, line in timings if not _TIMINGS.match(line)), None)
        raise source.error(first, "damaged subtitles: the times of a cue cannot be read")
    return cues


def _without_rolled_lines(cues: list[Cue]) -> list[Cue]:
    """Automatic captions, which time each word, show each line again above the next."""
    kept, shown = [], ""
    for cue in cues:
        lines = []
        for line in cue.lines:
            if (text := _TAG.sub("", line).strip()) and text != shown:
                lines.append(line)
                shown = text
        kept.append(cue._replace(lines=lines))
    return kept


def transcript(source: Source, cues: Iterable[Cue]) -> Document:
    """Join the cues. A new speaker starts a paragraph, with the name if a voice tag gives one."""
    prose, lines = Prose(source), [line for cue in cues for line in _lines(cue)]
    # An ellipsis on both sides of a cut only says that the sentence goes on.
    for index, (before, after) in enumerate(pairwise(lines)):
        if before.text.endswith(_ELLIPSES) and after.text.startswith(_ELLIPSES):
            lines[index] = before._replace(text=lines[index].text.rstrip(".…"))
            lines[index + 1] = after._replace(text=after.text.lstrip(".…"))
    previous: _Line | None = None
    speaker = None
    for line in lines:
        prose.times = (line.cue.start, line.cue.end)
        prose.separate(SPACE)
        has_ended = previous is not None and bool(ENDS_SENTENCE.search(previous.text))
        if line.voice and line.voice != speaker:
            speaker = line.voice
            prose.begin_speech(speaker)
        elif not line.voice and (_NEW_SPEAKER.match(line.text) or (speaker and has_ended)):
            speaker = None
            prose.end_speech()
        elif previous and has_ended and line.cue.start - previous.cue.end >= _PAUSE:
            prose.separate(PARAGRAPH)
        prose.add(line.text)
        previous = line
    return prose.document()


def _lines(cue: Cue) -> Iterator[_Line]:
    """Yield the words of each voice on each line, less markup and the names of sounds."""
    voice = None
    for line in cue.lines:
        for index, piece in enumerate(_VOICE.split(line)):
            if index % 2:
                voice = " ".join(html.unescape(piece).split())
                continue
            text = html.unescape(_TAG.sub("", piece)).strip()
            if text and not _SOUND.fullmatch(text):
                yield _Line(cue, voice, text)
