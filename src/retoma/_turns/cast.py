"""Tell speakers' labels from fields, headings and prose, which can have the same shapes."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import regex

from retoma._document import Span
from retoma._languages.speakers import (
    ABSTRACT_ENDINGS,
    ALSO_SPEAKERS,
    FIELDS,
    GIVEN_NAMES,
    PARTICLES,
    ROLES,
)
from retoma._turns.cues import Cues
from retoma._turns.labels import PHONE, Label, Style
from retoma._turns.lines import ends_sentence, lines_of
from retoma._turns.names import name_words, without_titles

_PHONE = regex.compile(PHONE)
_NUMERAL = regex.compile(r"[ivx]+|\d+")
_PARTICLE = regex.compile(PARTICLES)
_AFTER_CHAPTER = regex.compile(
    r"(?<=^[ \t]*(?:cap[íi]tulo|chapter|parte|livro)[ \t]+[\w.]{1,20}\s{1,12})", regex.I | regex.M
)
_MANY_HEADINGS, _DISTINCT_SHARE = 8, 0.8
"""Speakers come back. So many lone lines that nearly all differ are headings."""
_ARTICLES = ("o", "a")
_REACH = 600  # Characters of a turn that are read to judge its label.
_FARTHEST_REPLY = 4000  # Characters from one label to the next.
_FARTHEST_CUE = 1500  # The same for a name alone on its line, which is so like a heading.


@dataclass(frozen=True, kw_only=True)
class _Line:
    """A possible label, with what speaks for it and against it."""

    label: Label
    key: str
    case: str
    is_person: bool
    """The name is a given name, a role or a telephone number, or has a title."""
    is_full_name: bool
    ends_line: bool
    is_subtitle: bool
    """What follows is in lower case, though the name is no given name or role."""
    talks: bool
    has_first_person: bool
    asks: bool
    is_sentence: bool
    is_value: bool
    """What follows could fill in a form: a name, a number."""


def speakers_labels(cues: Cues, labels: Sequence[Label]) -> list[Label]:
    """Return those of the possible labels that have a speaker."""
    exported = [label for label in labels if label.style is Style.EXPORT]
    if exported:  # Any other line is part of a message.
        return [label for label in exported if label.name[0] < label.name[1]]
    kept = [label for label in labels if label.style is Style.OFFICIAL]
    by_style = defaultdict(list)
    ends = [label.span[0] for label in labels[1:]] + [len(cues.text)]
    for label, end in zip(labels, ends, strict=False):
        if label.style is not Style.OFFICIAL and (line := _read(cues, label, end)):
            by_style[label.style].append(line)
    accepted = {style: _accepted(lines) for style, lines in by_style.items()}
    cast = {line.key for lines in accepted.values() for line in lines}
    most = max([len(kept), *map(len, accepted.values())])
    for style, lines in by_style.items():
        own = accepted[style]
        if len(own) < min(most, 2):  # A stray line inside a conversation of another style.
            own = []
        if style is not Style.ALONE or own:
            keys = cast if own else cast - {line.key for line in accepted[style]}
            kept += [line.label for line in lines if line.key in keys]
        else:
            kept += [line.label for line in lines if line.key in cast and line.case == "upper"]
    return sorted(kept, key=lambda label: label.span)


def _read(cues: Cues, label: Label, end: int) -> _Line | None:
    """Describe a possible label, unless its words rule it out."""
    text = cues.text
    if label.style is Style.ALONE and _AFTER_CHAPTER.match(text, label.span[0]):
        return None  # A chapter's title.
    written = text[slice(*label.name)]
    all_words = name_words(written)
    words = without_titles(all_words)
    lines = lines_of(text, label.span[1], min(end, label.span[1] + _REACH))
    if not lines or not words:
        return None
    if text[lines[0][0]] == "(" and text[lines[0][1] - 1] == ")" and lines[1:]:
        del lines[0]  # A stage direction.
    said = lines[0]
    has_title = len(words) < len(all_words) and all_words[0] not in _ARTICLES
    is_phone = bool(_PHONE.fullmatch(written))
    is_person = has_title or is_phone or words[0] in GIVEN_NAMES or _is_role(words)
    talks = cues.talks(said)
    is_exempt = is_phone or (talks and len(words) == 1 and words[0] in ALSO_SPEAKERS)
    if not is_exempt and not _may_name(cues, label, words, is_person):
        return None
    case = "upper" if written.isupper() else "lower" if written.islower() else "title"
    if label.style is Style.ALONE and not (label.has_time or case == "upper" or is_person):
        return None
    ends_line = "\n" in text[label.span[1] : said[0]]
    if case == "lower" and ends_line and not (is_person or label.has_time):
        return None
    return _Line(
        label=label,
        key=" ".join(words),
        case=case,
        is_person=is_person,
        is_full_name=_is_full_name(words),
        ends_line=ends_line,
        is_subtitle=text[said[0]].islower() and not (words[0] in GIVEN_NAMES or _is_role(words)),
        talks=talks and not (label.style is Style.ALONE and text[slice(*said)].isupper()),
        has_first_person=cues.has_first_person(said),
        asks=text[said[1] - 1] == "?",
        is_sentence=ends_sentence(text, said),
        is_value=not talks and _is_value(cues, said),
    )


def _is_full_name(words: list[str]) -> bool:
    if len(words) < 2 or words[-1] in FIELDS:
        return False
    return all(len(word) > 1 and not _PARTICLE.fullmatch(word) for word in words[:2])


def _is_role(words: list[str]) -> bool:
    """Match `Entrevistador` and `Falante 2`, but not `Presidente da República`."""
    return words[0] in ROLES and (len(words) <= 2 and (len(words[0]) > 2 or len(words) == 1))


def _may_name(cues: Cues, label: Label, words: list[str], is_person: bool) -> bool:
    written = cues.written(label.name)
    is_letter = len(words) == 1 and len(words[0]) == 1
    if is_letter:
        return label.style is Style.COLON or words[0] in "pre"
    if len(written) > 1 and any(cues.is_speech_verb(word) for word in written if word.islower()):
        return False
    if len(written) == 2 and written[0].istitle() and written[1].islower():
        return is_person and words[-1] in GIVEN_NAMES  # `Maria clara`, but not `Rui olha`.
    if is_person:
        return len(written) < 2 or not written[0].islower() or not cues.is_past(written[1])
    if words[0] in FIELDS or words[0].endswith(ABSTRACT_ENDINGS):
        return False
    if _NUMERAL.fullmatch(words[-1]) and "_" not in cues.text[slice(*label.name)]:
        return False
    if written and cues.is_speech_verb(written[0].lower()):
        return False
    return not (len(written) > 1 and written[0].islower())


def _is_value(cues: Cues, span: Span) -> bool:
    words = cues.written(span)
    has_prose = any(word.islower() and not _PARTICLE.fullmatch(word) for word in words)
    is_short_answer = len(words) == 1 and ends_sentence(cues.text, span)
    return not (has_prose or is_short_answer)


def _accepted(lines: list[_Line]) -> list[_Line]:
    """Return the labels of one style that are part of a conversation."""
    turns = Counter(line.key for line in lines)
    hardly_recur = len(turns) >= _MANY_HEADINGS and len(turns) > _DISTINCT_SHARE * len(lines)
    if hardly_recur and all(
        line.label.style is Style.ALONE and not line.label.has_time for line in lines
    ):
        return []
    if sum(line.label.opens_line for line in lines) > 1:
        lines = [line for line in lines if line.label.opens_line or turns[line.key] > 1]
    cast = {line.key for line in lines if _stands_alone(line)}
    for first, second in pairwise(lines):
        if _is_exchange(first, second, turns):
            cast |= {first.key, second.key}
    for first, second, third in zip(lines, lines[1:], lines[2:], strict=False):
        if _is_alternation(first, second, third):
            cast |= {first.key, second.key}
    speaking = [line for line in lines if line.key in cast]
    if len(speaking) > 1:
        cases = {line.case for line in speaking}
        first_start, last_start = speaking[0].label.span[0], speaking[-1].label.span[0]
        for line in lines:
            is_within = first_start < line.label.span[0] < last_start
            if line.case in cases and _joins(line, is_within, turns):
                cast.add(line.key)
    return [line for line in lines if line.key in cast]


def _stands_alone(line: _Line) -> bool:
    """Say whether one label is enough, as in an excerpt."""
    style = line.label.style
    if line.label.has_time:
        return line.talks or (line.is_person and not line.is_value)
    if line.ends_line or not line.label.opens_line:  # So does a letter's greeting.
        return False
    if line.is_subtitle:
        return False
    if line.is_person and (style is Style.COLON or line.is_full_name):
        return line.talks and len(line.key) > 1
    return line.is_full_name and line.has_first_person and style is Style.COLON


def _are_near(first: _Line, second: _Line) -> bool:
    limit = _FARTHEST_CUE if first.label.style is Style.ALONE else _FARTHEST_REPLY
    return first.key != second.key and second.label.span[0] - first.label.span[0] < limit


def _is_exchange(first: _Line, second: _Line, turns: Counter[str]) -> bool:
    if not _are_near(first, second) or first.is_value or (second.is_value and not first.asks):
        return False
    persons = first.is_person + second.is_person
    talking = first.talks + second.talks
    if first.label.style is Style.ALONE:
        recur = turns[first.key] > 1 and turns[second.key] > 1
        if first.case != "upper" or second.case != "upper":
            return recur and talking == 2
        return talking == 2 or (talking == 1 and (persons == 2 or first.asks))
    if (first.case == "lower") != (second.case == "lower") and persons < 2:
        return talking == 2 and persons == 1
    if persons == 2 and first.label.style is Style.COLON:
        return talking > 0 or first.case == "lower" or (first.is_sentence and second.is_sentence)
    if first.asks or talking == 2:
        return True
    are_likely = all(
        line.is_person or line.is_sentence or (persons > 0 and (line.talks or turns[line.key] > 1))
        for line in (first, second)
    )
    return talking == 1 and first.case == second.case and are_likely


def _is_alternation(first: _Line, second: _Line, third: _Line) -> bool:
    """Say whether one speaker answers another and is answered, all in whole sentences."""
    three = (first, second, third)
    if first.key != third.key or not (_are_near(first, second) and _are_near(second, third)):
        return False
    if any(line.is_value for line in three):
        return False
    if first.label.style is Style.ALONE:
        return all(line.is_sentence for line in three) and any(line.talks for line in three)
    return all(line.is_sentence or line.is_person for line in three)


def _joins(line: _Line, is_within: bool, turns: Counter[str]) -> bool:
    """Say whether a label is one more speaker of a conversation that is already found."""
    if line.label.style is Style.ALONE:
        return line.case == "upper" and (line.talks or (line.is_person and line.is_sentence))
    if line.is_person:
        return not line.is_value or (is_within and line.is_sentence)
    return line.talks or (is_within and turns[line.key] > 1 and not line.is_value)
