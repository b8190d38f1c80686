"""Grow a text from the pieces that a reader finds, and note where in the file each came from."""

import io
import re
from dataclasses import replace

from retoma._document import Document, Passage, Utterance
from retoma._formats.faults import name_of
from retoma._formats.losses import warn
from retoma._formats.source import Source

SPACE, LINE, PARAGRAPH = " ", "\n", "\n\n"
ENDS_SENTENCE = re.compile(r"[.!?…:][\"'»”’)\]]*$")

_GAPS = ("", SPACE, LINE, PARAGRAPH)
_SPACES = re.compile(r"[\s\x00-\x1f]+")
_INVISIBLE = re.compile("[\u00ad\u200b\ufeff\ud800-\udfff]")
_NOWHERE = Passage(start=0, end=0)


class Prose:
    """Runs of white space become one space, and no gap stands at either end of the text."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.page: int | None = None
        self.times: tuple[float, float] | tuple[None, None] = (None, None)
        self._text = io.StringIO()
        self._gap = ""
        self._fixed_gap: str | None = None
        self._passages: list[Passage] = []
        self._heading: str | None = None
        self._heading_start: int | None = None
        """While a heading is being added, the index of its first passage."""
        self._speaker: Utterance | None = None
        """Who speaks, with the speech still empty."""
        self._utterances: list[Utterance] = []

    def __len__(self) -> int:
        return self._text.tell()

    def separate(self, gap: str) -> None:
        """Put at least this gap before the next text."""
        self._gap = max(self._gap, gap, key=_GAPS.index)

    def join_next(self) -> None:
        """Let the next text go on with the last word, whatever spaces come between."""
        self._fixed_gap = ""

    def break_line(self) -> None:
        """Two breaks in a row make a paragraph, as they do on screen."""
        self.separate(PARAGRAPH if self._gap == LINE else LINE)

    def add(self, text: str) -> None:
        text = _SPACES.sub(SPACE, _INVISIBLE.sub("", text))
        if text.startswith(SPACE):
            self.separate(SPACE)
        if not (words := text.strip()):
            return
        if len(self):
            self._text.write(self._gap if self._fixed_gap is None else self._fixed_gap)
        self._fixed_gap = None
        start, self._gap = len(self), SPACE if text.endswith(SPACE) else ""
        self._text.write(words)
        self.source.check_size(None, len(self))
        self._note_place(start)
        if self._speaker:
            self._note_speech(self._speaker, start)

    def _note_place(self, start: int) -> None:
        start_time, end_time = self.times
        passage = Passage(
            start=start,
            end=len(self),
            page=self.page,
            heading=self._heading,
            start_time=start_time,
            end_time=end_time,
        )
        opens_heading = self._heading_start == len(self._passages)
        if self._passages and not opens_heading and _place(self._passages[-1]) == _place(passage):
            passage = replace(passage, start=self._passages.pop().start)
        self._passages.append(passage)

    def _note_speech(self, speaker: Utterance, start: int) -> None:
        if speaker.speech[1]:
            start = self._utterances.pop().speech[0]
        self._speaker = speaker._replace(speech=(start, len(self)))
        self._utterances.append(self._speaker)

    def begin_heading(self) -> None:
        self.separate(PARAGRAPH)
        self._heading_start = len(self._passages)

    def end_heading(self) -> None:
        first, self._heading_start = self._heading_start, None
        self.separate(PARAGRAPH)
        if first is not None and (own := self._passages[first:]):
            self._text.seek(own[0].start)
            self._heading = _SPACES.sub(SPACE, self._text.read())
            self._passages[first:] = [replace(passage, heading=self._heading) for passage in own]

    def begin_speech(self, speaker: str) -> None:
        """Start a line with the speaker's name, as a transcript has it."""
        self.end_speech()
        if name := _SPACES.sub(SPACE, _INVISIBLE.sub("", speaker)).strip(" .:—–-"):
            self.add(name)
            label = (len(self) - len(name), len(self))
            self.add(":")
            self._fixed_gap = SPACE
            self._speaker = Utterance((0, 0), name, label)

    def end_speech(self) -> None:
        self._speaker = self._fixed_gap = None
        self.separate(PARAGRAPH)

    def document(self) -> Document:
        if not len(self):
            warn(f"{name_of(self.source.path)}: holds no prose")
        return Document(
            text=self._text.getvalue(),
            id=self.source.id,
            passages=tuple(passage for passage in self._passages if _place(passage) != _NOWHERE),
            _utterances=tuple(self._utterances),
        )


def _place(passage: Passage) -> Passage:
    return replace(passage, start=0, end=0)
