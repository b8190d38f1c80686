"""The spelling rules: a preposition with an article, and a verb without its clitic."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from retoma._languages.noun_phrases import AGREEMENT, FUSING
from retoma._syntax.contractions import CONTRACTIONS

_MOST_MEMBERS = 4
_FUSED = {parts: form for form, parts in CONTRACTIONS["pt"].items() if parts[0] in FUSING}
_FUSED |= {("pra", article): "pr" + article for article in AGREEMENT}
_BEFORE_L = [
    (re.compile(pattern), restored)
    for pattern, restored in [
        (r"^((?:des|re|per|satis|lique)?f)ê$", r"\1ez"),
        (r"^((?:des|re|per|satis)?f|tr)á$", r"\1az"),
        (r"^((?:des|re|satis)?fi|(?:ben|mal|contra|des|pre)?di|\w+du)$", r"\1z"),
        (r"^(qui|pu|\w+pu|\w+mo)$", r"\1s"),
        (r"^pô$", "pôr"),
        (r"ô$", "or"),
        (r"á$", "ar"),
        (r"ê$", "er"),
        (r"(?<!e)[ií]$", "ir"),
        (r"([eé])m$", r"\1ns"),
        (r"(?<=..[aei])$", "s"),
    ]
]
_PLURALS = [
    (re.compile(pattern + "$"), ending)
    for pattern, ending in [
        (r"(?<!^m)[õã]es", "ão"),
        (r"(?<=\w\w[au])is", "l"),
        (r"éis", "el"),
        (r"(?<=[aeiou])ns", "m"),
        (r"ízes", "iz"),
        (r"(?:(?<=[dtsh][oe]r)|(?<=[aeiou]z))es", ""),
        (r"(?:(?<=[ao])|(?<=[bcdfgmnptv]e))s", ""),
    ]
]


def fuse(preposition: str, article: str) -> str:
    """`de` and `o` are `do`. Either may be empty."""
    return _FUSED.get((preposition, article)) or f"{preposition} {article}".strip()


def without_clitic(verb: str, *, finite: bool) -> str | None:
    """Give back the letter that a verb lost before `-lo`: `ver` for `vê`, `fez` for `fê`."""
    if finite and verb.endswith("pô"):
        return verb + "s"
    return next((rule.sub(new, verb) for rule, new in _BEFORE_L if rule.search(verb)), None)


def singular(noun: str) -> str | None:
    """Return nothing where the spelling does not tell: `meses`, `árvores`, `porta-vozes`."""
    rules = _PLURALS if noun.isalpha() else ()
    return next((rule.sub(ending, noun) for rule, ending in rules if rule.search(noun)), None)


@dataclass(frozen=True, kw_only=True)
class Phrase:
    """The words that stand for an entity."""

    members: tuple[tuple[str, str], ...]
    """An article, which may be empty, and what follows it. A coordination has several."""
    gender: str | None
    number: str
    is_name: bool = False
    is_person: bool = False
    is_gender_known: bool = False
    """That of a name with no article is only the tagger's guess, unless the user gave it."""
    speaker: int | None = None
    """Where the phrase has `meu` or the like, that word."""
    head: str = ""
    is_partial: bool = False
    """Whether a restrictive clause was left out."""

    strength: float = field(default=1, compare=False)
    """That of the links which it holds itself: in `o pai de Ana`, from `seu` to `Ana`."""

    @property
    def article(self) -> str:
        return next((article for article, _ in self.members if article), "")

    @cached_property
    def bare(self) -> str:
        """Its words without any article."""
        return " e ".join(words for _, words in self.members)

    @cached_property
    def content(self) -> frozenset[str]:
        return frozenset(self.bare.lower().split())

    def after(self, preposition: str = "", *, fused: bool = True) -> str:
        """Spell the phrase after a preposition: `à Ana e ao Rui`, but `a Ana e Rui`."""
        if not fused:
            return f"{preposition} {self.after()}"
        *rest, last = (
            f"{fuse(preposition if self.article or not n else '', article)} {words}".strip()
            for n, (article, words) in enumerate(self.members)
        )
        return f"{', '.join(rest)} e {last}" if rest else last

    def agrees(self, gender: str | None, number: str | None) -> bool:
        takes_any = self.is_name and not (self.article or self.is_gender_known)
        return number in (None, self.number) and (takes_any or gender in (None, self.gender))

    def is_like(self, other: "Phrase") -> bool:
        """Tell whether one is the other with more words: `Queiroz` and `Marta Queiroz`."""
        is_nested = self.content <= other.content or other.content <= self.content
        is_same_sort = self.is_name == other.is_name and len(self.members) == len(other.members)
        return is_nested and is_same_sort and (self.is_name or self.head == other.head)


def joined(parts: Sequence[Phrase | None]) -> Phrase | None:
    """Coordinate phrases, unless one of them is missing or two are alike."""
    phrases = [part for part in parts if part and part.speaker is None]
    distinct = len({phrase.members for phrase in phrases})
    if distinct != len(parts) or not 1 < distinct <= _MOST_MEMBERS:
        return None
    return Phrase(
        members=tuple(member for phrase in phrases for member in phrase.members),
        gender="Fem" if all(phrase.gender == "Fem" for phrase in phrases) else "Masc",
        number="Plur",
        is_name=all(phrase.is_name for phrase in phrases),
        is_person=all(phrase.is_person for phrase in phrases),
        strength=min(phrase.strength for phrase in phrases),
    )
