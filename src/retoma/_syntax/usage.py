"""How one text spells its words, which settles what a word alone leaves open."""

import re
import unicodedata
from collections import Counter
from functools import cached_property, lru_cache

import regex

from retoma._languages.old_spelling import MODERN, TELLING

_WORD = re.compile(r"\w+(?:['-]\w+)*")
_NAME = regex.compile(
    r"""(?=\p{Lu})\b(?:
        (?<=(?:[\p{L},;]|\b\p{Lu}\p{Ll}{0,2}\.)\ ) \p{L}++  # Inside a sentence,
      | \p{L}++ (?=\ \p{Lu})                                # or before another name.
    )""",
    regex.VERBOSE,
)
_OLD_JOIN = re.compile(
    r"[dn]'(?:[eê](?:ll?|st|ss)[ea]s?|aquell?[ea]s?|is[st]o|uma?)|(?:\w+-)?(?:lh|m|t)'[oa]s?"
    r"|\w+[aeêiô]l-[oa]s?|\w+-(?:[mts]e|lhes?|nos)-h(?:ei|[aá]s?|ão|ia[sm]?)"
)
_ALSO_NAMES = ("Ella", "Elle")
_MODERN_PER_OLD = 4  # After the reform of 1911, only a few of the telling words were still old.
_WORDS_PER_OLD = 400


class Usage:
    def __init__(self, text: str) -> None:
        self._text = unicodedata.normalize("NFC", text).replace("’", "'")
        self._written = Counter(_WORD.findall(self._text))

    def has(self, word: str) -> bool:
        """Say whether the text has a word, as given or in lower case."""
        return word in self._written or word.lower() in self._written

    def has_in_lower_case(self, word: str) -> bool:
        return word.lower() in self._written

    @cached_property
    def names(self) -> frozenset[str]:
        """The words whose capital is not that of a sentence's start."""
        return frozenset(_NAME.findall(self._text))

    @cached_property
    def is_old(self) -> bool:
        """Whether the text as a whole is in the spelling from before 1945."""
        old = modern = 0
        for written, count in self._written.items():
            word = written.lower()
            if word in MODERN:
                modern += count
            elif word in TELLING:
                old += count * (written == word or self._opens_sentences(written))
            elif not word.isalpha() and _OLD_JOIN.fullmatch(word):
                old += count
        return old > 0 and old >= max(
            modern / _MODERN_PER_OLD, self._written.total() / _WORDS_PER_OLD
        )

    def _opens_sentences(self, written: str) -> bool:
        """Say whether a capitalised old word is not a name, like the singer or the magazine."""
        if written in _ALSO_NAMES and any(map(self.has, ("ela", "Ela", "ele", "Ele", "dela"))):
            return False
        return written.istitle() and written not in self.names


@lru_cache(maxsize=1)
def usage_of(text: str) -> Usage:
    """The last text is remembered, because its sentences may be tokenised one by one."""
    return Usage(text)
