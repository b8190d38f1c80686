"""The proper names in a chain's mentions, found with no parse, which saved chains lack."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from retoma._document import Chain, Kind, Mention
from retoma._formats.portuguese import PREPOSITIONS, closed_kind, is_determiner

_WORD = re.compile(r"\d+(?:[./]\d+)+|\w[\w\u0300-\u036f]*(?:[-'’&]\w[\w\u0300-\u036f]*)*")
_PARTICLES = frozenset({"de", "da", "do", "das", "dos", "del", "di", "van", "von", "of"})
_LONGEST_ABBREVIATION = 4  # `Prof.`. A full stop after a longer word ends the name.


class _Word(NamedTuple):
    start: int
    end: int
    form: str


def kind_of(mention: Mention) -> Kind | None:
    """Return the stated kind. Of a mention that has none, only a closed class is known."""
    return mention.kind or closed_kind(mention.text.lower())


def names_of(chain: Chain, text: str) -> tuple[str, ...]:
    """Return the names that a chain goes by, the most used first, each in its usual spelling."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for mention in chain.mentions:
        if name := _name_in(mention, text, is_person=chain.type in ("person", None)):
            spellings[name.casefold()][name] += 1
    by_use = sorted(spellings.values(), key=lambda counts: -counts.total())
    return tuple(_usual_spelling(counts) for counts in by_use)


def _usual_spelling(counts: Counter[str]) -> str:
    """A heading's `JOSÉ DIAS` is given only if the text has no other spelling."""
    return max(counts, key=lambda name: (not name.isupper(), counts[name]))


def _name_in(mention: Mention, text: str, *, is_person: bool) -> str | None:
    """`da Capitu` and `a vizinha Capitu` hold the name, and `o pai de Capitu` does not."""
    kind = kind_of(mention)
    if kind not in ("name", "noun", None) or mention.spans:
        return None
    found = _WORD.finditer(text, mention.start, mention.end)
    words = _without_determiners([_Word(*match.span(), match[0]) for match in found], text)
    head_start = mention.head[0] if mention.head else mention.start
    head = next((n for n, word in enumerate(words) if word.end > head_start), None)
    if head is None:
        return None
    if kind == "name" or (kind is None and _is_capitalised(words[head])):
        first = _start_of_name(words, head, text)
    elif words[head + 1 :] and _is_capitalised(words[head + 1]) and not mention.text.isupper():
        first = head + 1 if is_person else head  # `o governo Lula` is not called `Lula`.
    else:
        return None
    return " ".join(text[words[first].start : _end_of_name(words[first:], text)].split())


def _without_determiners(words: list[_Word], text: str) -> list[_Word]:
    def opens_phrase(word: _Word) -> bool:
        is_initial = text.startswith(".", word.end)
        form = word.form.lower()
        return not is_initial and (is_determiner(form) or form in PREPOSITIONS)

    return words[len(list(takewhile(opens_phrase, words[:-1]))) :]


def _start_of_name(words: Sequence[_Word], head: int, text: str) -> int:
    """Return the index of the first of the capitalised words that lead up to the head."""
    first = head
    while first and _is_capitalised(words[first - 1]):
        if not _continues(words[first - 1], words[first], text):
            break
        first -= 1
    return first


def _end_of_name(words: Sequence[_Word], text: str) -> int:
    """Return where the name that opens `words` ends: after `Maria da Glória` or `Pedro II`."""
    end = words[0].end
    for before, word in pairwise(words):
        if not _continues(before, word, text):
            break
        if _is_capitalised(word) or word.form[0].isdecimal():
            end = word.end
        elif word.form not in _PARTICLES:
            break
    return end


def _continues(before: _Word, word: _Word, text: str) -> bool:
    gap = text[before.end : word.start].strip()
    is_abbreviation = gap == "." and len(before.form) <= _LONGEST_ABBREVIATION
    return gap in ("", "&") or is_abbreviation


def _is_capitalised(word: _Word) -> bool:
    return word.form[0].isupper()
