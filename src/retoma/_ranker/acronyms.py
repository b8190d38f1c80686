"""Match long names with the short ones that are made of their first letters or syllables."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from retoma._analysis.candidates import Candidate
from retoma._analysis.forest import Forest
from retoma._languages.pronouns import Role
from retoma._syntax.tokens import fold

_SHORTEST, _LONGEST = 3, 10
_LONGEST_SYLLABLE = 5
_TRIED = 40  # Short names with one first letter that are tried, which keeps a long text linear.


def find_acronyms(forest: Forest, candidates: Sequence[Candidate]) -> dict[int, str]:
    """Return, by head, the word of the text that abbreviates a name: `Incor`, `Anac`."""
    shorts: dict[str, dict[str, None]] = defaultdict(dict)
    longs = {}
    for candidate in candidates:
        if candidate.role not in (Role.NAME, Role.NOUN):
            continue
        forms = [word.form for word in forest.words[candidate.head : candidate.last + 1]]
        capitals = tuple(fold(form) for form in forms if form[0].isupper())
        if len(capitals) > 1 and forms[0][0].isupper():
            longs[candidate.head] = capitals
        elif candidate.role is Role.NAME and _SHORTEST <= len(forms[0]) <= _LONGEST:
            shorts[fold(forms[0])[:1]][fold(forms[0])] = None

    @cache
    def abbreviation(words: tuple[str, ...]) -> str | None:
        tried = list(shorts[words[0][:1]])[:_TRIED]
        return next((s for s in tried if s != words[0] and _abbreviates(s, words)), None)

    return {head: short for head, words in longs.items() if (short := abbreviation(words))}


def _abbreviates(short: str, words: Sequence[str]) -> bool:
    """Tell whether it is made of a beginning of each word."""
    if not short or not words:
        return not short and not words
    return any(
        words[0].startswith(short[:size]) and _abbreviates(short[size:], words[1:])
        for size in range(1, min(len(short), _LONGEST_SYLLABLE) + 1)
    )
