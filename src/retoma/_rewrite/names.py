"""Choose among the forms of a name: the fullest, the user's own, and a short one."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from retoma._analysis.analysis import Analysis
from retoma._document import Chain
from retoma._languages.noun_phrases import AGREEMENT, ARTICLES, HONORIFICS, SURNAME_OPENERS
from retoma._rewrite.grammar import Phrase

_BARE_TYPES = ("person", "place", "animal", None)
"""Their names take no article, unless the text gives them one."""
_SHORTEST_NAME = 3  # Letters.


def names_first(phrases: Sequence[Phrase]) -> list[Phrase]:
    """Order an entity's phrases: names, a person's in full, and then noun phrases."""
    names = [phrase for phrase in phrases if phrase.is_name]
    with_article = {name.bare: name for name in reversed(names) if name.article}
    if names and names[0].is_person and len(names[0].content) == 1:
        fuller = [name for name in names if name.is_person and name.content > names[0].content]
        names = fuller[:1] + names
    names = [with_article.get(name.bare, name) for name in names]
    return list(dict.fromkeys([*names, *phrases]))


def given_name(chain: Chain, name: str, phrases: Sequence[Phrase]) -> Phrase:
    """Make a phrase of the user's name for an entity. It takes an article as the text's does."""
    name = " ".join(name.split())
    first, _, rest = name.partition(" ")
    names = [phrase for phrase in phrases if phrase.is_name]
    model = next(iter(phrases), None)
    gender = chain.gender or (model.gender if model else None)
    number = model.number if model else "Sing"
    if rest and first in AGREEMENT:  # `a Petrobras`
        (gender, number), article, name = AGREEMENT[first], first, rest
    elif rest and first.lower() in AGREEMENT:  # `O Globo`
        article = ""
    else:
        needs_one = any(own.article for own in names) if names else chain.type not in _BARE_TYPES
        is_common = name.islower()
        article = ARTICLES.get((gender or "", number), "") if needs_one or is_common else ""
    return Phrase(
        members=((article, name),),
        gender=gender,
        number=number,
        is_name=True,
        is_person=chain.type == "person" if chain.type else bool(model and model.is_person),
        is_gender_known=chain.gender is not None,
        head=name.partition(" ")[0].lower(),
    )


class ShortNames:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis

    def of(self, name: Phrase, others: Iterable[Phrase]) -> Phrase:
        """Return a part of a name that nobody else bears, by choice one that the text uses."""
        if not name.is_name or len(name.members) > 1:
            return name
        used = [other for other in others if other.is_name and other.content < name.content]
        used.sort(key=lambda other: len(other.content))
        made = [replace(name, members=((name.article, word),)) for word in _callable_parts(name)]
        return next((short for short in used + made if self._is_unique(short, name)), name)

    def _is_unique(self, short: Phrase, name: Phrase) -> bool:
        namesakes = (other for word in short.content for other in self._names_with.get(word, ()))
        return all(other <= name.content or not short.content <= other for other in namesakes)

    @cached_property
    def _names_with(self) -> dict[str, set[frozenset[str]]]:
        """Every name of the text, in a chain or not, under each of its words."""
        found = defaultdict(set)
        for candidate in self._analysis.candidates:
            name = frozenset(map(str.lower, self._analysis.name(candidate))) - HONORIFICS
            for word in name:
                found[word].add(name)
        return found


def _callable_parts(name: Phrase) -> list[str]:
    """Return a person's first name and last, unless a title or a number belongs with them."""
    words = name.bare.split()
    is_plain = words[0].lower() not in HONORIFICS | SURNAME_OPENERS and words[-1].istitle()
    if not (name.is_person and is_plain and words[0].istitle() and len(words) > 1):
        return []
    return [word for word in (words[0], words[-1]) if len(word.rstrip(".")) >= _SHORTEST_NAME]
