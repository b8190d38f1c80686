"""The languages that retoma reads, and what their grammars mean for coreference."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from retoma._languages.pronouns import PRONOUNS, Pronoun
from retoma._languages.words import words


@dataclass(frozen=True, kw_only=True)
class Language:
    code: str
    other_codes: tuple[str, ...]
    drops_subjects: bool
    has_gender: bool
    """Whether its nouns have one, with which pronouns agree."""
    indefinite_articles: frozenset[str]

    @property
    def pronouns(self) -> Mapping[str, Pronoun]:
        return PRONOUNS[self.code]


_INDEFINITE = words("um uma uns umas un una unos unas an")
LANGUAGES = {
    "pt": Language(
        code="pt",
        other_codes=("por", "portuguese", "português", "portugues"),
        drops_subjects=True,
        has_gender=True,
        indefinite_articles=_INDEFINITE,
    ),
    "en": Language(
        code="en",
        other_codes=("eng", "english"),
        drops_subjects=False,
        has_gender=False,
        indefinite_articles=_INDEFINITE | {"a"},
    ),
    "es": Language(
        code="es",
        other_codes=("spa", "spanish", "español"),
        drops_subjects=True,
        has_gender=True,
        indefinite_articles=_INDEFINITE,
    ),
}


def language_code(tag: str) -> str | None:
    """Return our code for a language tag: `pt` for `pt-BR`, `pt_PT`, `por` or `Portuguese`."""
    primary = re.split(r"[-_ ]", tag.strip().lower())[0]
    named = (code for code, known in LANGUAGES.items() if primary in (code, *known.other_codes))
    return next(named, None)
