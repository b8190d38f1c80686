"""Tell speech from the narration that introduces, interrupts or follows it: `disse ela`."""

from typing import NamedTuple

import regex

from retoma._document import Span
from retoma._languages import abbreviations, speech
from retoma._turns.cues import Cues
from retoma._turns.lines import DASH, trimmed

# A hyphen is a dash only with a space or punctuation before it.
_INNER_DASH = r"(?:[—–―‒─]|--+|(?<=[\s.,!?…])-(?!\d))"
_DASH = regex.compile(_INNER_DASH)
_PAUSE = regex.compile(r"(?:(?<=[!?…]|\.\.)|,)\s+(?=\p{Ll})")
_FULL_STOP = (
    rf"(?:(?<!\b(?:\p{{Lu}}|(?i:{abbreviations.TITLES})))\.|[!?…])(?=\s+[^\p{{Ll}}\s]|\s*$)"
)
_SENTENCE_END = regex.compile(_FULL_STOP)
_CLAUSE_END = regex.compile(rf"{_FULL_STOP}|[,;:]|{_INNER_DASH}")
_CLAUSE_START = regex.compile(rf"""(?r){_FULL_STOP}["”»]?|[”»]|\n\s*\n|^{DASH}|\s{DASH}\s""")
_CLITICS = frozenset(["lhe", "lhes", "me", "nos", "le"])
_ADVERB = regex.compile(r"\p{Ll}{3,}mente")
_DASHES = "—–―‒─-"
_STOPS = ".!?…"
_LONGEST_TAG = 300
_OPENING = 40  # Characters that hold the first words of a tag.
_SUBJECT_WORDS = 3  # How many words may come before the verb: `o velho Rui disse`.
_UNFINISHED_WORDS = 3  # A speech as short as this goes on after its tag: `Mas, disse ele, …`


class Parts(NamedTuple):
    spoken: list[Span]
    tags: list[Span]


def split_speech(cues: Cues, span: Span, *, in_quotes: bool = False) -> Parts:
    """Split what follows an opening dash or quote into speech and narration."""
    dashed = _at_dashes(cues, span, in_quotes)
    paused = [_at_pauses(cues, piece, in_quotes) for piece in dashed.spoken]
    spoken = [piece for parts in paused for piece in parts.spoken]
    tags = sorted(dashed.tags + [tag for parts in paused for tag in parts.tags])
    return Parts(_with_words(cues.text, spoken), _with_words(cues.text, tags))


def tag_before(cues: Cues, start: int, earliest: int) -> Span | None:
    """Return the clause that ends in a colon before `start`."""
    text = cues.text
    first, end = trimmed(text, max(earliest, start - _LONGEST_TAG), start, _DASHES)
    if first == end:
        return None
    is_introduction = text[end - 1] == ":" or (
        cues.language == "en" and text[end - 1] == "," and cues.has_speech_verb((first, end))
    )
    if not is_introduction:
        return None
    boundary = _CLAUSE_START.search(text, first, end - 1)
    if boundary:
        first = boundary.end()
    elif first > earliest and text[first - 1].isalnum():  # The limit fell inside a word.
        first = max(first, text.find(" ", first, end))
    first, end = trimmed(text, first, end - 1, ",")
    return (first, end) if first < end else None


def tag_after(cues: Cues, start: int, latest: int) -> Span | None:
    """Return the tag that follows a closing quote: `, disse ela`."""
    text = cues.text
    start, latest = trimmed(text, start, min(latest, start + _LONGEST_TAG), "," + _DASHES)
    if start == latest or not _reports(cues, (start, latest)):
        return None
    return trimmed(text, start, _sentence_end(text, start, latest), ",:." + _DASHES)


def _with_words(text: str, spans: list[Span]) -> list[Span]:
    """Trim the spans of the punctuation that only parts them, and drop the empty ones."""
    kept = []
    for start, end in spans:
        while (start < end and text[start] in ",;:") or text[start : start + 2] == ". ":
            start += 1
        start, end = trimmed(text, min(start, end), end, ",")
        end = trimmed(text, start, end, _DASHES)[1]
        if start < end and text[start:end] != ".":
            kept.append((start, end))
    return kept


def _sentence_end(text: str, start: int, latest: int) -> int:
    stop = _SENTENCE_END.search(text, start, latest)
    return stop.start() if stop else latest


def _opening(cues: Cues, span: Span) -> list[str]:
    """Return the first words as written, less an adverb or a clitic: `lhe disse ela`."""
    words = cues.written((span[0], min(span[1], span[0] + _OPENING)))
    leads_to_verb = words and (words[0] in _CLITICS or _ADVERB.fullmatch(words[0]))
    return words[1:] if leads_to_verb else words


def _reports(cues: Cues, span: Span) -> bool:
    """Say whether a span opens as a tag does: `disse ela`, `ela disse`, `segundo Ana`."""
    words = _opening(cues, span)
    if not words or not cues.text[span[0]].isalpha():
        return False
    if cues.is_speech_verb(words[0].lower()) or words[0] in speech.SOURCES:
        return True
    has_subject = words[0].istitle() or words[0] in ("ele", "ela", "eu", "he", "she", "they")
    return has_subject and any(map(cues.is_speech_verb, words[1:_SUBJECT_WORDS]))


def _at_dashes(cues: Cues, span: Span, in_quotes: bool) -> Parts:
    text, (start, end) = cues.text, span
    dashes = [dash.span() for dash in _DASH.finditer(text, start, end)]
    parts, i, in_pause = Parts([], []), 0, False
    while i < len(dashes):
        closing = dashes[i + 1] if i + 1 < len(dashes) else (end, end)
        before, after = trimmed(text, start, dashes[i][0]), trimmed(text, dashes[i][1], closing[0])
        if before[0] == before[1]:
            i += 1
            continue
        # A dash that closes a pause leads back into the sentence: `O Rui — o meu primo — chegou.`
        closes_pause = in_pause and text[before[1] - 1] not in _STOPS and not _reports(cues, after)
        if closes_pause or not _is_narration(cues, before, after, in_quotes):
            i, in_pause = i + 1, not closes_pause
            continue
        parts.spoken.append(before)
        tag_end = _sentence_end(text, *after) if closing[0] == end else after[1]
        parts.tags.append(trimmed(text, after[0], tag_end, ".,;:"))
        start, i, in_pause = closing[1], i + 2, False
    parts.spoken.append((start, end))
    return parts


def _is_narration(cues: Cues, before: Span, after: Span, in_quotes: bool) -> bool:
    """Say whether a dash leads out of the speech. It may also be a pause within it."""
    words = _opening(cues, after)
    if not words:
        return False
    if in_quotes:
        return words[0].islower() and cues.is_speech_verb(words[0])
    if words[0].islower() and (cues.is_past(words[0]) or _reports(cues, after)):
        return True
    if cues.text[before[1] - 1] not in _STOPS:
        return _reports(cues, after)
    sentence = (after[0], min(_sentence_end(cues.text, *after) + 1, after[1]))
    return _reports(cues, after) or not cues.talks(sentence) or _narrates(cues, after)


def _narrates(cues: Cues, span: Span) -> bool:
    """Say whether a sentence opens with a deed: `E saiu`, `Ela olhou para mim`."""
    end = _sentence_end(cues.text, span[0], min(span[1], span[0] + _LONGEST_TAG))
    words = cues.words((span[0], end))[:_SUBJECT_WORDS]
    return cues.text[end : end + 1] not in ("?", "!") and any(map(cues.is_past, words))


def _at_pauses(cues: Cues, span: Span, in_quotes: bool) -> Parts:
    """Find the tags that no dash sets apart: `Eu não vou, disse ela.`"""
    text, (start, end) = cues.text, span
    parts = Parts([], [])
    for pause in _PAUSE.finditer(text, start, end):
        rest, after_comma = (pause.end(), end), pause[0][0] == ","
        if pause.start() <= start or not _opens_tag(cues, rest, in_quotes, after_comma):
            continue
        spoken = (start, pause.start())
        is_unfinished = after_comma and len(cues.words(spoken)) <= _UNFINISHED_WORDS
        tag_end, start = _end_of_tag(cues, rest, is_unfinished)
        parts.spoken.append(spoken)
        parts.tags.append((pause.end(), tag_end))
    parts.spoken.append((start, end))
    return parts


def _opens_tag(cues: Cues, span: Span, in_quotes: bool, after_comma: bool) -> bool:
    stop = _CLAUSE_END.search(cues.text, span[0], min(span[1], span[0] + _OPENING))
    verb, *rest = _opening(cues, (span[0], stop.start() if stop else span[1])) or [""]
    rest = [word for word in rest if word not in _CLITICS]
    has_subject = bool(rest) and (rest[0] in speech.SUBJECTS or rest[0][0].isupper())
    if cues.modern(verb) in speech.REPORTED[cues.language]:
        if not rest:  # With a colon, the speaker is quoting somebody.
            return not (stop and stop[0] == ":" and in_quotes)
        return has_subject or not (in_quotes or rest[0] in speech.COMPLEMENTS)
    if cues.modern(verb) in speech.MAY_HAVE_REPORTED[cues.language]:
        return has_subject or not (rest or in_quotes)
    # After a comma, a verb in the present may be an order: `Vem, diz a verdade`.
    return has_subject and cues.is_speech_verb(verb) and not (after_comma or in_quotes)


def _end_of_tag(cues: Cues, span: Span, is_unfinished: bool) -> tuple[int, int]:
    """Return where a tag with no dashes ends, and where the speech goes on."""
    text, end = cues.text, span[1]
    for stop in _CLAUSE_END.finditer(text, span[0], end):
        rest = trimmed(text, stop.end(), end, _DASHES)
        if stop[0] == "," and not _resumes(cues, rest, is_unfinished):
            continue
        adds_deed = stop[0] == ";" and text.startswith("e ", rest[0])
        narrates = adds_deed or (stop[0] in _STOPS and _narrates(cues, rest))
        is_over = narrates and not cues.talks(rest)
        return stop.start(), end if is_over else rest[0]
    return end, end


def _resumes(cues: Cues, rest: Span, is_unfinished: bool) -> bool:
    """Say whether speech goes on after a comma in a tag."""
    first, *_ = _opening(cues, rest) or [""]
    if first.endswith("ndo") and first != "quando":
        return False
    latest = min(rest[1], rest[0] + _LONGEST_TAG)
    stop = _CLAUSE_END.search(cues.text, rest[0], latest)
    clause = (rest[0], stop.end() if stop else latest)
    if first in speech.MANNER and first != "a":
        return cues.text[clause[1] - 1] in "?!"
    is_one_word = len(cues.words(clause)) == 1  # `disse ela, triste.`
    return cues.talks(clause) or first in ("mas", "porque") or (is_unfinished and not is_one_word)
