"""What may be a speaker's label, by its shape. `cast` decides which are."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

import regex

from retoma._document import Span
from retoma._languages.speakers import NOTICES, PARTICLES
from retoma._turns.lines import DASH, trimmed


class Style(Enum):
    EXPORT = auto()
    """`12/03/2024 10:02 - Ana: oi`"""
    OFFICIAL = auto()
    """`O SR. PRESIDENTE (Rui Leme) –`"""
    COLON = auto()
    DASH = auto()
    ALONE = auto()
    """A name on a line of its own."""


@dataclass(frozen=True, kw_only=True)
class Label:
    style: Style
    span: Span
    """All of it, with its time and punctuation."""
    name: Span
    remark: Span | None = None
    """What follows the name in brackets or after a comma: another name, or a stage direction."""
    has_time: bool = False
    opens_line: bool = True


_SPACE = r"[ \t\xa0\u202f\u200e\u200f]"
_AT = "(?:às|a\u0300s)"
_DATE = r"\d{1,4}[/.-]\d{1,2}(?:[/.-]\d{1,4})?"
_TIME = (
    rf"\d{{1,2}}[:h]\d\d(?::\d\d)?(?:[.,]\d{{1,3}})?"
    rf"(?:{_SPACE}?(?:[AaPp]\.?{_SPACE}?[Mm]\b\.?|da\ (?:manh\X|tarde|noite|madrugada)))?"
)
_DATED = rf"(?:{_DATE}[,T]?{_SPACE}?(?:{_AT}\ )?{_TIME}|{_TIME},?\ {_DATE})"
_MOMENT = rf"(?:{_DATED}|(?i:(?:hoje|ontem)\ {_AT}\ )?{_TIME}(?:\ ?(?:-->|[-–])\ ?{_TIME})?)"
STAMP = rf"(?:\[{_MOMENT}\]|\({_MOMENT}\)|{_MOMENT})"
EXPORT_STAMP = rf"(?:\[{_DATED}\]{_SPACE}*+|{_DATED}{_SPACE}+[-–]{_SPACE}+)"

_CAPITALISED = r"\p{Lu}[\p{L}\p{M}\d_'’ªº]{0,24}+(?:-\p{L}[\p{L}\p{M}]{0,24}+)?"
_NAME = (
    rf"(?:\d[.]?[ºª°]\ )?{_CAPITALISED}"
    rf"(?:(?:\.\ ?|\ (?:(?:{PARTICLES})\ )?){_CAPITALISED}){{0,5}}(?:\ \d{{1,2}})?"
)
_HANDLE = r"@?\p{Ll}[\p{L}\p{M}\d_.-]{0,29}+(?:\ [\p{Ll}\p{M}\d]{1,20}+)?"
PHONE = r"\+?\(?\d[\d\ \xa0()‑-]{7,20}\d"
_EMOJI = r"(?:\ ?[\p{Extended_Pictographic}\p{Emoji_Modifier}\ufe0f\u200d]{1,8})?"
_BOLD = r"(?:\*{1,2}|__)?"
_BRACKETS = r"(?:\ ?[(\[](?P<remark>[^()\[\]\n]{1,120})[)\]])"
_DIRECTION = r"(?:,\ (?P<remark>[^:\n—–]{1,100}?))"
_BEFORE = rf"(?:>\ ?)?(?:(?P<time>{STAMP}){_SPACE}*+(?:{DASH}{_SPACE}*+)?)?{_BOLD}"
_TIME_AFTER = rf"(?:,?{_SPACE}*+(?:{DASH}\ )?(?P<time>{STAMP}))"


def _pattern(source: str) -> regex.Pattern[str]:
    return regex.compile(source, regex.VERBOSE)


_EXPORT = _pattern(
    rf"""(?P<time>{EXPORT_STAMP})[~\u202a\u202f\ ]*+
    (?P<name>[^:"“\n]{{1,60}}?){_EMOJI}\u202c?:(?=\s|$)"""
)
_NOTICE = regex.compile(NOTICES, regex.IGNORECASE)
_SHAPES = (
    (
        Style.COLON,
        _pattern(
            rf"""(?:[-•]\ )?{_BEFORE}
            (?P<name>{_NAME}|{_HANDLE}|{PHONE}|{_CAPITALISED}\ \p{{Ll}}{{2,12}})
            {_EMOJI}\.?{_BOLD}
            (?:{_TIME_AFTER}|{_BRACKETS}{_TIME_AFTER}?)?{_BOLD}{_SPACE}?:(?!//|\d){_BOLD}
            (?:{_SPACE}+(?P<time>[\[(]{_MOMENT}[\])]))?"""
        ),
    ),
    (
        Style.COLON,
        _pattern(rf"{_BEFORE}(?P<name>{_NAME}),\ (?P<remark>[\p{{L}}\ ]{{1,30}}):(?=\ )"),
    ),
    (Style.COLON, _pattern(rf"{_BEFORE}[<\[](?P<name>{_NAME}|{_HANDLE})[>\]]:?(?=\ )")),
    (Style.ALONE, _pattern(rf"{_BOLD}(?P<name>{_NAME}|{_HANDLE}){_BOLD}{_TIME_AFTER}$")),
    (
        Style.DASH,
        _pattern(
            rf"""{_BEFORE}(?P<name>{_NAME}){_BOLD}(?:{_BRACKETS}|(?<!\p{{Ll}}){_DIRECTION})?
            \.?{_BOLD}(?:{_SPACE}+{DASH}|[—–]|--|(?<=\p{{Lu}}\.)-(?=\ )){_BOLD}
            (?:(?<=\ -)(?=\ )|(?!{_SPACE}*+\p{{Ll}}))"""
        ),
    ),
    (Style.DASH, _pattern(r"(?P<name>[PR])[.)](?=\ \p{Lu})")),
    (
        Style.ALONE,
        _pattern(
            rf"""{_BEFORE}(?P<name>{_NAME}){_BOLD}
            (?:{_BRACKETS}|(?<!\p{{Ll}}),\ (?P<remark>\p{{Ll}}[^.\n]{{0,100}}))?\.?$"""
        ),
    ),
)
_INLINE = _pattern(rf"(?<=[.!?…]\ )(?P<name>{_CAPITALISED}(?:\ {_CAPITALISED})?):(?=\ )")
_SHOUTED = r"\p{Lu}[\p{Lu}\p{M}.'’ªº-]{0,24}+"
_SEAT = r"(?:Presidente\ e\ )?(?:Relatora?|Vogal|Revisora?|Presidente)(?=\ *(?:[\r\n]|$))"
_OFFICIAL = _pattern(
    rf"""\b[OA]\ (?P<name>
        (?:EXM[OA]\.?\ )?(?:SRA?\.?ª?|SENHORA?)(?:\s{{1,3}}{_SHOUTED}){{1,10}}
      | (?<=^[OA]\ |\n[OA]\ )(?:Sra?\.ª?|Senhora?)\ {_NAME}
    )(?:
        (?:\s{{0,3}}\((?P<remark>[^()]{{1,120}})\))?
        \ ?(?::(?:\ {DASH})?|\s?{DASH}(?=\s+[^\p{{Ll}}]))
        (?!\ {_SEAT})
      | \ [-–\x96]?\ (?P<remark>{_SEAT})
    )"""
)


def possible_labels(text: str, lines: Sequence[Span]) -> list[Label]:
    """Return all that has the shape of a label, in order and with no overlap."""
    official = [_label(Style.OFFICIAL, match) for match in _OFFICIAL.finditer(text)]
    others = [label for line in lines for label in _in_line(text, line)]
    labels: list[Label] = []
    for label in sorted(official + others, key=lambda label: label.span[0]):
        if not labels or label.span[0] >= labels[-1].span[1]:
            labels.append(label)
    return labels


def _in_line(text: str, line: Span) -> Iterator[Label]:
    if match := _EXPORT.match(text, *line):
        if not _NOTICE.search(match["name"]):
            yield _label(Style.EXPORT, match)
        return
    for style, shape in _SHAPES:
        if match := shape.match(text, *line):
            yield _label(style, match)
            if style is Style.COLON:  # A dialogue may have lost its line breaks.
                for inner in _INLINE.finditer(text, match.end(), line[1]):
                    yield replace(_label(style, inner), opens_line=False)
            return


def _label(style: Style, match: regex.Match[str]) -> Label:
    groups, text = match.groupdict(), match.string
    return Label(
        style=style,
        span=match.span(),
        name=trimmed(text, *match.span("name")),
        remark=trimmed(text, *match.span("remark")) if groups.get("remark") else None,
        has_time=bool(groups.get("time")),
    )
