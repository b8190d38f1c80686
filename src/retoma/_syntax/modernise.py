"""Give words of old Portuguese the spelling that the models know."""

import unicodedata
from functools import lru_cache

import regex

from retoma._languages import old_spelling
from retoma._languages.old_spelling import FUNCTION_WORDS, WORDS
from retoma._syntax.contractions import CONTRACTIONS
from retoma._syntax.usage import Usage

_RULES = [(regex.compile(pattern), new) for pattern, new in old_spelling.RULES]
_STRESSED = regex.compile(
    rf"(?:[aeo]|(?<![aeo])[iu])(?=(?:{old_spelling.STRESSED_ENDINGS})$)",
)
_UNSTRESSED = regex.compile(old_spelling.UNSTRESSED)
_ACCENTED = {
    regex.sub(r"\p{M}", "", unicodedata.normalize("NFD", word)): word
    for word in old_spelling.ACCENTED
}
_FOREIGN = regex.compile(r"[kw]|zz|[^\p{Ll}]")
_LONGEST_WORD = 30
_ACUTE, _CIRCUMFLEX = "\u0301", "\u0302"
_BEFORE_L = {"a": "á", "e": "ê", "o": "ô"}


def contraction(form: str) -> str | None:
    """Return the contraction that an apostrophe stands for: `dele` for `d'elle`."""
    first, _, rest = form.lower().partition("'")
    fused = first + FUNCTION_WORDS.get(rest, rest)
    if first in ("d", "n", "lh") and fused in CONTRACTIONS["pt"]:
        return _cased(fused, form)
    return None


def modern_form(form: str, usage: Usage) -> str:
    """Mend a token of an old text. A name keeps its spelling."""
    lower = form.lower()
    if lower in FUNCTION_WORDS:
        is_surname = form == "Paes" or (lower in ("he", "tam", "ca") and form != lower)
        return form if is_surname else _cased(FUNCTION_WORDS[lower], form)
    if form == lower:
        return modern_word(form)
    is_common = lower in WORDS or usage.has_in_lower_case(form)
    if is_common and form[1:] == lower[1:] and form not in usage.names:
        return _cased(modern_word(lower), form)
    return form


def modern_verb(form: str) -> str:
    """Mend a word that is known to be no name."""
    return _cased(modern_word(form.lower()), form)


def without_l(verb: str) -> str:
    """Take from a verb the `l` that now belongs to its clitic: `abraçal-o` is `abraçá-lo`."""
    stem = verb[:-1].lower()
    if stem in ("no", "vo") or stem.endswith("mo"):
        return verb[:-1]
    return _cased(stem[:-1] + _BEFORE_L.get(stem[-1], stem[-1]), verb)


@lru_cache(maxsize=100_000)
def modern_word(word: str) -> str:
    """Mend a word in lower case."""
    if word in WORDS:
        return WORDS[word]
    if "-" in word:
        return "-".join(map(modern_word, word.split("-")))
    if not 1 < len(word) <= _LONGEST_WORD or _FOREIGN.search(word):
        return word
    for pattern, new in _RULES:
        word = pattern.sub(new, word)
    return _ACCENTED.get(word) or _with_stress(word)


def _with_stress(word: str) -> str:
    vowel = _STRESSED.search(word) if word.replace("ç", "c").isascii() else None
    if not vowel or _UNSTRESSED.fullmatch(word):
        return word
    before, after = word[: vowel.end()], word[vowel.end() :]
    is_closed = vowel[0] in "aeo" and after[0] in "mn"
    return unicodedata.normalize("NFC", before + (_CIRCUMFLEX if is_closed else _ACUTE) + after)


def _cased(word: str, model: str) -> str:
    if len(model) > 1 and model.isupper():
        return word.upper()
    return word[0].upper() + word[1:] if model[0].isupper() else word
