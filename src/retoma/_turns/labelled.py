"""Turns that have a speaker's label, and what an export or a transcript has besides."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

import regex

from retoma._document import Span
from retoma._languages.speakers import NOTICES, PLACEHOLDERS, SECTIONS
from retoma._turns.cast import speakers_labels
from retoma._turns.cues import Cues
from retoma._turns.labels import EXPORT_STAMP, STAMP, Label, Style, possible_labels
from retoma._turns.lines import DASH, has_blank_line, lines_of, trimmed, without
from retoma._turns.names import naming, speaker_keys
from retoma._turns.speech import Mark, Speech

_HEADING = regex.compile(
    rf"""\#{{1,6}}\ .* | [-*_=]{{3,}}
    | (?=\p{{Lu}})(?i:(?-x:{SECTIONS}))
      (?:\ (?:[IVXL]+|\d+|(?i:[úu]nic[oa]|[úu]ltim[oa]|primeir[oa]|segund[oa]))\b.{{0,60}})?\.?""",
    regex.VERBOSE,
)
_EXPORTED = regex.compile(EXPORT_STAMP, regex.VERBOSE)
_PLACEHOLDER = regex.compile(
    rf"(?<!\S)\u200e?(?:{PLACEHOLDERS})", regex.IGNORECASE | regex.MULTILINE
)
_NOTICE = regex.compile(NOTICES, regex.IGNORECASE)
_TIME = regex.compile(rf"(?=[\[(]){STAMP}|(?<![^\n]){STAMP}(?=\ *\r?$)", regex.VERBOSE | regex.M)
_DIRECTION = regex.compile(
    r"""(?<=[.!?…:—–\n-]\s{0,4}|\n) [(\[] (?P<words>[^()\[\]\d]{1,400}) [)\]]\.?
    (?=\ *(?:[\r\n]|$|[^\p{Ll}\s,;]))""",
    regex.VERBOSE,
)
_OPENING_DIRECTION = regex.compile(r"[(\[](?P<words>[^()\[\]\d]{1,400})[)\]][.:]?")
_OPENING_DASH = regex.compile(rf"{DASH}\s+")
_FEW_TURNS = 4
_LONGEST_PREAMBLE = 1000  # Characters.
_LEFT_TO_RIGHT = "\u200e"  # An iPhone puts this mark before what no person wrote.


def labelled(cues: Cues) -> list[Speech]:
    """Return the turns whose speakers the text names in labels."""
    text = cues.text
    lines = lines_of(text, 0, len(text))
    labels = speakers_labels(cues, possible_labels(text, lines))
    if not labels:
        return []
    is_export = labels[0].style is Style.EXPORT
    stops = _stops(text, lines, labels)
    holes = machine_text(text)
    namings = [naming(text, label) for label in labels]
    keys = speaker_keys(text, namings, are_exact=is_export)
    speeches = []
    for label, names, key in zip(labels, namings, keys, strict=True):
        start, end = trimmed(text, label.span[1], stops[bisect_left(stops, label.span[1])])
        tags = [names.direction] if names.direction else []
        if not is_export and (direction := _OPENING_DIRECTION.match(text, start, end)):
            tags.append(direction.span("words"))
            start, end = trimmed(text, direction.end(), end)
        if not is_export and (dash := _OPENING_DASH.match(text, start, end)):
            start = dash.end()
        inside = holes[bisect_left(holes, (label.span[0], 0)) : bisect_left(holes, (end, 0))]
        if not is_export:
            inside = sorted(inside + [d.span() for d in _DIRECTION.finditer(text, start, end)])
        if spans := without(text, (start, end), inside):
            speeches.append(
                Speech(
                    spans=tuple(spans),
                    marked_by=Mark.LABEL,
                    label=names.name,
                    alias=names.alias,
                    speaker=key,
                    tags=tuple(tags),
                )
            )
    return speeches


def _stops(text: str, lines: Sequence[Span], labels: Sequence[Label]) -> list[int]:
    """Return the places that no turn runs over, in order."""
    stops = [label.span[0] for label in labels] + [len(text)]
    if labels[0].style is Style.EXPORT:
        return sorted(stops + [line[0] for line in lines if _EXPORTED.match(text, *line)])
    stops += [line[0] for line in lines if _HEADING.fullmatch(text, *line)]
    after_blank = {b[0] for a, b in pairwise(lines) if has_blank_line(text, a[1], b[0])}
    # Where no blank lines part the turns, one ends the conversation.
    is_compact = 2 * sum(label.span[0] in after_blank for label in labels[1:]) < len(labels) - 1
    # So does one where prose quotes a few turns.
    is_quoted = len(labels) <= _FEW_TURNS and labels[0].span[0] > _LONGEST_PREAMBLE
    if (
        (is_compact or is_quoted)
        and labels[0].style in (Style.COLON, Style.DASH)
        and not labels[0].has_time
    ):
        starts = {label.span[1] for label in labels}
        stops += [b[0] for a, b in pairwise(lines) if b[0] in after_blank and a[1] not in starts]
    return sorted(stops)


def machine_text(text: str) -> list[Span]:
    """Return, by start, what a program wrote: notices, times, placeholders. They may overlap."""
    found = [match.span() for match in _TIME.finditer(text)]
    for start, end in lines_of(text, 0, len(text)):
        stamp = _EXPORTED.match(text, start, end)
        if not stamp and ":" not in text[start : start + 80] and text[start] != "<":
            continue
        placeholders = [trimmed(text, *p.span()) for p in _PLACEHOLDER.finditer(text, start, end)]
        name, colon, message = text[stamp.end() : end].partition(":") if stamp else ("", "", "")
        is_empty = bool(placeholders) and placeholders[0] == trimmed(text, end - len(message), end)
        is_notice = not colon or _NOTICE.search(name) or message.lstrip(" ")[:1] == _LEFT_TO_RIGHT
        found += [(start, end)] if stamp and (is_empty or is_notice) else placeholders
    return sorted(found)
