"""What the words of a stretch of text say about it, with no parse."""

import unicodedata

import regex

from retoma._document import Span
from retoma._languages import speech

_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*")
_ASKS = regex.compile(rf"[?!](?!\w)|\b(?:{speech.GREETINGS})", regex.IGNORECASE)
_ENDINGS = {code: regex.compile(ending) for code, ending in speech.FIRST_PERSON_ENDING.items()}
_PAST = {code: regex.compile(ending) for code, ending in speech.PAST_ENDING.items()}
_DOUBLED = regex.compile(r"([cfglmnpt])(?=\1)")
_REACH = 400  # Characters. What a stretch is shows at its start.


class Cues:
    def __init__(self, text: str, language: str) -> None:
        self.text = text
        self.language = language

    def written(self, span: Span) -> list[str]:
        """Return the first words of a span."""
        found = _WORD.findall(self.text, span[0], min(span[1], span[0] + _REACH))
        return [unicodedata.normalize("NFC", word) for word in found]

    def words(self, span: Span) -> list[str]:
        """Return the same in lower case."""
        return [word.lower() for word in self.written(span)]

    def has_first_person(self, span: Span) -> bool:
        forms, ending = speech.FIRST_PERSON[self.language], _ENDINGS[self.language]
        return any(word in forms or ending.fullmatch(word) for word in self.words(span))

    def talks(self, span: Span) -> bool:
        """Say whether a span asks, exclaims, greets, or has the first or second person."""
        return (
            bool(_ASKS.search(self.text, span[0], min(span[1], span[0] + _REACH)))
            or not speech.ADDRESS[self.language].isdisjoint(self.words(span))
            or self.has_first_person(span)
        )

    def is_speech_verb(self, word: str) -> bool:
        return self.modern(word) in speech.SPEECH_VERBS[self.language]

    def modern(self, verb: str) -> str:
        """Undo the doubled letters of old Portuguese spelling: `affirmou`, `fallou`."""
        return _DOUBLED.sub("", verb) if self.language == "pt" else verb

    def has_speech_verb(self, span: Span) -> bool:
        return any(map(self.is_speech_verb, self.words(span)))

    def is_past(self, word: str) -> bool:
        """Say whether a word looks like a verb of narration."""
        return bool(_PAST[self.language].fullmatch(word))
