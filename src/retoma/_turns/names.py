"""What a label calls its speaker, and which labels have the same one."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

import regex

from retoma._document import Span
from retoma._languages.letters import fold
from retoma._languages.speakers import GIVEN_NAMES, PARTICLES, ROLES, TITLES
from retoma._turns.labels import Label, Style

_WORD = regex.compile(r"[\p{L}\d]+(?:-\p{L}+)?")
_NAME = regex.compile(
    rf"(?:\p{{Lu}}\p{{Ll}}{{0,3}}\. )?\p{{Lu}}[\p{{L}}\p{{M}}'’]*+"
    rf"(?: (?:(?:{PARTICLES}) )?\p{{Lu}}[\p{{L}}\p{{M}}'’]*+)*+(?=$|\.| [-–] )"
)
_OFFICES = frozenset(["relator", "relatora", "vogal", "revisor", "revisora"])
_PARTICLES = frozenset(PARTICLES.split("|"))


class Naming(NamedTuple):
    name: Span
    alias: Span | None = None
    direction: Span | None = None


def name_words(name: str) -> list[str]:
    """Return the words of a name, without case or accents."""
    return _WORD.findall(fold(name))


def without_titles(words: list[str]) -> list[str]:
    first = next((i for i, word in enumerate(words) if word not in TITLES), None)
    return words[-1:] if first is None else words[first:]


def naming(text: str, label: Label) -> Naming:
    """Read the remark of a label, which is a name, an office, a party or a stage direction."""
    if label.remark is None:
        return Naming(label.name)
    own = without_titles(name_words(text[slice(*label.name)]))
    remark = name_words(text[slice(*label.remark)])
    if not own or not remark:
        return Naming(label.name)
    is_office = remark[0] in _OFFICES or (remark[0] in ROLES and len(remark) == 1)
    other = _NAME.match(text, *label.remark)
    if is_office:
        return Naming(label.name, alias=label.remark)
    if other and own[0] in ROLES | _OFFICES and len(other[0]) > len(own):
        is_person = label.style is Style.OFFICIAL or without_titles(remark)[0] in GIVEN_NAMES
        if is_person or " " in other[0]:
            return Naming(other.span(), alias=label.name)
    if label.style is Style.OFFICIAL:  # A party and a state.
        return Naming(label.name)
    if other and other.end() == label.remark[1] and (other[0].isupper() or " " in other[0]):
        return Naming(label.name, alias=label.remark)
    return Naming(label.name, direction=label.remark)


def speaker_keys(text: str, namings: Sequence[Naming], *, are_exact: bool) -> list[str]:
    """Return a key for each label of a conversation. In an export, names `are_exact`."""
    written = [text[slice(*each.name)] for each in namings]
    names = [name_words(name) or [name] for name in written]
    full = [" ".join(words) for words in names]
    if are_exact:
        return full
    keys = [" ".join(without_titles(words)) for words in names]
    # Who answers a speaker is someone else: `Sr. Silva` and `Sra. Silva`, `Ana Lima` and `Ana`.
    shared = {
        a
        for (a, full_a), (b, full_b) in pairwise(zip(keys, full, strict=True))
        if a == b and full_a != full_b and a not in (full_a, full_b)
    }
    keys = [whole if key in shared else key for key, whole in zip(keys, full, strict=True)]
    keys = _by_alias(text, namings, keys)
    neighbours = {frozenset(pair) for pair in pairwise(keys)}
    longer = defaultdict(set)
    cast = set(keys)
    for key in cast:
        shorts = _short_forms(key) & cast
        # A line that names two speakers lists who is on stage.
        named = shorts | (set(key.split()) & cast)
        if not any(frozenset(pair) in neighbours for pair in combinations(named, 2)):
            for short in shorts:
                longer[short].add(key)
    merged = {}
    for key in cast:
        if len(longer[key]) == 1 and frozenset([key, *longer[key]]) not in neighbours:
            (merged[key],) = longer[key]
    return [merged.get(key, key) for key in keys]


def _by_alias(text: str, namings: Sequence[Naming], keys: list[str]) -> list[str]:
    """Give a bare `SR. PRESIDENTE` the key of whoever was last called so."""
    holders: dict[str, str] = {}
    found = []
    for each, key in zip(namings, keys, strict=True):
        found.append(key if each.alias else holders.get(key, key))
        if each.alias:
            holders[" ".join(without_titles(name_words(text[slice(*each.alias)])))] = key
    return found


def _short_forms(key: str) -> set[str]:
    """Return the first name, the last, both, and the initials."""
    words = [word for word in key.split() if word not in _PARTICLES]
    if not words or words[-1].isdigit() or " e " in key:
        return set()
    initials = [word[0] for word in words]
    forms = {words[0], words[-1], "".join(initials), " ".join(initials)}
    if len(words) > 2:
        forms |= {f"{words[0]} {words[-1]}", " ".join(words[:2]), " ".join(words[-2:])}
    return forms - {key}
