"""Portuguese words that a line's end has broken, as in text from a PDF."""

import unicodedata

import regex

from retoma._languages import hyphens
from retoma._syntax.usage import Usage

_BREAK = regex.compile(
    r"(?<=(?P<left>[\p{L}\p{M}]{1,40}))[-‐‑][ \t]*\r?\n[ \t]*(?=(?P<right>[\p{L}\p{M}]{1,40}))"
)
_SOFT_BREAK = regex.compile(r"\u00ad\s*")
_VERB_ENDINGS = [
    (regex.compile(clitic), regex.compile(f"(?:{ending})$"))
    for clitic, ending in hyphens.VERB_ENDINGS.items()
]
_ENDS_LIKE_A_CLITIC = regex.compile(hyphens.ENDS_LIKE_A_CLITIC, regex.VERBOSE)
_AFTER_CLITIC = regex.compile(r"[-‐‑](?:[mts]e|[nv]os|lhes?|l[oa]s?)$", regex.IGNORECASE)
# No syllable ends on a consonant before a vowel, and few words go on after these endings.
_NO_SYLLABLE_BREAK = regex.compile(r".*[lmrsz]-[aeiouáéíóúh].*|.*(?:ão|ões)-[^z].*")
_HYPHENS = ("-", "‐", "‑")
_SHORTEST_ELEMENT = 5  # Shorter words are too often syllables of others: `qual-quer`.


def unbroken(written: str, usage: Usage) -> list[int]:
    """Return the positions in a token of the characters that are not there only to break it."""
    breaks = [match for match in _BREAK.finditer(written) if not _is_hyphen(match, usage)]
    breaks += _SOFT_BREAK.finditer(written)
    dropped = {i for match in breaks for i in range(*match.span())}
    return [i for i in range(len(written)) if i not in dropped]


def _is_hyphen(match: regex.Match[str], usage: Usage) -> bool:
    """Say whether the word would have this hyphen in the middle of a line too."""
    left, right = (unicodedata.normalize("NFC", match[side]) for side in ("left", "right"))
    if usage.has(f"{left}-{right}") or (right[0].isupper() and not left.isupper()):
        return True
    if usage.has(left + right):
        return False
    start, end = match.start("left"), match.end("right")
    before, after = match.string[max(start - 1, 0) : start], match.string[end : end + 1]
    if left.isupper() and len(left) > 1 and right.islower():  # `IPCA-e`
        return True
    left, right = left.lower(), right.lower()
    if (before in _HYPHENS and left in hyphens.LINKS) or (
        after in _HYPHENS and right in hyphens.LINKS and not _takes_clitic(match.string, end)
    ):
        return True
    if _AFTER_CLITIC.fullmatch(before + left):  # `dir-lhe-ei`
        return True
    return _is_clitic(left, right) or _is_compound(left, right)


def _takes_clitic(written: str, end: int) -> bool:
    """Tell `man-da-lhe` from `pé-de-meia`."""
    return bool(_AFTER_CLITIC.match(written, end))


def _is_clitic(verb: str, clitic: str) -> bool:
    if _ENDS_LIKE_A_CLITIC.fullmatch(verb + clitic):
        return False
    return any(form.fullmatch(clitic) and ending.search(verb) for form, ending in _VERB_ENDINGS)


def _is_compound(left: str, right: str) -> bool:
    if left in hyphens.PREFIXES:
        return not regex.fullmatch(hyphens.CONTINUATIONS.get(left, ""), right)
    if right in hyphens.SECOND_ELEMENTS and (len(left) >= _SHORTEST_ELEMENT or left == "e"):
        return True
    return bool(_NO_SYLLABLE_BREAK.fullmatch(f"{left}-{right}"))
