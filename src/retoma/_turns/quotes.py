"""Speech in quotation marks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import regex

from retoma._document import Span
from retoma._languages.speech import OF_CLAUSES, WORKS
from retoma._turns.cues import Cues
from retoma._turns.lines import ends_sentence, trimmed
from retoma._turns.speech import Mark, Speech
from retoma._turns.tags import split_speech, tag_after, tag_before

_FAMILIES = tuple(
    regex.compile(marks) for marks in ("""["“”„]|``|''""", "[«»]", "(?<!')['‘’](?!')", "[‹›]")
)
_SINGLE = "'‘’"
_OPENERS, _CLOSERS = ("“", "„", "«", "‘", "‹", "``"), ("”", "»", "’", "›", "''")
_BEFORE_OPENER = "([{—–-:*_“«‘"
_BETWEEN_PARTS = regex.compile(r"[\s,.:;—–-]*")
_LONGEST_RUN = 4000  # Characters from an opening mark to a closing one in another paragraph.
_LONG_PARAGRAPH = 150  # Characters. The turns of a dialogue are shorter on average.
_DEEPEST = 3
_REACH = 30  # Characters before a quotation that say whether it is a title.
_REACH_OF_STOP = 3  # Characters from the full stop of a tag to the next quotation.
_CLAUSE_WORDS = 6  # So many words are a clause, with no other sign of one.
_PERSONAL_WORDS = 3  # So many are enough with a common verb, or the first or second person.
_SHORT_WORD = 3  # In a title, longer words have capitals.


class _Quotation(NamedTuple):
    outer: Span
    pieces: tuple[Span, ...]
    """What the marks enclose. A new piece starts where a paragraph repeats the opening mark."""
    paragraph: Span
    """From the start of its first paragraph to the end of its last."""


@dataclass
class _Open:
    """A quotation that is not closed yet: its opening marks, each with its paragraph's index."""

    marks: list[tuple[Span, int]] = field(default_factory=list)


def quoted(cues: Cues, paragraphs: Sequence[Span]) -> list[Speech]:
    """Return the quotations that could be speech, by start. Any two are nested or apart."""
    found = [q for family in _FAMILIES for q in _paired(cues.text, paragraphs, family)]
    found.sort(key=lambda quotation: (quotation.outer[0], -quotation.outer[1]))
    earliest = paragraphs[0][0] if paragraphs else 0
    return _speeches(cues, found, earliest, _DEEPEST)


def _opens(text: str, mark: Span, paragraph: Span, is_open: bool) -> bool | None:
    """Say whether a mark opens or closes. An apostrophe does neither."""
    written = text[mark[0] : mark[1]]
    before = text[mark[0] - 1] if mark[0] > paragraph[0] else " "
    after = text[mark[1]] if mark[1] < paragraph[1] else " "
    if written in _SINGLE and before.isalnum() and after.isalnum():
        return None
    if mark[0] == paragraph[0] and mark[1] < paragraph[1]:
        return True
    if written in "«»":
        return written == "«"
    if before.isspace() and not after.isspace() and after not in ",.;:)":
        return None if written == "’" else True
    if before in _BEFORE_OPENER and after.isalnum():
        return True
    if not before.isspace() and not after.isalnum():
        return False
    if written in _OPENERS or written in _CLOSERS:
        return written in _OPENERS
    return None if written in _SINGLE else not is_open


def _paired(
    text: str, paragraphs: Sequence[Span], family: regex.Pattern[str]
) -> Iterator[_Quotation]:
    stack: list[_Open] = []
    for i, paragraph in enumerate(paragraphs):
        for match in family.finditer(text, *paragraph):
            mark = match.span()
            last_mark, last = stack[-1].marks[-1] if stack else (mark, i)
            opens = _opens(text, mark, paragraph, bool(stack) and last == i)
            if opens is None:
                continue
            if opens and mark[0] == paragraph[0] and last == i - 1:
                stack[-1].marks.append((mark, i))
                continue
            is_far = match[0] in _SINGLE or mark[0] - last_mark[0] > _LONGEST_RUN
            if (last < i and (opens or is_far)) or (opens and len(stack) == _DEEPEST):
                yield from _unclosed(text, paragraphs, stack)
                stack = []
            if opens:
                stack.append(_Open([(mark, i)]))
            elif stack:
                yield _closed(paragraphs, stack.pop(), mark, i)
    yield from _unclosed(text, paragraphs, stack)


def _closed(paragraphs: Sequence[Span], opened: _Open, closer: Span, last: int) -> _Quotation:
    first_mark, first = opened.marks[0]
    ends = [paragraphs[i - 1][1] for _, i in opened.marks[1:]] + [closer[0]]
    pieces = tuple((mark[1], end) for (mark, _), end in zip(opened.marks, ends, strict=True))
    return _Quotation(
        (first_mark[0], closer[1]), pieces, (paragraphs[first][0], paragraphs[last][1])
    )


def _unclosed(text: str, paragraphs: Sequence[Span], stack: list[_Open]) -> Iterator[_Quotation]:
    """End with its paragraph each quotation that begins as a sentence does."""
    for opened in stack:
        if _is_monologue(text, paragraphs, opened):
            last = opened.marks[-1][1]
            end = paragraphs[last][1]
            yield _closed(paragraphs, opened, (end, end), last)
            continue
        for (start, inside), i in opened.marks:
            end = paragraphs[i][1]
            is_capital = text[inside : min(inside + 2, end)].strip()[:1].isupper()
            is_introduced = start == paragraphs[i][0] or ":" in text[max(start - 2, 0) : start]
            if is_introduced or (is_capital and text[start] not in _SINGLE):
                yield _Quotation((start, end), ((inside, end),), paragraphs[i])


def _is_monologue(text: str, paragraphs: Sequence[Span], opened: _Open) -> bool:
    """Tell a letter whose paragraphs each open with a mark from a dialogue that is written so."""
    spans = [paragraphs[i] for _, i in opened.marks]
    is_long = sum(end - start for start, end in spans) >= _LONG_PARAGRAPH * len(spans)
    return len(spans) > 1 and (is_long or text[spans[0][1] - 1] == ",")


def _speeches(cues: Cues, found: list[_Quotation], earliest: int, depth: int) -> list[Speech]:
    """Read the outermost quotations, and then those inside each."""
    outermost: list[tuple[_Quotation, list[_Quotation]]] = []
    for quotation in found:
        if not outermost or quotation.outer[0] >= outermost[-1][0].outer[1]:
            outermost.append((quotation, []))
        elif quotation.outer[1] <= outermost[-1][0].outer[1] and depth > 1:
            outermost[-1][1].append(quotation)
    groups: list[list[Speech]] = []  # The parts of each speech.
    inner: list[Speech] = []
    waiting_tag: Span | None = None
    for i, (quotation, inside) in enumerate(outermost):
        following = outermost[i + 1][0].outer[0] if i + 1 < len(outermost) else len(cues.text)
        goes_on = waiting_tag is not None and _is_next(cues.text, waiting_tag, quotation)
        after_full_stop = "." in cues.text[earliest : quotation.outer[0]][-_REACH_OF_STOP:]
        speech, waiting_tag = _read(cues, quotation, earliest, following, goes_on)
        has_own_speaker = after_full_stop and waiting_tag is not None
        if speech and goes_on and not has_own_speaker:
            groups[-1].append(speech)
        elif speech:
            groups.append([speech])
        inner += _speeches(cues, inside, quotation.pieces[0][0], depth - 1)
        earliest = quotation.outer[1]
    return sorted([*map(_joined, groups), *inner], key=lambda speech: speech.start)


def _is_next(text: str, tag: Span, quotation: _Quotation) -> bool:
    """Say whether only a tag parts a quotation from the last: `"Sim", disse ela, "vou."`"""
    in_paragraph = quotation.paragraph[0] <= tag[0]
    return in_paragraph and bool(_BETWEEN_PARTS.fullmatch(text, tag[1], quotation.outer[0]))


def _joined(parts: list[Speech]) -> Speech:
    spans = tuple(span for part in parts for span in part.spans)
    return replace(parts[0], spans=spans, tags=tuple(tag for part in parts for tag in part.tags))


def _read(
    cues: Cues, quotation: _Quotation, earliest: int, following: int, goes_on: bool
) -> tuple[Speech | None, Span | None]:
    """Return a quotation as speech, if it could be that, and the tag that follows it."""
    text, (start, end) = cues.text, quotation.outer
    parts = [
        split_speech(cues, trimmed(text, *piece, "—–"), in_quotes=True)
        for piece in quotation.pieces
    ]
    spans = tuple(span for part in parts for span in part.spoken)
    if not spans:
        return None, None
    before = None if goes_on else tag_before(cues, start, earliest)
    after = tag_after(cues, end, min(following, quotation.paragraph[1]))
    if after and not _is_set_apart(text, spans[-1], after):
        after = None
    inside = [tag for part in parts for tag in part.tags]
    lead = trimmed(text, max(quotation.paragraph[0], start - _REACH), start, "—–-")
    opens_sentence = lead[0] == lead[1] or ends_sentence(text, lead)
    is_reported = bool(
        inside or (before and cues.has_speech_verb(before)) or (after and opens_sentence)
    )
    if not (goes_on or is_reported or _is_clause(cues, spans[0], lead, opens_sentence)):
        return None, None
    tags = tuple(tag for tag in (before, *inside, after) if tag)
    return Speech(spans=spans, marked_by=Mark.QUOTE, tags=tags), after


def _is_set_apart(text: str, spoken: Span, tag: Span) -> bool:
    """Tell `"Sim", diz ela` from `"Amor" conta a história` and from `"Sim." Rui disse que não`."""
    between = text[spoken[1] - 1 : tag[0]]
    if text[tag[0]].isupper():
        return any(mark in between for mark in ",—–?!")
    return any(mark in between[1:] for mark in ",—–-") or between[0] in ".!?…"


def _is_clause(cues: Cues, span: Span, lead: Span, opens_sentence: bool) -> bool:
    """Tell a quotation with no tag from a title, a term or scare quotes."""
    words = cues.written(span)
    if not words or (not opens_sentence and not WORKS.isdisjoint(cues.words(lead)[-2:])):
        return False
    if opens_sentence and ends_sentence(cues.text, span):
        return True
    long_words = [word for word in words[1:] if len(word) > _SHORT_WORD]
    if long_words and all(word.istitle() for word in long_words) and not opens_sentence:
        return False
    if len(words) >= _PERSONAL_WORDS or opens_sentence:
        has_verb = len(words) >= _PERSONAL_WORDS and not OF_CLAUSES.isdisjoint(cues.words(span))
        return len(words) >= _CLAUSE_WORDS or has_verb or cues.talks(span)
    return cues.text[span[1] - 1] in "?!"
