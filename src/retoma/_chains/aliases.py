"""The names of known entities, in a hash table: a text costs the same however many there are."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import regex

from retoma._entity import KnownEntities
from retoma._languages.letters import fold
from retoma._languages.words import words

COMPANY_FORMS = words("ltda lda limitada sa eireli epp inc ltd llc plc corp gmbh")
ARTICLES = {
    **dict.fromkeys(["o", "os", "el", "los"], "Masc"),
    **dict.fromkeys(["a", "as", "la", "las"], "Fem"),
    "the": None,
}

_TERM = regex.compile(r"(?i:\bs[./] ?a\b)|[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:\.[ªº])?")
_WITHIN_SA = str.maketrans("", "", "./ ")
_SAME_WORDS = {
    "sr": "senhor", "sra": "senhora", "snr": "senhor", "snra": "senhora", "dr": "doutor",
    "dra": "doutora", "dom": "d", "dona": "d", "prof": "professor", "profa": "professora",
    "jr": "junior", "limitada": "ltda",
}  # fmt: skip
_OLD_SPELLINGS = [
    (re.compile(old, re.MULTILINE), new)
    for old, new in (
        ("ph", "f"),  # Raphael
        (r"(?<=[tr])h|(?<=c)h(?=[rl])|(?<=[aeiou])h(?=[aeiou]|$)", ""),  # Thereza, Christina, Bahia
        ("y", "i"),  # Ruy
        (r"[cp](?=t)|g(?=n)", ""),  # Victor, Baptista, Ignez
        (r"([bcdfglmnpt])\1", r"\1"),  # Anna
        ("z", "s"),  # Luiz
        (r"(?<=a)e(?=s$)", "i"),  # Moraes
        (r"o(?=el|aq)|(?<=e)o$", "u"),  # Manoel, réo
    )
]
Key = tuple[str, ...]


def terms_of(text: str) -> list[str]:
    """Return the words of a name, without its punctuation."""
    if all(map(str.isalpha, plain := text.split())):
        return plain
    return [term.translate(_WITHIN_SA) for term in _TERM.findall(text)]


def skeletons_of(terms: Sequence[str]) -> list[str]:
    """Return what all spellings of each word share: in any case, with no accents, old or new."""
    # As lines of one text, since a pattern costs more to start than to run.
    lines = "\n".join(_SAME_WORDS.get(word, word) for word in map(fold, terms))
    for old, new in _OLD_SPELLINGS:
        lines = old.sub(new, lines)
    return lines.split("\n") if terms else []


class Alias(NamedTuple):
    entity: int
    terms: tuple[str, ...]
    """As the user wrote them, without an opening article."""
    article_gender: str | None

    @property
    def is_name(self) -> bool:
        """Otherwise it is a description, or a name that was typed in lower case."""
        return any(term[0].isupper() for term in self.terms)


class AliasIndex:
    def __init__(self, entities: KnownEntities) -> None:
        self._aliases: dict[Key, list[Alias]] = defaultdict(list)
        self._lengths: dict[str, set[int]] = defaultdict(set)  # By first word.
        self.keys: list[list[Key]] = [[] for _ in entities]
        """Those of each entity."""
        aliases = [
            alias
            for number, entity in enumerate(entities)
            for written in (entity.name, *entity.aliases)
            for alias in _aliases(number, written)
        ]
        skeletons = iter(skeletons_of([term for alias in aliases for term in alias.terms]))
        for alias in aliases:
            key = tuple(islice(skeletons, len(alias.terms)))
            self._aliases[key].append(alias)
            self._lengths[key[0]].add(len(key))
            self.keys[alias.entity].append(key)

    def find(self, skeletons: Sequence[str]) -> Iterator[tuple[range, list[Alias]]]:
        """Yield every run of words that spells some aliases."""
        for start, first in enumerate(skeletons):
            for length in self._lengths.get(first, ()):
                key = tuple(skeletons[start : start + length])
                if len(key) == length and key in self._aliases:
                    yield range(start, start + length), self._aliases[key]


def _aliases(entity: int, written: str) -> Iterator[Alias]:
    """A company also goes by its name without the `Lda.`."""
    terms, gender = terms_of(written), None
    if len(terms) > 1 and terms[0].lower() in ARTICLES and written.startswith(f"{terms[0]} "):
        gender, terms = ARTICLES[terms[0].lower()], terms[1:]
    if terms:
        yield Alias(entity, tuple(terms), gender)
    if len(terms) > 1 and terms[-1].lower() in COMPANY_FORMS:
        yield Alias(entity, tuple(terms[:-1]), gender)


@lru_cache(maxsize=4)
def index_of(entities: KnownEntities) -> AliasIndex:
    return AliasIndex(entities)
