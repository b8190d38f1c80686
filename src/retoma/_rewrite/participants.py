"""Tell when a form of the third person means, or could mean, the speaker or the addressee.

`você` takes the verbs, the `seu` and the clitics of the third person, and `eu` shares some verbs
with it. A wrong name on one of these changes who did what, so a doubt is enough to leave it.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence

from retoma._analysis.candidates import Candidate
from retoma._analysis.voices import NARRATION, Part
from retoma._languages import verbs
from retoma._languages.pronouns import Role
from retoma._rewrite.draft import Draft
from retoma._rewrite.entities import Entity
from retoma._turns.speech import Mark

_NARRATOR_REACH = 10  # Sentences from an `eu` of the narration, within which `tinha` may be theirs.
_READER_REACH = 3  # The same for a `você`.
_SHARED_ROLES = (Role.ZERO, Role.POSSESSIVE, Role.ACCUSATIVE, Role.DATIVE)


class Participants:
    def __init__(self, draft: Draft, entities: Iterable[Entity]) -> None:
        self._draft, self._voices = draft, draft.analysis.voices
        candidates, sentence = draft.analysis.candidates, draft.forest.sentence
        denoted = {
            candidates[i]: voice
            for i, voice in self._voices.denotes.items()
            if i not in self._voices.actors and not self._has_two_persons(candidates[i])
        }
        self._vocatives = {
            candidates[i].head for i, part in self._voices.parts.items() if part is Part.VOCATIVE
        }
        self._voices_of: dict[Entity, set[int]] = defaultdict(set)
        self._named_voices: dict[Entity, set[int]] = defaultdict(set)
        """Those that a label, a tag such as `disse Ana` or a vocative gives it."""
        named = {candidates[i] for i in self._voices.parts}
        self._spoken_of: set[tuple[Entity, int, int]] = set()  # With a turn and a sentence.
        for entity in entities:
            for c in entity.candidates.values():
                if c in denoted:
                    self._voices_of[entity].add(denoted[c])
                    if c in named:
                        self._named_voices[entity].add(denoted[c])
                elif c.person == "3" and (c.is_nominal or c.role not in _SHARED_ROLES):
                    self._spoken_of.add((entity, self._turn(c.head), sentence[c.head]))
        narrated = [c for c in candidates if self._turn(c.head) == NARRATION]
        self._with_narrator = sorted(
            sentence[c.head] for c in narrated if self._is_first_person(c) and c.number != "Plur"
        )
        self._with_reader = sorted(sentence[c.head] for c in narrated if self._is_reader(c))

    def is_quoted(self, word: int) -> bool:
        """Tell whether a word is between quotation marks, or in dialogue with dashes."""
        turn = self._voices.turn(word)
        is_spoken = turn is not None and turn.speech.marked_by is not Mark.LABEL
        return is_spoken or bool(self._draft.analysis.quotes[word])

    def have_one_voice(self, word: int, other: int) -> bool:
        return self._voices.voice(word) == self._voices.voice(other)

    def can_be_named(self, entity: Entity, anaphor: Candidate) -> bool:
        """Tell whether a speaker or an addressee is one person, whom the text tells by name."""
        word = anaphor.head
        is_address = self._draft.forest.heads[word] in self._vocatives  # `meu amigo, venha cá`
        if anaphor.number == "Plur" or is_address:
            return False
        if not entity.is_guessed and anaphor.person != "3":
            return True
        own, other = self._voices.voice(word), self._voices.hearer(word)
        if anaphor.person != "1":
            own, other = other, own
        return own in self._named_voices[entity] and other not in self._named_voices[entity]

    def takes_part(self, entity: Entity, anaphor: Candidate) -> bool:
        """Tell whether an anaphor is linked to whoever says it, or to whoever hears it."""
        if anaphor.person != "3":
            return True
        word = anaphor.head
        present = {self._voices.voice(word), self._voices.hearer(word)}
        return anaphor.role in _SHARED_ROLES and not present.isdisjoint(self._voices_of[entity])

    def could_be_meant(self, entity: Entity, anaphor: Candidate) -> bool:
        """Tell whether an anaphor may be the speaker or the addressee, whatever its chain says."""
        draft, word = self._draft, anaphor.head
        if anaphor.role not in _SHARED_ROLES:  # Nobody says `ele` of themselves.
            return entity.is_guessed and self._voices.voice(word) in self._named_voices[entity]
        sentence, turn = draft.forest.sentence[word], self._turn(word)
        if anaphor.role is Role.ZERO and verbs.NOT_THIRD_PERSON.fullmatch(draft.form(word)):
            return True
        if not entity.is_guessed:  # Its speaker may be unknown, but nobody names themselves so.
            return turn != NARRATION and not self._is_spoken_of(entity, word, _NARRATOR_REACH)
        asks = any(later.form == "?" for later in draft.sentence(word)[-2:])
        has_narrator = _is_near(self._with_narrator, sentence, _NARRATOR_REACH)
        has_reader = _is_near(self._with_reader, sentence, _READER_REACH)
        if turn != NARRATION or has_reader or (asks and has_narrator) or self._is_plea(anaphor):
            return asks or not (self._tells_the_past(anaphor) and self._is_spoken_of(entity, word))
        return has_narrator and self._has_two_persons(anaphor)

    def _is_plea(self, anaphor: Candidate) -> bool:
        """A narrator who says `peço-lhe` or `vou enviar-lhe` is writing to somebody."""
        if anaphor.role is not Role.DATIVE:
            return False
        above = (self._draft.words[i] for i in self._draft.forest.ancestors(anaphor.head))
        verb = next((word for word in above if word.feature("VerbForm") == "Fin"), None)
        return verb is not None and (verb.feature("Person"), verb.feature("Tense")) == ("1", "Pres")

    def _is_reader(self, candidate: Candidate) -> bool:
        is_vocative = self._draft.words[candidate.head].deprel == "vocative"
        return is_vocative or (candidate.person == "2" and candidate.role is not Role.ZERO)

    def _tells_the_past(self, anaphor: Candidate) -> bool:
        """People seldom tell an addressee what they did, and never without `você`."""
        form = self._draft.form(anaphor.head)
        return anaphor.role is Role.ZERO and bool(verbs.THIRD_PERSON_PRETERITE.fullmatch(form))

    def _is_spoken_of(self, entity: Entity, word: int, reach: int = 1) -> bool:
        """Tell whether the turn has just called an entity by a noun, or by `ele`."""
        turn, sentence = self._turn(word), self._draft.forest.sentence[word]
        return any((entity, turn, sentence - back) in self._spoken_of for back in range(reach + 1))

    def _has_two_persons(self, candidate: Candidate) -> bool:
        """`tinha` and `queria` are of `eu` and of `ele`, whichever the tagger chose."""
        if candidate.role is not Role.ZERO:
            return False
        word = self._draft.words[candidate.head]
        is_subjunctive = word.feature("Mood") == "Sub" and word.feature("Number") != "Plur"
        return is_subjunctive or bool(verbs.FIRST_OR_THIRD.fullmatch(word.form.lower()))

    def _is_first_person(self, candidate: Candidate) -> bool:
        if candidate.role is not Role.ZERO:
            return candidate.person == "1"
        form = self._draft.form(candidate.head)
        is_certain = verbs.NOT_THIRD_PERSON.fullmatch(form) is not None
        return is_certain and not form.endswith(("mos", "as", "es", "aste"))

    def _turn(self, word: int) -> int:
        return self._voices.turn_of_word[word]


def _is_near(sentences: Sequence[int], sentence: int, reach: int) -> bool:
    return bisect_left(sentences, sentence - reach) < bisect_left(sentences, sentence + reach + 1)
